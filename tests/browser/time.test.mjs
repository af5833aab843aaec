// Powers over time in Chromium: the same bits as natively, and a ghost that is see-through.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, keep, openGame, project, trefoil } from "./harness.mjs";

const thing = (id, position, components) => ({
  id,
  components: { Transform: { position }, ...components },
});
const step = (page, ticks) => page.evaluate((ticks) => window.trefoil.step(ticks), ticks);
const hash = (page) => page.evaluate(() => window.trefoil.hash());
const run = (dir, ...args) => trefoil(["run", dir, "--headless", "--json", ...args]).json;

const POWERS = `
  import { defineSystem, Transform } from "trefoil";
  defineSystem({ id: "powers", run({ ghosts, time, tweens, world }) {
    const turn = { seconds: 0.7, ease: "inOutElastic", yoyo: true, repeat: Infinity } as const;
    if (time.tick === 0) {
      tweens.to(world.find("paddle"), Transform, { rotation: [0, 0.6, 0, 0.8] }, turn);
      ghosts.record(world.find("crate7"), "run");
    }
    if (time.tick === 30) time.setScale("world", 0.2, { seconds: 1, fade: 0.3 });
    if (time.tick === 70) time.hitStop(0.2, { except: ["player"] });
    if (time.tick === 75 || time.tick === 210) world.shiftOrigin([7, 0, -90]);
    if (time.tick === 150) world.spawn({ Ghost: { track: "run", loop: true } });
    if (time.tick === 200) console.log(time.rewind(2.5, { group: "world", speed: 3 }));
    if (time.tick === 300) time.setScale("world", 3);
  } });`;

test("slow motion, hit-stop, shifts and a rewind have the same bits natively", async (t) => {
  const crates = Array.from({ length: 12 }, (_, n) =>
    thing(`crate${n}`, [(n % 3) * 0.7, 2 + n * 1.1, n * 0.05], {
      RigidBody: {},
      Collider: {},
      Rewindable: {},
      TimeGroup: { name: n % 4 === 0 ? "player" : "world" },
    }),
  );
  const paddle = {
    RigidBody: { type: "kinematic" },
    Collider: { size: [6, 1, 1] },
    Rewindable: {},
  };
  const floor = thing("floor", [0, -0.5, 0], { Collider: { size: [90, 1, 90] } });
  const entities = [floor, thing("paddle", [0, 0.5, 1], paddle), ...crates];
  const dir = project(entities, { "scripts/powers.ts": POWERS });
  const { page, errors } = await openGame(t, dir, { width: 96, height: 64 });

  await step(page, 220);
  const midRewind = await keep(page, dir, "snapshot");
  await step(page, 180);
  const replayed = run(dir, "--replay", await keep(page, dir, "recording"));
  assert.deepEqual(replayed.replay, { matched: true, checked: 400, divergence: null });
  assert.deepEqual([errors, replayed.diagnostics, replayed.console], [[], [], ["2.5"]]);
  assert.equal(run(dir, "--restore", midRewind, "--ticks", "180").hash, await hash(page));
});

const CHASE = `
  import { defineSystem, Transform } from "trefoil";
  defineSystem({ id: "chase", run({ ghosts, time, tweens, world }) {
    if (time.tick === 0) {
      tweens.to(world.find("runner"), Transform, { position: { x: 2 } }, { seconds: 1 });
      ghosts.record(world.find("runner"), "run");
    }
    if (time.tick === 60) world.spawn({ Shape: { color: "#ff0000" }, Ghost: { track: "run" } });
  } });`;

for (const backend of BACKENDS) {
  test(`a ghost is see-through and casts no shadow on ${backend}`, async (t) => {
    // From above, the runner is at x = 2 and its ghost at 0. A shadow falls 2 m toward +Z.
    const down = { position: [0, 30, 0], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
    const stage = [
      { id: "camera", components: { Transform: down, Camera: { fovDegrees: 12 } } },
      thing("sun", [0, 0, 0], { Sun: { elevationDegrees: 45, azimuthDegrees: 180 } }),
      thing("floor", [0, 0, 0], { Shape: { kind: "plane", size: [30, 1, 30], color: "#40a040" } }),
      thing("runner", [-2, 2, 0], { Shape: { color: "#ff0000" } }),
    ];
    const dir = project(stage, { "scripts/chase.ts": CHASE });
    const { page, errors, screenshot } = await openGame(t, dir, {
      backend,
      width: 240,
      height: 240,
    });
    await step(page, 91);
    await page.evaluate(() => window.trefoil.frame(0));
    const picture = await screenshot(`ghost-${backend}`);
    const at = (x, z) => picture.at(120 + x * 38, 120 + z * 38);
    const [floor, ghost, solid] = [at(-2, 0), at(0, 0), at(2, 0)];
    assert.ok(floor[0] + 20 < ghost[0] && ghost[0] + 20 < solid[0], `${floor} ${ghost} ${solid}`);
    assert.ok(solid[1] + 20 < ghost[1] && ghost[1] + 10 < floor[1], `${floor} ${ghost} ${solid}`);
    assert.ok(at(2, 2)[1] + 20 < floor[1] && Math.abs(at(0, 2)[1] - floor[1]) < 6);
    assert.deepEqual(errors, []);
  });
}
