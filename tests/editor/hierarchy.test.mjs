// The Hierarchy and the stage under it, by mouse and keyboard, against the files that result.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  entities,
  LEVEL,
  level,
  loaded,
  project,
  readLevel,
  readText,
  settled,
  sharedEditor,
  told,
  until,
  writeFiles,
} from "./harness.mjs";

const LAMP = "prefabs/lamp.prefab.json";
const START = [
  { id: "table", name: "Table", components: { Transform: { position: [2, 0, 0] } } },
  { id: "cup", name: "Cup", parent: "table", components: { Transform: { position: [0, 1, 0] } } },
  { id: "crate", name: "Crate", note: "Heavy", components: { Transform: {} } },
  { id: "lamp", prefab: LAMP, overrides: { bulb: { Tags: { names: ["lit"] } } } },
];
const lamp = [
  { id: "post", name: "Lamp", components: { Transform: {} } },
  { id: "bulb", name: "Bulb", parent: "post", components: { Health: {} } },
];
const dir = project(START, { [LAMP]: { ...level(lamp), kind: "Prefab" } });
const editor = sharedEditor(dir, { width: 960, height: 540 });

const row = (id) => editor.page.locator(`[role=treeitem][data-id="${id}"]`);
const selected = () => editor.page.evaluate(() => window.editor.selection.get());
const state = () => editor.page.evaluate(() => window.editor.stage.state.getState());

async function press(...keys) {
  for (const key of keys) await editor.page.keyboard.press(key);
  await settled(editor.page);
}

/** Waits for the rows, each with a dot for every ancestor. */
async function listed(wanted) {
  const read = () =>
    [...document.querySelectorAll("[role=treeitem][data-id]")]
      .map((it) => ".".repeat(it.ariaLevel - 1) + it.dataset.id)
      .join(" ");
  for (let tries = 0; tries < 300 && (await editor.page.evaluate(read)) !== wanted; tries++) {
    await sleep(50);
  }
  assert.equal(await editor.page.evaluate(read), wanted);
}

let resets = 0;
beforeEach(async () => {
  const note = `Test ${++resets}`;
  await loaded(editor.page);
  writeFiles(dir, { [LEVEL]: level([{ ...START[0], note }, ...START.slice(1)]) });
  await until(editor.page, (note) => window.editor.stage.entity("table")?.note === note, note);
  await editor.page.evaluate(() => window.editor.selection.set([]));
});

test("rows are chosen by mouse and keys, filtered, and revealed when chosen elsewhere", async () => {
  const { page } = editor;
  await row("table").click();
  await row("crate").click({ modifiers: ["Shift"] });
  await row("cup").click({ modifiers: ["ControlOrMeta"] });
  assert.deepEqual(await selected(), ["table", "crate"]);
  await press("End", "Shift+ArrowUp");
  assert.deepEqual(await selected(), ["lamp", "crate"]);

  await press("ControlOrMeta+f");
  await page.keyboard.type("health");
  await listed("lamp .lamp/bulb");
  await press("Escape");
  await listed("table .cup crate lamp");
  await page.evaluate(() => window.editor.selection.set(["lamp/bulb"]));
  await listed("table .cup crate lamp .lamp/bulb");
  await press("ArrowLeft", "ArrowLeft");
  await listed("table .cup crate lamp");
});

test("a drag gives a parent and keeps the world pose, as one step", async () => {
  await row("crate").dragTo(row("table"));
  await listed("table .cup .crate lamp");
  await settled(editor.page);
  const { parent, components } = entities(dir).crate;
  assert.deepEqual([parent, components.Transform], ["table", { position: [-2, 0, 0] }]);
  await row("crate").click();
  await press("ControlOrMeta+z");
  await listed("table .cup crate lamp");

  await row("lamp").dragTo(row("table"), { targetPosition: { x: 100, y: 2 } });
  await listed("lamp table .cup crate");
  await row("crate").click();
  await press("Alt+ArrowUp");
  const order = readLevel(dir).entities.map(({ id }) => id);
  assert.deepEqual(order, ["lamp", "crate", "table", "cup"]);
});

test("duplicates get short ids, even two that are chosen at once", async () => {
  await row("crate").click();
  await press("ControlOrMeta+d");
  assert.deepEqual(await selected(), ["crate-2"]);
  assert.equal(entities(dir)["crate-2"].note, "Heavy");
  const made = await editor.page.evaluate(() => {
    const { project, stage } = window.editor;
    project.call("scene_mutate", { commands: [{ op: "create", id: "crate-3", name: "Other's" }] });
    return stage.create("Create Crate", [{ name: "Crate" }]);
  });
  assert.deepEqual(made, ["crate-4"]);
  await press("Delete");
  await listed("table .cup crate lamp crate-3 crate-4");
  assert.deepEqual(await selected(), []);
});

test("a name such as <img onerror=…> stays text", async () => {
  const { page } = editor;
  const name = `<img src=x onerror="window.wasRun=true">`;
  await row("crate").dblclick();
  await page.getByRole("tree", { name: "Entities" }).getByRole("textbox").fill(name);
  await press("Enter");
  assert.equal(entities(dir).crate.name, name);
  assert.equal((await row("crate").textContent()).trim(), name);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  assert.equal(await page.evaluate(() => window.wasRun), undefined);
});

