// The Viewport, with the real mouse and keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import {
  entities,
  LEVEL,
  level,
  project,
  readText,
  root,
  settled,
  sharedEditor,
  trefoil,
  until,
  writeFiles,
} from "./harness.mjs";
import { findTile } from "./importing.mjs";
import { ask, clickEntity, drag, dragHandle, drawn, handleAt, pointAt } from "./picture.mjs";

const cube = (id, position, size = [1, 1, 1]) => ({
  id,
  components: { Transform: { position }, Collider: { size }, Shape: { size } },
});
const dir = project(
  [
    { id: "sky", components: { Sun: { shadows: false } } },
    cube("floor", [0, -0.5, 0], [16, 1, 16]),
    cube("crate", [0, 0.5, 0]),
    cube("other", [-4, 0.5, 0]),
    { id: "lamp", components: { Transform: { position: [3, 2, -3] }, PointLight: {} } },
  ],
  {
    "assets/barrel.glb": readFileSync(join(root, "templates/third-person/assets/kit/barrel.glb")),
  },
);
trefoil(["fmt", dir]);
const START = readText(dir);
const editor = sharedEditor(dir, { width: 1100, height: 640 });

const selected = () => editor.page.evaluate(() => window.editor.selection.get());
const camera = () => ask(editor.page, { op: "lookout" });

async function written(id, component = "Transform") {
  await settled(editor.page);
  return entities(dir)[id].components[component];
}

/** The id of what has been made, once it is selected. */
async function newcomer(stem) {
  await until(editor.page, (stem) => window.editor.selection.get()[0]?.startsWith(stem), stem);
  return (await selected())[0];
}

/** Selects the crate, and takes the tool that has this key. */
async function take(key) {
  await editor.page.keyboard.press("Escape");
  await clickEntity(editor.page, "crate");
  await editor.page.keyboard.press(key);
}

/** Checks that one undo gives back the level as it was at the start. */
async function undo() {
  await settled(editor.page);
  assert.notEqual(readText(dir), START);
  await editor.page.keyboard.press("ControlOrMeta+z");
  await settled(editor.page);
  assert.equal(readText(dir), START);
}

afterEach(() => assert.deepEqual(editor.errors, []));

test("a click selects a surface or an icon, and a box what is in it", async () => {
  const { page } = editor;
  await page.getByRole("button", { name: "Select", exact: true }).click();
  await clickEntity(page, "crate");
  assert.deepEqual(await selected(), ["crate"]);
  await page.keyboard.down("Shift");
  await clickEntity(page, "lamp");
  await page.keyboard.up("Shift");
  await page.keyboard.down("ControlOrMeta");
  await clickEntity(page, "crate");
  await page.keyboard.up("ControlOrMeta");
  assert.deepEqual(await selected(), ["lamp"]);

  const [left, right] = [await pointAt(page, [-4, 0.5, 0]), await pointAt(page, [0, 0.5, 0])];
  await drag(page, { x: left.x - 20, y: left.y - 20 }, { x: right.x + 20, y: right.y + 20 });
  assert.deepEqual(await selected(), ["crate", "other"]);
});

test("the selection is outlined, and an idle picture is not drawn again", async () => {
  const { page } = editor;
  const orange = async () => {
    const [{ x, y }, picture] = [await pointAt(page, [0, 0.5, 0]), await editor.screenshot()];
    const row = Array.from({ length: 60 }, (_, at) => picture.at(x - 30 + at, y));
    return row.filter(([red, green, blue]) => red > 240 && green < 175 && blue < 70).length;
  };
  await take("q");
  assert.ok((await orange()) >= 2);
  await page.keyboard.press("Escape");
  assert.equal(await orange(), 0);

  await take("w");
  const { x, y } = await handleAt(page, "x");
  const frames = await page.evaluate(() => window.editor.stage.frames);
  await page.mouse.move(x, y);
  await page.locator('[data-handle="x"][data-active]').first().waitFor({ state: "attached" });
  await drawn(page);
  assert.equal(await page.evaluate(() => window.editor.stage.frames), frames);
});

