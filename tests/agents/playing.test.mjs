// Playing through the tools: a game that stands still, timed input, watches, and forks.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { trefoil, writeFiles } from "../browser/harness.mjs";
import { connect, fromTemplate, move, yard } from "./agent.mjs";

const counter = (step) => `import { defineResource, defineSystem, i32 } from "trefoil";
const Count = defineResource("Count", { ticks: i32() });
defineSystem({ id: "count", run({ world }) { world.resource(Count).ticks += ${step}; } });`;

test("input that is split over calls gives the hash of the same input in one run", async () => {
  const dir = yard();
  const agent = await connect(dir);
  await agent.call("runtime_run", { seed: 7 });
  const input = [
    { action: "move", value: [0, 1], for: 50 },
    { at: 30, action: "jump", for: 5 },
  ];
  const first = await agent.call("runtime_step", { input, until: "player.position.z < -1" });
  assert.deepEqual(
    [first.stopped, first.held, first.inputsWaiting],
    ["until", { move: [0, 1] }, 3],
  );
  await sleep(100);
  const rest = await agent.call("runtime_step", { ticks: 100 - first.tick, events: ["Jumped"] });
  assert.deepEqual([rest.tick, rest.events.Jumped], [100, [{ tick: 30, entity: "player" }]]);

  const at = (tick, action, value) => ({ tick, action, value });
  const file = [
    at(0, "move", [0, 1]),
    at(30, "jump", true),
    at(35, "jump", false),
    at(50, "move", [0, 0]),
  ];
  writeFiles(dir, { "walk.json": file });
  const run = (...args) => trefoil(["run", dir, "--headless", "--json", ...args]).json;
  assert.equal(
    run("--ticks", "100", "--seed", "7", "--input", join(dir, "walk.json")).hash,
    rest.hash,
  );

  await agent.call("runtime_step", {
    input: [{ action: "jump" }, { at: 99, action: "jump" }],
    ticks: 1,
  });
  const last = await agent.call("runtime_step", { release: true, set: { "player.position.x": 3 } });
  assert.deepEqual([last.held, last.inputsWaiting], [undefined, undefined]);
  const { replay } = await agent.call("runtime_capture_state", { saveReplay: true });
  assert.equal(run("--replay", join(dir, replay)).hash, last.hash);
  const again = await agent.call("runtime_run", { replay, ticks: last.tick });
  assert.deepEqual([again.hash, again.diagnostics], [last.hash, undefined]);
});

test("no press is lost, and no value is cut short by an earlier call", async () => {
  const presses = `import { defineResource, defineSystem, i32 } from "trefoil";
    const Seen = defineResource("Seen", { presses: i32(), moving: i32() });
    defineSystem({ id: "seen", run({ world, input }) {
      world.resource(Seen).presses += Number(input.pressed("jump"));
      world.resource(Seen).moving += Number(input.held("move"));
    } });`;
  const agent = await connect(yard({ "scripts/seen.ts": presses }));
  const step = async (input, ticks) =>
    (await agent.call("runtime_step", { input, ticks, watch: ["Seen"] })).watch.Seen.end;
  const jump = (at, length) => ({ at, action: "jump", for: length });
  await agent.call("runtime_run");
  await step([{ action: "move", value: [0, 1], for: 30 }, jump(200, 1)], 10);
  assert.equal((await step([{ action: "move", value: [1, 0], for: 100 }], 150)).moving, 110);
  assert.equal((await step([jump(0, 5), jump(5, 5), jump(10), jump(20, 2)], 60)).presses, 5);
  await step([jump(0, 5)], 5);
  await agent.refused("runtime_step", { input: [jump(3), jump(4)] });
  assert.equal((await step([jump(0)], 5)).presses, 7);
  const late = await agent.call("runtime_step", { input: [jump(0)], watch: ["Seen.presses"] });
  assert.deepEqual([late.pressedATickLate, late.watch["Seen.presses"].end], [["jump"], 8]);
});