test("what is copied is pasted in a new level, whose tab outlasts a reload and not its file", async () => {
  const { page } = editor;
  const cave = "scenes/dark-cave.level.json";
  await row("cup").click();
  await row("lamp").click({ modifiers: ["ControlOrMeta"] });
  await press("ControlOrMeta+c");
  await page.getByRole("button", { name: "Open or make a level" }).click();
  await page.getByRole("menuitem", { name: "New level…" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("Dark cave");
  await press("Enter");
  await page.getByText("This level is empty").first().waitFor();
  await page.getByRole("tree", { name: "Entities" }).click();
  await press("ControlOrMeta+v");
  await listed("cup lamp");
  await settled(page);
  assert.deepEqual(entities(dir, cave).cup.components.Transform, { position: [2, 1, 0] });
  assert.deepEqual(entities(dir, cave).lamp.overrides, START[3].overrides);

  await page.getByRole("searchbox", { name: "Filter entities" }).fill("Dear Sir");
  await press("ControlOrMeta+a", "ControlOrMeta+c", "Escape", "ControlOrMeta+v");
  await told(page, "The clipboard holds no entities.");

  await page.reload();
  await loaded(page);
  const { open, shown } = await state();
  assert.deepEqual([open, shown], [[LEVEL, cave], cave]);
  rmSync(join(dir, cave));
  await listed("table .cup crate lamp");
  assert.deepEqual((await state()).open, [LEVEL]);
});

test("a level that does not parse is shown as its error, and is not overwritten", async () => {
  const { page } = editor;
  const [sound, broken] = [readText(dir), readText(dir).replace('"Crate"', '"Crate" oops')];
  await row("crate").click();
  writeFiles(dir, { [LEVEL]: broken });
  await page.getByText("main cannot be read").waitFor();
  const { status, problems } = await state();
  const line = broken.split("\n").findIndex((text) => text.includes("oops")) + 1;
  assert.deepEqual([status, problems[0].code, problems[0].line], ["broken", "T0102", line]);
  await page.getByText(problems[0].cause).first().waitFor();
  await press("Delete", "ControlOrMeta+d");
  const made = await page.evaluate(() => window.editor.stage.create("Create", [{ name: "New" }]));
  assert.equal(made, undefined);
  assert.equal(readText(dir), broken);

  writeFiles(dir, { [LEVEL]: sound });
  await listed("table .cup crate lamp");
  assert.equal((await state()).status, "ready");
});

test("a missing model is a problem, and stops neither the level nor edits", async () => {
  const ghost = { id: "ghost", components: { Model: { asset: "assets/ghost.glb" } } };
  writeFiles(dir, { [LEVEL]: level([...START, ghost]) });
  await editor.page.getByText("1 problem").first().waitFor();
  assert.match((await state()).problems[0].cause, /ghost\.glb/);
  await row("ghost").click();
  await press("Delete");
  await listed("table .cup crate lamp");
  assert.deepEqual((await state()).problems, []);
  assert.equal(entities(dir).ghost, undefined);
});

test("Play names the missing model that keeps a prefab from loading", async () => {
  const { page } = editor;
  const prefab = "prefabs/ghost.prefab.json";
  const ghost = { id: "ghost", components: { Model: { asset: "assets/ghost.glb" } } };
  const sound = readText(dir);
  writeFiles(dir, {
    [prefab]: { kind: "Prefab", version: 1, entities: [ghost] },
    [LEVEL]: level([...START, { id: "ghost", prefab }]),
  });
  await row("ghost").waitFor();
  await until(page, () => window.editor.project.state.getState().problems.length > 0);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const refusal = page.getByRole("dialog", { name: "The game cannot start" });
  assert.match(await refusal.innerText(), /ghost\.glb.*is an instance of/s);
  await press("Escape");
  writeFiles(dir, { [LEVEL]: sound });
  rmSync(join(dir, prefab));
  await listed("table .cup crate lamp");
  await until(page, () => window.editor.project.state.getState().problems.length === 0);
});

test("an edit never flickers back, and then the editor draws and asks for no frames", async () => {
  const { page } = editor;
  const heights = await page.evaluate(async () => {
    const { stage } = window.editor;
    const height = () => stage.entity("crate").components.Transform.position[1];
    const field = { op: "setField", entity: "crate", component: "Transform", field: "position" };
    const edits = [1, 2].map((y) => stage.edit("Lift", [{ ...field, value: [0, y, 0] }]));
    const seen = new Set([height()]);
    const stop = stage.state.subscribe(() => seen.add(height()));
    await Promise.all(edits).finally(stop);
    return [...seen];
  });
  assert.deepEqual(heights, [2]);

  const watch = async (pokes) => {
    const [{ stage }, ask] = [window.editor, window.requestAnimationFrame];
    const [frames, asked] = [stage.frames, []];
    window.requestAnimationFrame = (work) => asked.push(work) && ask(work);
    if (pokes) stage.redraw();
    await new Promise((go) => setTimeout(go, 500));
    // However slow the machine, any frame that was due has been drawn after these two.
    await new Promise((go) => ask(() => ask(go)));
    window.requestAnimationFrame = ask;
    return { frames: stage.frames - frames, asked: asked.length };
  };
  await page.evaluate(watch);
  assert.deepEqual(await page.evaluate(watch), { frames: 0, asked: 0 });
  assert.deepEqual(await page.evaluate(watch, true), { frames: 1, asked: 1 });
  assert.deepEqual(editor.errors, []);
});

test("a browser that cannot draw is told so", async () => {
  const { page } = editor;
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
  });
  await page.reload();
  await page.getByText("The engine did not start").first().waitFor();
  const { status, problems } = await state();
  assert.deepEqual([status, problems[0].code], ["broken", "T0801"]);
});