test("one drag is one undo step, and Escape gives a drag up", async () => {
  const { page } = editor;
  await take("w");
  await dragHandle(page, "x", [0, 0.5, 0], [2, 0.5, 0], { steps: 4, hold: true });
  assert.match(await page.locator(".viewport-readout").textContent(), /^X \+\d\.\d\d m$/);
  assert.equal(readText(dir), START);
  await page.mouse.up();
  const [x, ...rest] = (await written("crate")).position;
  assert.ok(Math.abs(x - 2) < 0.4 && x === Number(x.toFixed(3)), `${x}`);
  assert.deepEqual(rest, [0.5, 0]);
  await undo();

  await dragHandle(page, "y", [0, 0, 0], [0, 2, 0], { hold: true });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  const shown = await page.evaluate(() => window.editor.stage.entity("crate").components.Transform);
  assert.deepEqual([shown.position, await selected()], [[0, 0.5, 0], ["crate"]]);
  assert.equal(readText(dir), START);
});

test("a move snaps while Ctrl is held, and so do a turn and a scale with the magnet on", async () => {
  const { page } = editor;
  await take("w");
  await page.keyboard.down("ControlOrMeta");
  await dragHandle(page, "xz", [1, 0.5, 1], [3.1, 0.5, -0.1]);
  await page.keyboard.up("ControlOrMeta");
  assert.deepEqual((await written("crate")).position, [2, 0.5, -1]);
  await undo();

  await page.getByRole("button", { name: "Snapping", exact: true }).click();
  await take("e");
  const [middle, from] = [await pointAt(page, [0, 0.5, 0]), await handleAt(page, "view")];
  await drag(page, from, { x: middle.x + from.y - middle.y, y: middle.y - from.x + middle.x });
  assert.equal((await written("crate")).rotation[3], Number(Math.SQRT1_2.toFixed(5)));
  await undo();

  await page.keyboard.press("r");
  const cube = await handleAt(page, "view");
  await drag(page, cube, { x: cube.x + 66, y: cube.y });
  assert.deepEqual((await written("crate")).scale, [1.5, 1.5, 1.5]);
  await undo();
});

test("a collider's side is dragged, a held arrow nudges once, and End drops", async () => {
  const { page } = editor;
  await take("t");
  await dragHandle(page, "+x", [0.5, 0.5, 0], [2.5, 0.5, 0]);
  assert.deepEqual(await written("crate", "Collider"), { size: [3, 1, 1], offset: [1, 0, 0] });
  await undo();

  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("PageUp");
  await page.keyboard.up("PageUp");
  assert.deepEqual((await written("crate")).position, [0, 2, 0]);
  await undo();
  // The drop comes after the nudge, though the arrow is still down.
  await page.keyboard.down("PageUp");
  await page.keyboard.press("End");
  await page.keyboard.up("PageUp");
  await settled(page);
  assert.equal(readText(dir), START);
});

test("a dragged model shows where it will land, and lands there selected", async () => {
  const { page } = editor;
  const tile = await (await findTile(page, "assets/barrel.glb")).boundingBox();
  const from = { x: tile.x + tile.width / 2, y: tile.y + tile.height / 2 };
  await drag(page, from, await pointAt(page, [-4.1, 1, 0.1]), { steps: 3, hold: true });
  await until(page, () => window.editor.stage.entity(":placing") !== undefined);
  assert.equal(readText(dir), START);
  await page.mouse.up();
  const barrel = await newcomer("barrel");
  assert.deepEqual(await written(barrel), { position: [-4, 1, 0] });
  assert.deepEqual(await written(barrel, "Model"), { asset: "assets/barrel.glb" });
  await undo();
});

