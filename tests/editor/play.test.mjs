// Play in the editor: pausing and changing a game, the timeline, the console and the profiler.

import assert from "node:assert/strict";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { offerLoss } from "../browser/loss.mjs";
import {
  entities,
  LEVEL,
  makeProject,
  openEditor,
  project,
  readText,
  settled,
  sharedEditor,
  told,
  trefoil,
  until,
  writeFiles,
} from "./harness.mjs";

const SCRIPT = "scripts/score.ts";
const score = (
  gain,
  more = "",
) => `import { defineResource, defineSystem, Hud, i32 } from "trefoil";
export const Score = defineResource("Score", { points: i32() });
defineSystem({
  id: "score",
  run({ world, time }) {
    const { points } = Object.assign(world.resource(Score), { points: world.resource(Score).points + ${gain} });
    world.resource(Hud).text = \`Points \${points}\`;
    if (time.tick % 20 === 0) console.log("<b>tick</b>", time.tick);
    ${more}
  },
});
`;
const VIEW = `import { defineView } from "trefoil/view";
defineView({
  id: "badge",
  setup({ overlay }) {
    const badge = overlay.appendChild(document.createElement("p"));
    badge.textContent = "A view's badge";
    badge.style.cssText = "position: fixed; top: 0; left: 0; margin: 0";
  },
});
`;
const solid = (size) => ({ Shape: { size }, Collider: { size } });

const dir = project(
  [
    { id: "floor", components: { Transform: { position: [0, -0.5, 0] }, ...solid([40, 1, 40]) } },
    {
      id: "crate",
      name: "Crate",
      components: { Transform: { position: [3, 2, 0] }, RigidBody: {}, ...solid([1, 1, 1]) },
    },
    {
      id: "player",
      name: "Player",
      components: { Transform: {}, CharacterController: {}, PlayerInput: {} },
    },
  ],
  { [SCRIPT]: score(1), "scripts/view/badge.ts": VIEW },
);
const editor = sharedEditor(dir);
const FIRST = readText(dir);

const inPage = (work, argument) => editor.page.evaluate(work, argument);
const press = (keys) => editor.page.keyboard.press(keys);
const button = (name) => editor.page.getByRole("button", { name, exact: true });
const control = (name) =>
  editor.page.getByRole("group", { name: "Play controls" }).getByRole("button", { name });
const tab = (name) => editor.page.getByRole("tab", { name }).click();
const picture = () => editor.page.getByRole("application", { name: "Picture of the level" });
const step = (ticks) => inPage((ticks) => window.editor.play.step(ticks), ticks);
const hash = () => inPage(() => window.editor.stage.game.engine.hash());
const hud = () => editor.page.locator("#hud").textContent();
const said = () => inPage(() => window.editor.lines.getState().map((it) => [it.text, it.count]));
const position = (id) =>
  inPage((id) => window.editor.stage.entity(id).components.Transform.position, id);
const select = (id) => inPage((id) => window.editor.selection.set([id]), id);
const inMode = (mode) =>
  until(editor.page, (mode) => window.editor.stage.state.getState().mode === mode, mode);
const atTick = (tick) =>
  until(editor.page, (tick) => window.editor.play.state.getState().tick === tick, tick);

async function play() {
  await control("Play").click();
  await inMode("playing");
}

/** Types into a field of the Inspector. */
async function type(label, text) {
  await editor.page.locator('[data-panel="inspector"]').getByLabel(label, { exact: true }).click();
  await press("ControlOrMeta+A");
  await editor.page.keyboard.type(text);
  await press("Enter");
}

/** The greatest height of the player in the next ticks. */
function peak(ticks) {
  return inPage((ticks) => {
    const { play, stage } = window.editor;
    const heights = Array.from({ length: ticks }, () => {
      play.step(1);
      return stage.entity("player").components.Transform.position[1];
    });
    return Math.max(...heights);
  }, ticks);
}

/** Saves the script from outside, and waits until the page has it. */
async function save(source, { compiles = true } = {}) {
  await inPage(() => {
    window.restocked = false;
    const stop = window.editor.project.onRestock(({ part }) => {
      if (part === "scripts") [window.restocked] = [true, stop()];
    });
  });
  writeFiles(dir, { [SCRIPT]: source });
  const isHeard = (compiles) =>
    compiles ? window.restocked : window.editor.project.state.getState().problems.length > 0;
  await until(editor.page, isHeard, compiles);
}

