// The Animation panel, with real mouse and keyboard, on the template's kit.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  entities,
  LEVEL,
  project,
  readLevel,
  readText,
  root,
  settled,
  sharedEditor,
  told,
  until,
  writeFiles,
} from "./harness.mjs";

const [FOX, RABBIT, CRATE] = ["fox", "rabbit", "crate"].map((it) => `assets/kit/${it}.glb`);
const source = (path) => readFileSync(join(root, "templates/third-person", path));
const Animator = {
  states: [{ name: "idle" }, { name: "jump", loop: false, next: "idle" }],
  transitions: [{ from: ["idle"], to: "jump", when: "Health.current <= 0" }],
};
const dir = project(
  [
    {
      id: "hero",
      name: "Hero",
      components: { Transform: {}, Model: { asset: FOX }, Animator, Health: {} },
    },
    { id: "extra", name: "<i>Extra</i>", components: { Transform: {}, Model: { asset: RABBIT } } },
    { id: "crate", name: "Crate", components: { Transform: {}, Model: { asset: CRATE } } },
  ],
  Object.fromEntries([FOX, RABBIT, CRATE].map((path) => [path, source(path)])),
);
const editor = sharedEditor(dir);

const named = (role, name) =>
  editor.page.locator("[data-panel=animation]").getByRole(role, { name, exact: true });
const press = (name) => named("button", name).click();
const keys = async (...all) => {
  for (const key of all) await editor.page.keyboard.press(key);
};
const secondsOf = async (name) => Number(await named("slider", name).getAttribute("aria-valuenow"));
const joints = () => editor.page.locator('[data-part="roles"]').getAttribute("d");
const frames = (count) =>
  editor.page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

/** Types into the list that has just opened, and takes its first choice. */
async function pick(text) {
  await editor.page.getByRole("dialog").getByRole("combobox").fill(text);
  await editor.page.getByRole("dialog").getByRole("option").first().waitFor();
  await keys("Enter");
}

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(from, to) {
  const { mouse } = editor.page;
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 3 });
  await mouse.up();
}

/** The point of the ruler at a share of the take. */
async function onRuler(share) {
  const { x, y, width } = await named("slider", "Time").boundingBox();
  return [x + share * width, y + 6];
}

/** Waits for the change of this name, which must be the one that undo would take. */
async function changed(name) {
  await until(editor.page, (name) => window.editor.project.state.getState().undo === name, name);
  await settled(editor.page);
}

const animator = (id = "hero") => entities(dir)[id].components.Animator;
const settings = (model) => JSON.parse(readText(dir, `${model}.import.json`));

test("with nothing selected, it lists what can move", async () => {
  await editor.page.getByRole("tab", { name: "Animation" }).click();
  await named("button", "fox.glb 9 clips, 31 bones").waitFor();
  await named("button", "rabbit.glb 31 bones").waitFor();
  const listed = await editor.page.locator(".animation-chooser button > span").allTextContents();
  assert.deepEqual(listed, ["Hero", "<i>Extra</i>", "fox.glb", "rabbit.glb"]);
  await press("Hero fox.glb");
});

test("a clip is scrubbed, stepped and played, and the pose follows", async () => {
  await named("option", "walk").click();
  await press("Show the skeleton");
  await editor.page.mouse.click(...(await onRuler(0.25)));
  assert.equal(await secondsOf("Time"), 0.2);
  await frames(2);
  const pose = await joints();
  await keys(".", ".", ".");
  await frames(2);
  assert.equal(await secondsOf("Time"), 0.3);
  assert.notEqual(await joints(), pose);
  await keys(",", ",", ",");
  await frames(2);
  assert.equal(await joints(), pose);

  await press("Loop");
  await press("Play the clip");
  await editor.page.locator('[aria-label="Time"][aria-valuenow="0.8"]').waitFor();
  await named("button", "Play the clip").waitFor();
  const asked = await editor.page.evaluate(async () => {
    const [request, asked] = [window.requestAnimationFrame.bind(window), []];
    await new Promise(request);
    window.requestAnimationFrame = (work) => asked.push(work) && request(work);
    for (let left = 3; left > 0; left--) await new Promise(request);
    window.requestAnimationFrame = request;
    return asked.length;
  });
  assert.equal(asked, 0, "a preview that has stopped asks for no frames");
});