test("a model that is slow to come lands where it was dropped, though the view has moved", async () => {
  const { page } = editor;
  await page.evaluate(() => {
    const { stage } = window.editor;
    const [need, gate] = [stage.need, Promise.withResolvers()];
    stage.need = (paths) => gate.promise.then(() => need(paths));
    window.arrive = () => gate.resolve(Object.assign(stage, { need }));
  });
  const tile = await (await findTile(page, "assets/barrel.glb")).boundingBox();
  const from = { x: tile.x + tile.width / 2, y: tile.y + tile.height / 2 };
  await drag(page, from, await pointAt(page, [-4.1, 1, 0.1]), { steps: 3 });
  const before = await camera();
  await ask(page, { op: "orbit", by: [90, 0] });
  const moved = await camera();
  await page.evaluate(() => window.arrive());
  assert.deepEqual(await written(await newcomer("barrel")), { position: [-4, 1, 0] });
  assert.deepEqual(await camera(), moved);
  await ask(page, { op: "look", from: before });
  await undo();
});

test("a game that plays has no tools, and a paused one takes a drag in place of the file", async () => {
  const { page } = editor;
  await take("w");
  const before = await camera();
  await page.evaluate(() => window.editor.play.start());
  await page.locator(".viewport-sketch").waitFor({ state: "detached" });
  await page.evaluate(() => {
    window.editor.play.frame(0.05);
    window.editor.play.pause();
  });
  await dragHandle(page, "x", [0, 0.5, 0], [3, 0.5, 0], { steps: 1 });
  const shown = await page.evaluate(() => window.editor.stage.entity("crate").components.Transform);
  assert.deepEqual(shown.position, [3, 0.5, 0]);
  assert.notDeepEqual(await camera(), before);
  await page.evaluate(() => window.editor.play.stop());
  assert.deepEqual([await camera(), readText(dir)], [before, START]);
});

test("the mouse orbits, zooms and flies, and W flies without changing the tool", async () => {
  const { page } = editor;
  await take("q");
  const [start, at] = [await camera(), await pointAt(page, [2, 0, 2])];
  await drag(page, at, { x: at.x + 100, y: at.y }, { button: "middle", steps: 1 });
  assert.equal(Math.round((await camera()).yawDegrees), start.yawDegrees - 30);

  const point = await pointAt(page, [2, 0, 2]);
  await page.mouse.move(point.x, point.y);
  await page.mouse.wheel(0, -300);
  const [after, zoomed] = [await pointAt(page, [2, 0, 2]), await camera()];
  assert.ok(Math.hypot(after.x - point.x, after.y - point.y) < 2);
  assert.ok(zoomed.distance < 0.7 * start.distance);

  await page.mouse.down({ button: "right" });
  await page.keyboard.down("w");
  await drawn(page);
  await page.mouse.up({ button: "right" });
  // The key repeats once the flight is over.
  await page.keyboard.down("w");
  await page.keyboard.up("w");
  await drawn(page);
  // It looks along −Z, where the eye is `distance` from the target.
  const eye = ({ target, distance, pitchDegrees }) =>
    target[2] + distance * Math.cos((pitchDegrees * Math.PI) / 180);
  assert.ok(eye(await camera()) < eye(zoomed) - 0.001);
  assert.equal(await page.locator(".viewport-marks > path").count(), 0);

  await page.keyboard.press("f");
  assert.deepEqual((await camera()).target, [0, 0.5, 0]);
});

test("a broken level says why, and an empty one becomes playable with one click", async () => {
  const { page } = editor;
  const panel = page.locator('[data-panel="viewport"]');
  writeFiles(dir, { [LEVEL]: '{\n"kind": "Level",\n"entities": [' });
  await panel.getByRole("button", { name: "Open at line 3" }).waitFor();
  assert.match(await panel.textContent(), /T0102/);

  writeFiles(dir, { [LEVEL]: level([]) });
  await panel.getByRole("button", { name: "Add a player" }).click();
  const made = await newcomer("player");
  await settled(page);
  const { json } = trefoil(["run", dir, "--headless", "--ticks", "40", "--json"]);
  const player = json.entities.find(({ id }) => id === made);
  assert.equal(player.components.CharacterController.grounded, true);
  assert.ok(json.entities.some(({ components }) => components.CameraRig?.target === made));
});
