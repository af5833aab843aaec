// A published level that streams: it fetches ahead, waits for a slow host, and replays natively.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { keep, level, makeProject, newPage, project, trefoil } from "./harness.mjs";
import { hostFolder } from "./host.mjs";

const SCRIPT = `import { defineSystem, PlayerInput, StreamedIn, Transform } from "trefoil";

defineSystem({
  id: "journey",
  run({ time, query, world, events, streaming }) {
    for (const [transform] of query(Transform, PlayerInput)) {
      if (time.tick === 20) transform.position.x = 72;
      if (time.tick === 40) transform.position.x = 600;
    }
    if (time.tick === 50) streaming.load(world.find("fair"));
    for (const { part, sublevel } of events.read(StreamedIn)) {
      if (sublevel !== null) console.log(part, world.find("fair/stall") !== null);
    }
  },
});
`;

function street() {
  const thing = (id, position, components) => ({
    id,
    components: { Transform: { position }, ...components },
  });
  const size = [16, 1, 16];
  const tiles = Array.from({ length: 40 }, (_, index) =>
    thing(`tile${index}`, [index * 16 + 8, -0.5, 0], { Shape: { size }, Collider: { size } }),
  );
  const fair = { level: "scenes/fair.level.json", load: "script" };
  const entities = [
    thing("player", [8, 0, 0], { CharacterController: {}, PlayerInput: {} }),
    thing("grid", [0, 0, 0], { Partition: { cellSize: 16, distance: 40 } }),
    thing("fair", [300, 0, 0], { Sublevel: fair }),
    thing("barrel", [604, 2, 0], { RigidBody: {}, Collider: {} }),
    ...tiles,
  ];
  return project(entities, {
    "scripts/journey.ts": SCRIPT,
    [fair.level]: level([thing("stall", [0, 1, 0], { Shape: {} })]),
  });
}

test("a published level streams from a slow host, and replays natively", async (t) => {
  const [dir, site] = [street(), join(makeProject(), "site")];
  assert.equal(trefoil(["publish", dir, "--out", site]).status, 0);
  const host = await hostFolder(t, site);
  const { page, errors } = await newPage({ width: 64, height: 64 });
  t.after(() => page.close());
  const step = (ticks) =>
    page.evaluate((ticks) => {
      window.trefoil.step(ticks);
      return [window.trefoil.tick(), window.trefoil.game.loading !== undefined];
    }, ticks);
  const isPiece = (path) => path.includes("data/piece-");

  // The four cells that are in reach within 108 m and not within 40 m, and the fair.
  await page.addInitScript(() => {
    const { text } = Response.prototype;
    window.pieces = 0;
    Response.prototype.text = async function () {
      const read = await text.call(this);
      if (this.url.includes("data/piece-")) setTimeout(() => window.pieces++);
      return read;
    };
  });
  await page.goto(`${host.url}?manual&backend=webgl2`);
  await page.waitForFunction(() => window.trefoil && window.pieces === 5, null, { polling: 50 });
  await page.evaluate(() => window.trefoil.ready);

  const held = [];
  host.intercept = (path, request, response) => {
    if (isPiece(path)) held.push(() => response.writeHead(307, { location: request.url }).end());
    return isPiece(path);
  };
  assert.deepEqual(await step(40), [40, false], "what was fetched ahead is not waited for");
  assert.deepEqual(await step(40), [41, true], "the ground at the far end is");
  assert.deepEqual(await step(40), [41, true]);

  host.intercept = () => false;
  for (const answer of held) answer();
  const entities = await page.evaluate(async () => {
    const { game, step, tick } = window.trefoil;
    while (tick() < 120) {
      await game.loading;
      step(120 - tick());
    }
    return game.entities();
  });
  const height = (id) => entities.find((it) => it.id === id)?.components.Transform.position[1];
  assert.deepEqual([height("tile0"), height("fair/stall")], [undefined, 1]);
  assert.ok(Math.abs(height("player")) < 0.05 && Math.abs(height("barrel") - 0.5) < 0.05);
  assert.ok(host.asked.filter(isPiece).length < 37, "the middle of the street is never fetched");

  const replay = await keep(page, makeProject(), "recording");
  const { json } = trefoil(["run", dir, "--headless", "--json", "--replay", replay]);
  const hash = await page.evaluate(() => window.trefoil.hash());
  assert.deepEqual(
    [json.hash, json.console, json.diagnostics, errors],
    [hash, ["fair true"], [], []],
  );
});

test("check names the line of a sublevel that places its own level", () => {
  const { status, json } = trefoil([
    "check",
    project([{ id: "again", components: { Sublevel: { level: "scenes/main.level.json" } } }]),
    "--json",
  ]);
  const [{ code, file, line }] = json.diagnostics;
  assert.deepEqual([status, code, file, line > 0], [1, "T2402", "scenes/main.level.json", true]);
});
