// Orthographic cameras, blends and the pointer, as they are drawn and played.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, keep, openGame, project, trefoil, writeFiles } from "./harness.mjs";

const SIZE = { width: 320, height: 180 };
const box = (id, position, size, color) => ({
  id,
  components: { Transform: { position }, Shape: { size, color }, Collider: { size } },
});
const eye = (id, Camera) => ({
  id,
  components: { Transform: { position: [0, 9, 16], rotation: [-0.259, 0, 0, 0.966] }, Camera },
});
const YARD = [
  box("floor", [0, -0.5, 0], [14, 1, 14], "#cccccc"),
  box("near", [-3, 1, 5], [2, 2, 2], "#ff0000"),
  box("far", [3, 1, -5], [2, 2, 2], "#0000ff"),
  eye("deep", {}),
  eye("flat", { projection: "orthographic", viewHeight: 12, priority: -1 }),
];
const SCRIPT = `import { defineSystem, Hud } from "trefoil";
defineSystem({
  id: "director",
  run({ camera, engine, input, time, world }) {
    if (time.tick === 1) camera.blendTo(world.find("flat"), { seconds: 1 });
    if (!input.pressed("pick")) return;
    const hit = engine.raycast(input.pointerRay());
    world.resource(Hud).text += ["near", "far"].find((id) => world.find(id) === hit?.entity) + " ";
    camera.shake({ strength: 0.05 });
  },
});`;

function yard() {
  const dir = project(YARD, { "scripts/director.ts": SCRIPT });
  const input = { game: { pointer: true, actions: { pick: ["Tap"] } } };
  const startLevel = "scenes/main.level.json";
  writeFiles(dir, {
    "project.json": { kind: "Project", version: 1, name: "yard", startLevel, input },
  });
  return dir;
}

/** The pixels in which `channel` outshines the other two. */
function patch(picture, channel) {
  const found = [];
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const color = picture.at(x, y);
      if (color.every((it, at) => at === channel || it * 3 < color[channel])) found.push([x, y]);
    }
  }
  return found;
}

for (const backend of BACKENDS) {
  test(`a blend to an orthographic camera has no jump, and clicks pick (${backend})`, async (t) => {
    const dir = yard();
    const { page, errors, screenshot } = await openGame(t, dir, { backend, ...SIZE });
    const look = async (ticks, name) => {
      const type = await page.evaluate((ticks) => {
        window.trefoil.step(ticks);
        window.trefoil.presenter.draw(1);
        return window.trefoil.presenter.camera.type;
      }, ticks);
      return { type, picture: await screenshot(name && `cameras-${name}-${backend}`) };
    };
    const nearOverFar = ({ picture }) => patch(picture, 0).length / patch(picture, 2).length;

    const deep = await look(1, "perspective");
    assert.ok(nearOverFar(deep) > 2);
    assert.ok(deep.picture.difference((await look(1)).picture) < 0.5, "it starts gently");
    const almost = await look(56, "almost");
    const flat = await look(4, "orthographic");
    assert.deepEqual([almost.type, flat.type], ["PerspectiveCamera", "OrthographicCamera"]);
    assert.ok(almost.picture.difference(flat.picture) < 1, "it ends gently");
    assert.ok(Math.abs(nearOverFar(flat) - 1) < 0.1, "equal boxes are drawn equal");

    for (const channel of [0, 2]) {
      const pixels = patch(flat.picture, channel);
      const middle = (axis) => pixels.reduce((sum, it) => sum + it[axis], 0) / pixels.length;
      await page.mouse.click(middle(0), middle(1));
      await page.evaluate(() => window.trefoil.step(3));
    }
    assert.equal(await page.textContent("#hud"), "near far ");
    assert.equal(await page.evaluate(() => document.pointerLockElement), null);

    const replay = await keep(page, dir, "recording");
    const { status, stderr } = trefoil(["run", dir, "--headless", "--replay", replay]);
    assert.equal(status, 0, stderr);
    assert.deepEqual(errors, []);
  });
}

test("the click that captures the mouse is not still held when a menu frees it", async (t) => {
  const input = { menu: { actions: { drag: ["PointerPress"] } } };
  const startLevel = "scenes/main.level.json";
  const dir = project(YARD, {
    "project.json": { kind: "Project", version: 1, name: "yard", startLevel, input },
    "scripts/menu.ts": `import { defineSystem, Hud } from "trefoil";
      defineSystem({ id: "menu", run({ input, time, world }) {
        if (time.tick === 1) input.pushContext("menu");
        world.resource(Hud).text = String(input.held("drag"));
      } });`,
  });
  const { page } = await openGame(t, dir, SIZE);
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.waitForFunction(() => document.pointerLockElement, null, { polling: 10 });
  await page.mouse.up();
  await page.evaluate(() => window.trefoil.step(5));
  assert.equal(await page.textContent("#hud"), "false");
});