test("a trim and a new clip go into the import settings, and are undone", async () => {
  const [handle, [x]] = [await middle(named("slider", "Trim start")), await onRuler(0.25)];
  await drag(handle, [x - 4, handle[1]]);
  await named("slider", "Trim end").focus();
  await keys("ArrowLeft", "ArrowLeft", "ArrowLeft");
  await press("Save trim");
  await changed("Trim walk");
  assert.deepEqual(settings(FOX).clips, { walk: { start: 0.2, end: 0.7 } });
  await named("option", "walk").getByText("0.50 s").waitFor();
  const isOnStage = (model) =>
    JSON.parse(window.editor.stage.game.engine.animatorReview(model, "{}", "[]", [])).clips.some(
      ({ name, duration }) => name === "walk" && Math.abs(duration - 0.5) < 1e-4,
    );
  await until(editor.page, isOnStage, FOX);

  await named("slider", "Trim start").focus();
  await keys("Home");
  await press("New clip…");
  await editor.page.keyboard.type("stride\n");
  await changed("Make the clip stride");
  assert.deepEqual(settings(FOX).clips.stride, { take: "walk", end: 0.7 });
  await named("option", "stride").and(editor.page.locator("[aria-selected=true]")).waitFor();

  await named("listbox", "Clips").focus();
  await keys("Control+z");
  await changed("Trim walk");
  await keys("Control+z");
  await named("option", "walk").getByText("0.80 s").waitFor();
  assert.ok(!existsSync(join(dir, `${FOX}.import.json`)));
  assert.ok(readFileSync(join(dir, FOX)).equals(source(FOX)));
});

test("a marker is added at the playhead, and dragged", async () => {
  await named("option", "run").click();
  await editor.page.mouse.click(...(await onRuler(0.5)));
  await press("Add a marker at the playhead");
  await changed("Add a marker to run");
  const [marker, [x]] = [await middle(named("slider", "Marker marker")), await onRuler(1 / 6)];
  await drag(marker, [x, marker[1]]);
  await changed("Change the markers of run");
  assert.deepEqual(animator().clips, [{ name: "run", markers: [{ name: "marker", time: 0.1 }] }]);
});

test("a bone that is picked in the tree is found in the picture, and the other way round", async () => {
  await press("Skeleton");
  await named("treeitem", "LeftHand").click();
  await frames(2);
  const tag = editor.page.locator(".animation-tag");
  assert.equal(await tag.textContent(), "LeftHand Left hand");
  const hand = await middle(editor.page.locator('[data-part="lit-joints"]'));
  await keys("ArrowLeft");
  assert.match(await tag.textContent(), /^LeftLowerArm/);
  await editor.page.mouse.click(...hand);
  assert.equal(await named("treeitem", "LeftHand").getAttribute("aria-selected"), "true");
});

test("the humanoid map is corrected, refuted and reset", async () => {
  await press("Retarget");
  await press("Pick Right hand on the skeleton");
  await editor.page.getByText("Click the joint for").hover({ force: true });
  await frames(2);
  // The left hand is still the one that is picked.
  await editor.page.mouse.click(...(await middle(editor.page.locator('[data-part="lit-joints"]'))));
  await changed("Map the rightHand of fox.glb");
  await editor.page.locator(".animation-side").getByText("T0416").waitFor();
  await press("Guess Right hand again");
  await editor.page.locator(".animation-side").getByText("T0416").waitFor({ state: "detached" });
  await press("Neck: Neck");
  await pick("None");
  await named("button", "Neck: none").waitFor();
  assert.deepEqual(settings(FOX).humanoid, { neck: null });
  await press("Reset to the guess");
  await named("button", "Neck: Neck").waitFor();
  assert.ok(!existsSync(join(dir, `${FOX}.import.json`)));
});