test("a refused step leaves the run as it was, and the default run too", async () => {
  const agent = await connect(yard());
  await agent.call("runtime_run", { run: "other" });
  await agent.call("runtime_run");
  const input = [
    { action: "move", value: [0, 1] },
    { at: 50, action: "jump" },
  ];
  const { hash } = await agent.call("runtime_step", { input, ticks: 5 });
  const set = { "player.Health.max": 7, "player.CharacterController.ground": "nobody" };
  await agent.refused("runtime_step", { release: true, set });
  for (const until of ["!exists(plyer)", "player.position < 5", "crate.Shape.kind == 'sphre'"]) {
    await agent.refused("runtime_step", { run: "other", until });
  }
  const after = await agent.call("runtime_step", { ticks: 0 });
  assert.deepEqual([after.run, after.hash, after.inputsWaiting], ["main", hash, 1]);
  const parts = { "crate.position.x": 1, "crate.Transform.position.z": 2 };
  const moved = await agent.call("runtime_step", {
    ticks: 0,
    set: parts,
    watch: ["crate.position"],
  });
  assert.deepEqual(moved.watch["crate.position"].end, [1, 1, 2]);
});

test("a script that goes on failing is counted in every step", async () => {
  const broken = `import { defineSystem } from "trefoil";
    defineSystem({ id: "broken", run() { throw new Error("no"); } });`;
  const agent = await connect(yard({ "scripts/broken.ts": broken }));
  assert.equal((await agent.call("runtime_run", { ticks: 9 })).stopped, "error");
  assert.deepEqual((await agent.call("runtime_step")).scriptFailures, { broken: 60 });
});

test("a step stops on an event, and names what was destroyed by it", async () => {
  const agent = await connect(fromTemplate());
  await agent.call("runtime_run");
  const step = await agent.call("runtime_step", {
    input: [{ action: "move", value: [0, 1] }],
    until: "event(TriggerEntered, spark-1) && !Quest.won",
    watch: ["Quest.found", "count(Spark)", "distance(@PlayerInput, 'Spark 2')", "exists(spark-1)"],
    every: 20,
  });
  const [found, sparks, distance, exists] = Object.values(step.watch);
  assert.equal(step.stopped, "until");
  assert.deepEqual([found.changes, sparks.end, exists.end], [[[step.tick, 1]], 6, false]);
  assert.deepEqual([distance.max, distance.min], [distance.start, distance.end]);
  assert.equal(distance.samples[0][0], 20);
  assert.match(JSON.stringify(step.events.TriggerEntered), /"trigger":"spark-1"/);
  const near = await agent.call("runtime_capture_state", { with: ["Spark"], near: "player" });
  assert.deepEqual([near.total, near.entities[0].id], [6, "spark-2"]);
  assert.ok((await agent.call("runtime_get_perf")).scriptMsPerTick.quest > 0);
});

test("the cost of a frame has its draws, and a debug view its legend", async () => {
  const agent = await connect(yard());
  await agent.call("runtime_run");
  const { frame } = await agent.call("runtime_get_perf", { frame: true });
  const { heaviestDraws, resources } = frame;
  const triangles = heaviestDraws.reduce((sum, it) => sum + it.triangles, 0);
  assert.deepEqual([heaviestDraws.length, triangles], [frame.drawCalls, frame.triangles]);
  assert.ok(heaviestDraws.some(({ pass, name }) => pass === "view" && name.includes("Stand-in")));
  assert.ok(resources.textureBytes > 0 && typeof frame.tier === "string", JSON.stringify(frame));

  const small = { width: 64, height: 64 };
  const { legend } = await agent.call("runtime_capture_frame", { ...small, view: "overdraw" });
  assert.match(legend, /orange 4/);
  const { remedy } = await agent.refused("runtime_capture_frame", { view: "wirefrme" });
  assert.match(remedy, /Did you mean "wireframe"/);
});

test("a step can wait for its input to play out, and then for a body to rest", async () => {
  const agent = await connect(yard());
  await agent.call("runtime_run");
  const { tick, stopped, watch } = await agent.call("runtime_step", {
    input: [{ at: 5, action: "move", value: [0.6, 0.8], for: 40 }],
    until: "inputDone && @CharacterController.velocity.length < 0.01",
    watch: ["player.CharacterController.velocity.length", "@CharacterController.maxSpeed"],
  });
  const [speed, limit] = Object.values(watch);
  assert.ok(stopped === "until" && tick > 45 && Math.abs(speed.max - limit.end) < 0.01);
});

test("a step can wait for a jump to land", async () => {
  const agent = await connect(yard());
  await agent.call("runtime_run", { ticks: 5 });
  const until = "inputDone && player.CharacterController.grounded";
  const { ran, stopped } = await agent.call("runtime_step", { input: [{ action: "jump" }], until });
  assert.ok(stopped === "until" && ran > 20);
});

test("a query can look inside prefab instances", async () => {
  const agent = await connect(fromTemplate());
  assert.equal((await agent.call("scene_query", { search: "pinwheel" })).total, 0);
  const { entities } = await agent.call("scene_query", { search: "pinwheel", parts: true });
  assert.deepEqual([entities[0].id, entities[0].parent], ["player/pinwheel", "player"]);
});

