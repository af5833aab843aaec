// Same inputs, same bits: what is played in Chromium goes on, or goes again, in the native binary.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { arena, STORM } from "./arena.mjs";
import { keep, openGame, showScene, trefoil, writeFiles } from "./harness.mjs";

const SMALL = { width: 96, height: 64 };

const storm = (page) => page.evaluate(() => window.trefoil.resources().Storm);
const hash = (page) => page.evaluate(() => window.trefoil.hash());
const step = (page, ticks) => page.evaluate((ticks) => window.trefoil.step(ticks), ticks);
const run = (dir, ...args) => trefoil(["run", dir, "--headless", "--json", ...args]);

test("a minute played at uneven frame rates replays natively, hash for hash", async (t) => {
  const dir = arena();
  const { page, errors } = await openGame(t, dir, { ...SMALL, seed: 11 });
  const frames = [1 / 144, 1 / 11, 1 / 60, 1 / 13, 1 / 29, 1 / 10, 1 / 12, 0.7];
  const keys = ["KeyW", "KeyD", "Space", "KeyW", "KeyA", "KeyS"];
  const yaws = new Set();

  await page.mouse.move(40, 30);
  await page.mouse.down();
  for (let round = 0, tick = 0; tick < 3600; round++) {
    const key = keys[Math.floor(round / 2) % keys.length];
    await (round % 2 === 0 ? page.keyboard.down(key) : page.keyboard.up(key));
    await page.mouse.move(10 + ((round * 37) % 70), 20 + ((round * 11) % 20));
    if (round === 40) await page.setViewportSize({ width: 120, height: 50 });
    await showScene(page, round % 20 === 0);
    const seen = await page.evaluate((frames) => {
      for (const seconds of frames) window.trefoil.frame(seconds);
      const camera = window.trefoil.entities().find(({ id }) => id === "camera");
      return { tick: window.trefoil.tick(), yaw: camera.components.CameraRig.yawDegrees };
    }, frames);
    tick = seen.tick;
    yaws.add(seen.yaw);
  }
  assert.ok(yaws.size > 20, "the mouse turned the camera");
  assert.equal(await page.evaluate(() => window.trefoil.presenter.camera.aspect), 120 / 50);
  assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);

  const recording = await keep(page, dir, "recording");
  const { status, json } = run(dir, "--replay", recording);
  assert.deepEqual(json.replay, { matched: true, checked: json.ticks, divergence: null });
  assert.deepEqual([status, json.hash], [0, await hash(page)]);
  assert.ok(json.ticks >= 3600 && json.resources.Storm.impacts > 1000);
  t.diagnostic(`${json.ticks} ticks matched; the last hash is ${json.hash}`);

  // The same replay against a script that nudges one body, once.
  const nudge = `defineSystem({ id: "nudge", stage: "late", run({ world, time }) {
    if (time.tick === 1234) world.get(world.find("body42"), RigidBody)!.linearDamping = 0.001;
  } });`;
  writeFiles(dir, { "scripts/storm.ts": STORM + nudge });
  const changed = run(dir, "--replay", recording);
  const differences = [{ part: "RigidBody", entity: "body42" }];
  assert.deepEqual(
    [changed.status, changed.json.replay.divergence],
    [1, { tick: 1234, differences }],
  );
  assert.match(changed.json.diagnostics[0].cause, /Changed since the replay was made: the scripts/);
});

test("a snapshot taken in an impact goes on in the other host as if unbroken", async (t) => {
  const dir = arena();
  const { page, errors } = await openGame(t, dir, SMALL);
  await page.keyboard.down("KeyW");

  // Stop on a tick in which bodies collide and a joint is added, so that physics has not seen it.
  await step(page, 95);
  let before;
  for (let colliding = false; !colliding; ) {
    await step(page, 10);
    const { impacts } = await storm(page);
    await step(page, 1);
    before = await storm(page);
    colliding = before.impacts > impacts;
    if (!colliding) await step(page, 9);
  }
  const snapshot = await keep(page, dir, "snapshot");
  await step(page, 300);
  const after = await storm(page);
  for (const count of ["spawned", "removed", "joints", "impacts"]) {
    assert.ok(before[count] > 0 && after[count] > before[count], `${count} on both sides`);
  }

  const back = join(dir, "back");
  const { json } = run(dir, "--restore", snapshot, "--ticks", "300", "--snapshot", back);
  assert.deepEqual([json.hash, json.diagnostics], [await hash(page), []]);
  t.diagnostic(`both hosts have ${json.hash} at tick ${json.tick}`);

  // And the other way round.
  await step(page, 100);
  const unbroken = await hash(page);
  const restore = (base64) => window.trefoil.restore(Uint8Array.fromBase64(base64));
  await page.evaluate(restore, readFileSync(back).toString("base64"));
  await step(page, 100);
  assert.deepEqual([await hash(page), errors], [unbroken, []]);
});

test("saving a script swaps its systems, keeps the state, and is part of the replay", async (t) => {
  const dir = arena();
  const { page } = await openGame(t, dir, SMALL);
  await step(page, 30);
  const before = await storm(page);

  const edited = STORM.replace('"gust "', '"breeze "').replace(
    "gust: f32(),",
    "added: f32(), gust: f32(),",
  );
  writeFiles(dir, { "scripts/storm.ts": edited });
  const swapped = () => {
    window.trefoil.step(1);
    return window.trefoil.resources().Storm.words.startsWith("breeze");
  };
  await page.waitForFunction(swapped, null, { polling: 100 });
  await step(page, 30);
  const after = await storm(page);
  assert.ok(after.spawned >= before.spawned + 3 && after.added === 0);

  const { json } = run(dir, "--replay", await keep(page, dir, "recording"));
  assert.deepEqual(
    [json.replay.matched, json.hash, json.diagnostics],
    [true, await hash(page), []],
  );
});
