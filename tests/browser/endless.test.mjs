// The endless-hopper template over 100 km of its own rows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, showScene } from "./harness.mjs";
import { driver, hopper } from "./hopper.mjs";

const ROWS_A_TICK = 10;
const METRES = 100_000;
/** How far the probe creeps in a tick. At 100 km from the origin, positions lie 7.8 mm apart. */
const CREEP = 0.001;

/** Sets something creeping beside the hopper, and shifts the origin under it once more. */
const PROBE = `import { defineEvent, defineSystem, Transform } from "trefoil";
export const Probe = defineEvent("Probe");
defineSystem({
  id: "test.probe",
  run({ events, timers, world }) {
    const { position } = world.get(world.find("dolly"), Transform)!;
    if (events.read(Probe).length > 0) {
      world.spawn({ Transform: { position } }, { name: "Probe" });
      timers.start("shift", 0.1);
    }
    const probe = world.get(world.find("Probe"), Transform);
    if (probe) probe.position.z -= ${CREEP};
    if (timers.fired("shift")) world.shiftOrigin([0, 0, -7]);
  },
});`;

/** Gives the test the place at which the probe is drawn, measured from the start of the course. */
const WATCHER = `import { Origin } from "trefoil";
import { defineView } from "trefoil/view";
import { Probe } from "../probe.ts";
defineView({
  id: "test.watcher",
  setup({ follow, send, world }) {
    let probe;
    window.launch = () => send(Probe, {});
    window.drawnAt = () => (probe ??= follow(world.find("Probe"))).position.z + world.resource(Origin).z;
  },
});`;

async function wasmBytes(browser) {
  const kind = await browser.send("Runtime.evaluate", {
    expression: "WebAssembly.Memory.prototype",
  });
  const all = await browser.send("Runtime.queryObjects", {
    prototypeObjectId: kind.result.objectId,
  });
  const size = await browser.send("Runtime.callFunctionOn", {
    objectId: all.objects.objectId,
    functionDeclaration: "function () { return this[0].buffer.byteLength; }",
  });
  return size.result.value;
}

test("after 100 km of rows, memory is flat and nothing jitters", async (t) => {
  const dir = hopper({
    "scripts/driver.ts": driver(ROWS_A_TICK, METRES),
    "scripts/probe.ts": PROBE,
    "scripts/view/watcher.ts": WATCHER,
  });
  // A recording grows with every tick, as it must.
  const { page, errors, screenshot } = await openGame(t, dir, { record: false });
  const browser = await page.context().newCDPSession(page);

  async function measureAt(metres) {
    const figures = await page.evaluate((ticks) => {
      const { trefoil } = window;
      while (trefoil.tick() < ticks) trefoil.step(100);
      trefoil.frame(0);
      return {
        snapshot: trefoil.snapshot().length,
        entities: trefoil.entities().length,
        gpu: trefoil.presenter.renderer.info.memory.total,
        triangles: trefoil.presenter.renderer.info.render.triangles,
      };
    }, metres / ROWS_A_TICK);
    await browser.send("HeapProfiler.collectGarbage");
    const heap = (await browser.send("Runtime.getHeapUsage")).usedSize;
    return { ...figures, heap, wasm: await wasmBytes(browser) };
  }
  // The first stretch has every kind of land, and the hardest rows.
  for (const metres of [2000, 4000, 6000, 8000]) await measureAt(metres);
  const [early, late] = [await measureAt(10_000), await measureAt(METRES)];
  t.diagnostic(`at 10 km ${JSON.stringify(early)}; at 100 km ${JSON.stringify(late)}`);
  assert.ok(late.triangles > 5000, "the rows are in sight");
  // What is in sight differs from place to place. A byte that each entity left would be megabytes.
  const slack = { wasm: 1.1, snapshot: 1.5, entities: 1.5, gpu: 1.05, heap: 1.2 };
  for (const [name, factor] of Object.entries(slack)) {
    assert.ok(late[name] <= early[name] * factor, `${name}: ${early[name]}, then ${late[name]}`);
  }

  await showScene(page, false);
  const places = await page.evaluate(() => {
    window.launch();
    window.trefoil.step(2);
    return Array.from({ length: 24 }, () => {
      window.drawnAt();
      window.trefoil.frame(1 / 120);
      return window.drawnAt();
    }).slice(2);
  });
  assert.ok(places[0] < 20 - METRES, `it came only ${-places[0]} m`);
  for (const [index, place] of places.slice(1).entries()) {
    const step = places[index] - place;
    assert.ok(Math.abs(step - CREEP / 2) < 2e-5, `it moved ${step} m in frame ${index}`);
  }
  await showScene(page, true);
  await page.evaluate(() => window.trefoil.frame(0));
  await screenshot("hopper-100km");
  assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);
});