test("the state machine is edited with the mouse", async () => {
  const box = (name) => editor.page.getByLabel(`State ${name}`, { exact: true });
  await press("States");
  await press("Add state");
  await pick("wave");
  await changed("Add the state wave");
  await frames(3);
  await drag(await middle(box("idle").locator(".source")), await middle(box("wave")));
  await changed("Add a transition from idle to wave");
  await named("textbox", "Condition").fill("Helth.current > 1");
  await keys("Enter");
  await editor.page.getByText('Did you mean "Health"?').waitFor();
  await settled(editor.page);
  assert.deepEqual(animator().transitions[1], {
    from: ["idle"],
    to: "wave",
    when: "Helth.current > 1",
  });

  const [x, y] = await middle(box("idle"));
  await drag([x, y], [x, y - 40]);
  const place = await box("idle").evaluate((it) => it.style.transform);
  await named("textbox", "Name of the state").fill("rest");
  await keys("Enter");
  await changed("Rename the state idle");
  assert.deepEqual(animator().states.slice(0, 2), [
    { name: "rest", clip: "idle" },
    { name: "jump", loop: false, next: "rest" },
  ]);
  await press("Clips");
  await press("States");
  assert.equal(await box("rest").evaluate((it) => it.style.transform), place);
});

test("the state machine is edited with the keyboard", async () => {
  await editor.page.getByLabel("State wave", { exact: true }).focus();
  await keys("Delete");
  await changed("Delete the state wave");
  await keys("Delete");
  assert.deepEqual(
    animator().transitions.map(({ to }) => to),
    ["jump"],
  );

  await editor.page.getByLabel("Any state", { exact: true }).focus();
  await keys("Enter");
  await until(editor.page, () => document.activeElement.ariaLabel === "Add a transition to");
  await keys("Enter");
  await pick("sit");
  await changed("Add a transition from Any state to sit");
  assert.deepEqual(animator().transitions[1], { to: "sit", atEnd: true });

  await editor.page.getByLabel("State jump", { exact: true }).focus();
  await keys("Enter");
  await until(editor.page, () => document.activeElement.ariaLabel === "Name of the state");
  await keys("Tab", "Enter");
  await changed("Start with jump");
  assert.equal(animator().start, "jump");
});

test("states that cannot be read are not written over", async () => {
  const [sound, level] = [readText(dir), readLevel(dir)];
  const hasFaults = (has) => window.editor.stage.state.getState().problems.length > 0 === has;
  level.entities[0].components.Animator.states[0].sped = 2;
  writeFiles(dir, { [LEVEL]: level });
  await until(editor.page, hasFaults, true);
  await press("Add state");
  await pick("wave");
  await told(editor.page, "sped");
  assert.deepEqual(readLevel(dir), level);
  writeFiles(dir, { [LEVEL]: sound });
  await until(editor.page, hasFaults, false);
});

test("in Play, the state that plays is lit", async () => {
  const lit = editor.page.locator(".animation-box[data-playing] strong");
  await editor.page.evaluate(() => window.editor.play.start());
  await editor.page.getByRole("tab", { name: "Animation" }).click();
  await lit.getByText("jump").waitFor();
  await editor.page.evaluate(() => window.editor.play.step(60));
  await lit.getByText("sit").waitFor();
  await editor.page.evaluate(() => window.editor.play.stop());
  await lit.waitFor({ state: "detached" });
});

test("another model's clips are tried, and kept in a new Animator", async () => {
  await press("Choose another");
  await press("<i>Extra</i> rabbit.glb");
  await press("Clips");
  await press("Try other clips…");
  await pick("fox");
  await named("option", "wave").click();
  assert.equal(animator("extra"), undefined);
  await press("Add an Animator");
  await changed("Add an Animator to <i>Extra</i>");
  assert.deepEqual(animator("extra"), { source: FOX, start: "wave" });
});

test("a model opens here only if it can move", async () => {
  const heading = editor.page.locator(".animation-heading > strong");
  await editor.page.evaluate((path) => window.editor.openFile(path), FOX);
  await heading.getByText("fox.glb").waitFor();
  await editor.page.evaluate((path) => window.editor.openFile(path), CRATE);
  assert.equal(await heading.textContent(), "fox.glb");
  assert.deepEqual(editor.errors, []);
});