test("a fork gets the same input, and differs only by what was altered", async () => {
  const agent = await connect(yard());
  await agent.call("runtime_run", { set: { "player.CharacterController.jumpHeight": 1 } });
  const main = await agent.call("runtime_step", { input: [{ at: 20, action: "jump" }], ticks: 40 });
  const same = await agent.call("runtime_run", { from: "main", at: 10 });
  assert.deepEqual([same.hash, same.difference], [main.hash, { count: 0 }]);

  for (const at of [0, 15]) {
    const set = { "player.CharacterController.jumpHeight": 2 };
    const fork = await agent.call("runtime_run", {
      from: "main",
      at,
      set,
      ticks: 90,
      watch: ["player.position.y"],
    });
    const peak = (side) => side.watch["player.position.y"].max;
    assert.deepEqual([peak(fork.original), peak(fork)].map(Math.round), [1, 2]);
    assert.ok(
      fork.difference.values.some((it) => `${it}` === "player.CharacterController.jumpHeight,1,2"),
    );
  }
  assert.equal((await agent.call("runtime_step", { run: "main", ticks: 0 })).hash, main.hash);
  assert.equal((await agent.refused("runtime_run", { from: "main", at: 41 })).code, "T1432");
});

test("a run gets new scripts at its next step, and says when it lacks other changes", async () => {
  const dir = yard({ "scripts/count.ts": counter(1) });
  const agent = await connect(dir);
  const count = (reply) => reply.watch["Count.ticks"].end;
  const watch = ["Count.ticks"];
  await agent.call("runtime_run", { ticks: 10 });
  writeFiles(dir, { "scripts/count.ts": counter(5) });
  const fork = await agent.call("runtime_run", { from: "main", at: 6, watch });
  assert.deepEqual([count(fork.original), count(fork)], [10, 26]);
  const step = await agent.call("runtime_step", { run: "main", ticks: 2, watch });
  assert.deepEqual([step.scriptsReloaded, step.stale, count(step)], [true, undefined, 20]);

  // A fork has today's scripts throughout, whatever its original had on the way.
  const { replay } = await agent.call("runtime_capture_state", { saveReplay: true });
  writeFiles(dir, { "scripts/count.ts": counter(1) });
  await agent.call("runtime_run", { run: "replayed", replay, ticks: 12 });
  for (const from of ["main", "replayed"]) {
    assert.equal(count(await agent.call("runtime_run", { from, at: 6, watch })), 12);
  }

  await agent.call("scene_set_property", move("crate", 1));
  assert.match((await agent.call("runtime_step", { ticks: 1 })).stale, /runtime_run/);
  writeFiles(dir, { "scripts/count.ts": "const = ;" });
  assert.equal((await agent.refused("runtime_step")).file, "scripts/count.ts");
});

test("a step that is cancelled ends, and the server goes on", async () => {
  const slow = `import { defineSystem } from "trefoil";
    defineSystem({ id: "slow", run() { for (let i = 0; i < 200000; i++); } });`;
  const agent = await connect(yard({ "scripts/slow.ts": slow }));
  await agent.call("runtime_run");
  const request = { name: "runtime_step", arguments: { ticks: 36_000 } };
  await assert.rejects(agent.client.callTool(request, { timeout: 200 }));
  assert.ok((await agent.call("runtime_step", { ticks: 1 })).tick < 1000);
});

test("an agent reads the screens, clicks through them, and hears the game", async () => {
  const agent = await connect(fromTemplate("third-person"));
  const started = await agent.call("runtime_run", { ticks: 1 });
  assert.ok(started.screens.hud.includes("Find 7 sparks to light the gate"));
  const step = (...ui) => agent.call("runtime_step", { ui, ticks: 1 });
  const { screens } = await step("@launch", "Settings", { Language: "es" }, "@back");
  assert.deepEqual(screens.title.slice(2), ["[Jugar]", "[Ajustes]", "[Créditos]"]);
  const { code, nearest } = await agent.refused("runtime_step", { ui: ["Jugra"] });
  assert.deepEqual([code, nearest], ["T1221", "Jugar"]);
  assert.deepEqual(Object.keys((await step("Jugar")).screens), ["hud"]);
  const { sound } = await agent.call("runtime_step", { input: [{ at: 20, action: "jump" }] });
  assert.equal(sound.played.jump, 1);
});