afterEach(async () => {
  await inPage(() => {
    window.editor.play.stop();
    window.editor.selection.set([]);
    window.editor.notices.setState([], true);
  });
  assert.deepEqual(editor.errors.splice(0), []);
});

test("a jumpHeight that is raised in the air makes only the next jump higher", async () => {
  await play();
  await step(5);
  await press("Space");
  await step(8);
  await press("F8");
  await inMode("paused");
  const [, height] = await position("player");
  assert.ok(height > 0.5 && height < 1.1, `it is on its way up, at ${height}`);
  await select("player");
  await type("Jump height", "3");
  await press("F8");
  await inMode("playing");
  assert.ok(Math.abs((await peak(45)) - 1.2) < 0.01);
  await press("Space");
  assert.ok(Math.abs((await peak(30)) - 3) < 0.01);
  assert.equal(readText(dir), FIRST);

  await press("ControlOrMeta+P");
  const dialog = editor.page.getByRole("dialog");
  assert.match(await dialog.textContent(), /Player.*CharacterController\.jumpHeight1\.23/);
  await button("Discard all").click();
  assert.deepEqual([await position("crate"), readText(dir)], [[3, 2, 0], FIRST]);
});

test("a game waits for the assets that are on their way", async () => {
  const order = await inPage(async () => {
    const { play, project, stage } = window.editor;
    const [{ assets }, order] = [project, []];
    project.assets = async () => {
      await new Promise((go) => setTimeout(go, 500));
      order.push("cooked");
      return { game: "{}", problems: [] };
    };
    const needed = stage.need(["assets/slow.glb"]);
    await play.start({ paused: true });
    order.push("started");
    await needed;
    project.assets = assets;
    return order;
  });
  assert.deepEqual(order, ["cooked", "started"]);
});

test("the game has the keys only while the viewport has the focus", async () => {
  const { page } = editor;
  await play();
  await page.keyboard.down("KeyW");
  await step(20);
  await tab("Console");
  await page.getByLabel("Filter the console").click();
  await step(20);
  const stopped = await position("player");
  assert.ok(stopped[2] < -1, "it has walked");
  await page.keyboard.up("KeyW");
  await page.keyboard.down("KeyD");
  await step(20);
  await page.keyboard.up("KeyD");
  await press("Backspace");
  assert.deepEqual(await position("player"), stopped);

  await picture().click();
  await until(page, () => document.pointerLockElement !== null);
  await page.keyboard.down("KeyD");
  await step(20);
  await page.keyboard.up("KeyD");
  assert.ok((await position("player"))[0] > 1);
  await press("Escape");
  await until(page, () => document.pointerLockElement === null);
});

test("the HUD and a view's elements are inside the viewport, and only during Play", async () => {
  const { page } = editor;
  const badge = page.getByText("A view's badge");
  assert.equal(await badge.count(), 0);
  await play();
  await step(3);
  assert.equal(await hud(), "Points 3");
  const box = await inPage(() => window.editor.stage.canvas.getBoundingClientRect().toJSON());
  const { x, y } = await badge.boundingBox();
  assert.deepEqual([x, y], [box.x, box.y]);

  // The viewport is made anew when it comes from behind another tab.
  await tab("Code");
  await badge.waitFor({ state: "detached" });
  await press("F8");
  await press("F8");
  await badge.waitFor();
  await until(page, () => window.editor.play.state.getState().hasControls);
  await control("Stop").click();
  assert.deepEqual([await badge.count(), await page.locator(".trefoil-screens").count()], [0, 0]);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a script takes effect with the state kept, unless it does not compile", async () => {
  const { page } = editor;
  await play();
  await step(10);
  await press("F8");
  await save(score(100));
  await press("F9");
  assert.equal(await hud(), "Points 110");

  await save(score("+ ("), { compiles: false });
  await told(page, "The game goes on with the last scripts that compiled");
  await press("F9");
  assert.equal(await hud(), "Points 210");
  await control("Stop").click();
  await control("Play").click();
  assert.match(
    await page.getByRole("dialog").textContent(),
    /cannot start.*T0301scripts\/score\.ts:6/,
  );
  await press("Escape");
  await inMode("edit");
  await save(score(1));
});

