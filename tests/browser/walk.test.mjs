// Levels of real models, walked with real key presses on both back ends.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS, corpus, keep, openGame, project, trefoil } from "./harness.mjs";

const skip = corpus ? false : "TREFOIL_CORPUS is not set";
const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

function prop(asset, position, more = {}, transform = {}) {
  const components = {
    Transform: { position, ...transform },
    Model: { asset: `assets/${asset}` },
    Collider: { shape: "mesh" },
    ...more,
  };
  return { id: `${asset} at ${position}`.replace("/", " "), components };
}

/** A courtyard of 4 m tiles with a gap in its far wall, and a street beyond it. */
function courtyard() {
  const large = { scale: [4, 4, 4] };
  const loose = { Collider: { shape: "hull" }, RigidBody: { mass: 20 } };
  const dir = project([
    ...[-4, 0, 4].flatMap((x) => [
      ...[4, 0, -4].map((z) => prop("dungeon/floor_tile_large.gltf.glb", [x, 0, z])),
      prop(x === 0 ? "dungeon/pillar.gltf.glb" : "dungeon/wall.gltf.glb", [
        x === 0 ? 5 : x,
        0,
        x === 0 ? 4 : -6,
      ]),
      prop("dungeon/wall.gltf.glb", [-6, 0, x], {}, { rotation: QUARTER_TURN }),
    ]),
    prop("dungeon/barrel_large.gltf.glb", [3.5, 1, -2], loose),
    prop("dungeon/chest.glb", [-4, 0.05, -4]),
    ...[-8, 0, 8].flatMap((x, index) => [
      prop("city/road_straight.gltf", [x, -0.3, -10], {}, { ...large, rotation: QUARTER_TURN }),
      prop(`city/building_${"ACG"[index]}.gltf`, [x, -0.3, -18], {}, large),
    ]),
    prop("city/car_taxi.gltf", [5, 0.25, -11], {}, { ...large, rotation: QUARTER_TURN }),
    prop("city/streetlight.gltf", [-3, 0.1, -13.5], {}, large),
    {
      id: "player",
      components: {
        Transform: { position: [0, 0.1, 2] },
        CharacterController: {},
        PlayerInput: {},
      },
    },
    {
      id: "body",
      parent: "player",
      components: {
        Transform: { position: [0, 0.9, 0] },
        Shape: { kind: "capsule", size: [0.7, 1.8, 0.7], color: "#e2703a" },
      },
    },
    { id: "camera", components: { Transform: {}, Camera: {}, CameraRig: {} } },
  ]);
  cpSync(join(corpus, "kits"), join(dir, "assets"), { recursive: true });
  return dir;
}

for (const backend of BACKENDS) {
  test(`a level of kit models is walked on ${backend}`, { skip }, async (t) => {
    const view = { backend, width: 800, height: 450 };
    const dir = courtyard();
    const { page, errors, screenshot } = await openGame(t, dir, view);
    const isWebGpu = () => window.trefoil.presenter.renderer.backend.isWebGPUBackend === true;
    assert.equal(await page.evaluate(isWebGpu), backend === "webgpu");

    const hold = async (key, ticks) => {
      await page.keyboard.down(key);
      await page.evaluate((ticks) => window.trefoil.step(ticks), ticks);
      await page.keyboard.up(key);
      return page.evaluate(() => {
        window.trefoil.step(20);
        window.trefoil.frame(1 / 60);
        return window.trefoil.entities().find(({ id }) => id === "player").components;
      });
    };
    await hold("Space", 40);
    const start = await screenshot(`walk-${backend}-courtyard`);

    const atWall = (await hold("KeyA", 120)).Transform.position;
    assert.ok(
      atWall[0] < -4.5 && atWall[0] > -5.6,
      `the wall stops the player at x = ${atWall[0]}`,
    );
    await hold("KeyD", 56);
    const { Transform, CharacterController } = await hold("KeyW", 125);
    assert.ok(Transform.position[2] < -8 && CharacterController.grounded, `${Transform.position}`);

    const street = await screenshot(`walk-${backend}-street`);
    assert.ok(street.difference(start) > 10, "the picture follows the player");
    assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);

    const replay = await keep(page, dir, "recording");
    const { json } = trefoil(["run", dir, "--headless", "--json", "--replay", replay]);
    assert.equal(json.hash, await page.evaluate(() => window.trefoil.hash()));
  });
}
