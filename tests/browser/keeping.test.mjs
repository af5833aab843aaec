// What a frame keeps from the one before: clusters, shadow maps and levels of detail.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gltf, square } from "./gltf.mjs";
import { BACKENDS } from "./harness.mjs";
import {
  assertAlike,
  assertDarker,
  assertHue,
  BARE_FLOOR,
  colorAt,
  open,
  thing,
} from "./overhead.mjs";

/** Red when it is large, and blue when it is small. */
const LEVELLED = gltf(({ accessors }) => ({
  nodes: [{ children: [1, 2] }, { name: "Rock_LOD0", mesh: 0 }, { name: "Rock_LOD1", mesh: 1 }],
  meshes: [
    [1, 0, 0],
    [0, 0, 1],
  ].map((color) => ({ primitives: [{ attributes: accessors(square({ color })), material: 0 }] })),
}));

const SCRIPT = `
import { defineSystem, Transform } from "trefoil";
defineSystem({ id: "test", stage: "update", run({ world, time }) {
  if (time.tick === 2) world.get(world.find("walker"), Transform).position.x = -3;
  if (time.tick === 50) world.get(world.find("rock"), Transform).scale.setScalar(0.8);
} });`;

const VIEW = `
import { BoxGeometry, Mesh, MeshStandardMaterial } from "three";
import { defineView } from "trefoil/view";
defineView({ id: "crate", setup({ root }) {
  window.crate = new Mesh(new BoxGeometry(1.5, 1.5, 1.5), new MeshStandardMaterial());
  window.crate.castShadow = window.crate.receiveShadow = true;
  window.crate.visible = false;
  root.add(window.crate);
} });`;

for (const backend of BACKENDS) {
  test(`kept clusters, shadows and levels on ${backend}`, async (t) => {
    const slab = { Shape: { size: [1.5, 0.2, 1.5] } };
    const { look, read, page } = await open(
      t,
      backend,
      [
        thing("walker", [-6, 3, -5], slab),
        thing("post", [6, 3, -5], slab),
        thing("rock", [5, 0.1, 3], { Model: { asset: "assets/rock.gltf" } }, { scale: [2, 2, 2] }),
      ],
      { "assets/rock.gltf": LEVELLED, "scripts/test.ts": SCRIPT, "scripts/view/crate.ts": VIEW },
    );
    const passes = () => read("renderer.info.render.frameCalls");
    const skipTo = (tick) =>
      page.evaluate((tick) => window.trefoil.step(tick - 1 - window.trefoil.tick()), tick);
    const first = await look("first");
    const floor = colorAt(first, BARE_FLOOR);

    await t.test("a still frame draws no shadow map, and looks the same", async () => {
      assert.equal(await passes(), 3);
      assertDarker(colorAt(first, [-6, 0, -2]), floor);
      assert.equal((await look("still")).difference(first), 0);
      assert.equal(await passes(), 1);
    });
    await t.test("a shadow follows its thing, and stays when that has come to rest", async () => {
      for (const tick of [3, 45, 46]) {
        await skipTo(tick);
        const picture = await look("moved");
        assertAlike(colorAt(picture, [-6, 0, -2]), floor);
        for (const x of [-3, 6]) assertDarker(colorAt(picture, [x, 0, -2]), floor);
      }
      assert.equal(await passes(), 1);
    });
    await t.test("a new level of detail fades in", async () => {
      const colors = [];
      await skipTo(50);
      for (const tick of [50, 51, 55, 75]) {
        await skipTo(tick);
        colors.push(colorAt(await look(`fade-${tick}`), [5, 0.1, 3]));
      }
      const [, start, between, end] = colors;
      assertHue(start, "red");
      assertHue(end, "blue");
      assert.ok(between[0] > end[0] + 30 && between[2] > start[2] + 30, `${colors.join(" | ")}`);
    });
    await t.test("the shadow of a view's own object comes, moves and goes", async () => {
      await skipTo(120);
      await look("settled");
      for (const x of [0, 3, undefined]) {
        await page.evaluate((x) => {
          window.crate.position.set(x ?? 0, 3, -5);
          window.crate.visible = x !== undefined;
        }, x);
        const picture = await look("crate");
        assertDarker(colorAt(picture, [6, 0, -2]), floor);
        for (const at of [0, 3])
          (at === x ? assertDarker : assertAlike)(colorAt(picture, [at, 0, -2]), floor);
      }
    });
    await t.test("other maps compile nothing, and a view's object finds them", async () => {
      await page.evaluate(() => {
        window.crate.visible = true;
      });
      const before = await look("high");
      const programs = await read("renderer.info.memory.programs");
      await read('picture.quality.ask("ultra")');
      const after = await look("ultra");
      assertDarker(colorAt(after, [6, 0, -2]), floor);
      assertAlike(colorAt(after, [0, 3.75, -5]), colorAt(before, [0, 3.75, -5]));
      assert.equal(await read("renderer.info.memory.programs"), programs);
    });
  });
}