test("the timeline goes back to the very same state, and exports what a terminal replays", async () => {
  const { page } = editor;
  await play();
  await page.keyboard.down("KeyW");
  await step(30);
  await page.keyboard.up("KeyW");
  const early = await hash();
  await step(40);
  await save(score(2, 'if (time.tick === 90) throw new Error("Ninety");'));
  await select("crate");
  await type("Position Y", "6");
  await step(30);
  const middle = await hash();
  await step(50);
  const [last, lines] = [await hash(), await said()];

  await tab("Timeline");
  const track = page.getByRole("slider", { name: "Time in the run" });
  await track.waitFor();
  assert.equal(await track.locator("i").count(), 3, "an edit, a swap and an error");
  const { x, y, width } = await track.boundingBox();
  // The ruler ends at 150 ticks.
  const place = (tick) => page.mouse.move(x + (width * tick) / 150, y + 10);
  await place(140);
  await page.mouse.down();
  for (const [tick, wanted] of [
    [30, early],
    [100, middle],
  ]) {
    await place(tick);
    await atTick(tick);
    assert.equal(await hash(), wanted);
  }
  await page.mouse.up();
  await press("End");
  await atTick(150);
  assert.deepEqual([await hash(), await said()], [last, lines]);

  await press("PageUp");
  await atTick(91);
  await press("Shift+ArrowLeft");
  await atTick(31);
  await press("F8");
  await step(9);
  assert.equal(await track.getAttribute("aria-valuemax"), "40");
  assert.equal(await hud(), "Points 49", "the newest script runs from there");
  await type("Position Y", "4");
  await step(70);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Export").click()]);
  const replay = join(makeProject(), download.suggestedFilename());
  await download.saveAs(replay);
  const { json } = trefoil(["run", dir, "--headless", "--replay", replay, "--json"]);
  assert.deepEqual([json.ticks, json.hash], [110, await hash()]);
  await save(score(1));
});

test("Ctrl+Z takes back a live edit, and Stop keeps the chosen ones as one step", async () => {
  const { page } = editor;
  await play();
  await step(120);
  await press("F8");
  await select("player");
  await type("Max speed", "9");
  await type("Jump height", "2");
  await type("Radius", "1");
  await picture().focus();
  await press("ControlOrMeta+Z");
  const radius = () => window.editor.stage.entity("player").components.CharacterController.radius;
  assert.equal(await inPage(radius), 0.35);
  await select("crate");
  await press("K");
  await press("ControlOrMeta+D");
  const fallen = await position("crate");
  const outside = { op: "setField", entity: "player", component: "CharacterController" };
  const commands = [{ ...outside, field: "jumpHeight", value: 5 }];
  await inPage((args) => window.editor.project.call("scene_mutate", args), {
    scene: LEVEL,
    name: "Leap",
    commands,
  });
  await told(page, `${LEVEL} has changed`);
  const leaping = readText(dir);

  await control("Stop").click();
  assert.equal(await page.getByLabel("Player: CharacterController.jumpHeight").isChecked(), false);
  await page.getByLabel("Player: CharacterController.maxSpeed").click();
  await page.getByLabel("Player: CharacterController.maxSpeed").click();
  await page.getByRole("button", { name: /^Keep \d+ changes$/ }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  const kept = entities(dir);
  assert.deepEqual(kept.player.components.CharacterController, { maxSpeed: 9, jumpHeight: 5 });
  assert.deepEqual(kept.crate.components.Transform.position, fallen);
  assert.deepEqual(kept["crate-2"].components.Transform.position, fallen);
  await press("ControlOrMeta+Z");
  await settled(page);
  assert.equal(readText(dir), leaping);
});

test("a drag shows all along, and is one edit of the game", async () => {
  const { page } = editor;
  await press("F9");
  await inMode("paused");
  await select("crate");
  const field = page.locator('[data-panel="inspector"]').getByLabel("Position X", { exact: true });
  const { x, y } = await field.boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 10, { steps: 3 });
  const marks = () => inPage(() => window.editor.play.state.getState().marks.length);
  const dragged = await position("crate");
  assert.deepEqual([dragged[0] > 3, await marks()], [true, 0]);
  await page.mouse.up();
  assert.deepEqual([await position("crate"), await marks()], [dragged, 1]);
});

test("the console filters, counts, and opens the line that printed", async () => {
  const { page } = editor;
  await save(score(1, "console.warn(time.tick);"));
  await tab("Console");
  await play();
  await step(3);
  await page.getByRole("button", { name: "Errors: 0, warnings: 3" }).waitFor();
  await button("Warnings: 3").click();
  const rows = page.getByRole("listbox", { name: "Lines of the console" }).getByRole("option");
  assert.deepEqual(await rows.allTextContents(), ["<b>tick</b> 0scripts/score.ts:8"]);
  await button("Warnings: 3").click();

  await step(600);
  await rows.getByText("602").waitFor();
  assert.ok((await rows.count()) < 40, "only the lines in view are in the page");
  await page.getByLabel("Filter the console").fill("</b> 4");
  assert.equal(await rows.count(), 6);
  await rows.first().click();
  await until(page, () =>
    document.querySelector(".cm-activeLine")?.textContent.includes("console.log"),
  );
  await button("Clear the console").click();
  assert.deepEqual(await said(), []);
  await save(score(1));
});

test("the profiler times systems only while it shows", async () => {
  const { page } = editor;
  const meters = () => inPage(() => window.editor.play.meters.size);
  assert.equal(await meters(), 0);
  await tab("Profiler");
  await page.getByText("Press Play to time the game").waitFor();
  await play();
  await inPage(() => window.editor.play.frame(0.1));
  const systems = page.getByRole("region", { name: "Time of each system" });
  await systems.getByRole("row", { name: /^score script/ }).waitFor();
  await systems
    .getByRole("row", { name: /^physics/ })
    .first()
    .waitFor();
  assert.match(
    await page.locator(".profiler-totals").textContent(),
    /^Draws[1-9].*Triangles[1-9].*Entities3/,
  );
  await tab("Console");
  await until(page, () => window.editor.play.meters.size === 0);
});

test("the profiler lists draws and chooses a debug view, which outlasts a lost device", async () => {
  const { page } = editor;
  await tab("Profiler");
  await button("Draws").click();
  const draws = page.getByRole("region", { name: "Draws of the last frame" });
  await draws.getByRole("row", { name: /^box Shape view 2 / }).waitFor();
  await page.getByLabel("Debug view").selectOption("Overdraw");
  const legend = page.getByRole("region", { name: "Overdraw view" });
  await legend.waitFor();

  await offerLoss(page);
  const frames = await inPage(async () => {
    const { stage } = window.editor;
    await window.loseDevice(stage.game.presenter.renderer);
    await new Promise((resolve) => stage.game.presenter.renewed.add(resolve));
    return stage.frames;
  });
  await until(page, (frames) => window.editor.stage.frames > frames, frames);
  const { x, y, width } = await picture().boundingBox();
  assert.deepEqual(
    (await editor.screenshot("profiler-overdraw")).at(x + 0.7 * width, y + 2),
    [0, 0, 0],
  );
  await button("Memory").click();
  await page.locator(".profiler-memory", { hasText: /Devices lost1$/ }).waitFor();
  await button("Back to the picture").click();
  await legend.waitFor({ state: "detached" });
  await tab("Console");
});

test("a game runs by itself while it plays, and draws nothing once it is paused", async (t) => {
  const options = { server: editor.server, manual: false, width: 720, height: 480 };
  const { page, errors } = await openEditor(t, dir, options);
  await page.keyboard.press("F5");
  await until(page, () => window.editor.play.state.getState().tick > 3);
  await page.keyboard.press("F8");
  const [first, second] = await page.evaluate(async () => {
    const { stage } = window.editor;
    const later = async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
      return [stage.state.getState().mode, stage.game.engine.tick(), stage.frames];
    };
    return [await later(), await later()];
  });
  assert.deepEqual([first[0], second, errors], ["paused", first, []]);
});
