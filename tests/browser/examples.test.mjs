// Every example of the script reference, played by V8 and WebAssembly, and replayed natively: the
// hash after each tick and the console have to be the same. Nothing is drawn, so one page does.

import assert from "node:assert/strict";
import { cpSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { buildSync } from "esbuild";
import { launch, makeProject, root, serve, trefoil, writeFiles } from "./harness.mjs";

const TICKS = 120;
/** Projects at once. A server spends most of a rebuild waiting for the saves to end. */
const LANES = 3;

const read = (name) => readFileSync(join(root, "tests", "examples", name), "utf8");
const HAZARDS = read("hazards.js");
const EXAMPLES = [
  // First, while the memory is small enough that it has to grow.
  {
    name: "the hazards",
    code: HAZARDS,
    prints: Array.from(HAZARDS.matchAll(/; \/\/ prints (.*)/g), ([, line]) => line),
    grows: true,
  },
  ...read("examples.jsonl").trim().split("\n").map(JSON.parse),
  { name: "the bits of the maths", code: read("maths.js"), prints: [] },
];

const PLAYER = `
  import { createScriptHost } from "trefoil/host";
  import init, { Engine } from "./web/runtime/generated/trefoil_wasm.js";

  const loading = init({ module_or_path: "trefoil_wasm_bg.wasm" });
  window.play = async (game, ticks) => {
    const exports = await loading;
    const engine = new Engine(game, 0n);
    const scripts = createScriptHost(engine, exports);
    engine.record();
    let grewInASystem = false;
    for (let tick = 0; tick < ticks; tick++) {
      for (let next = engine.resume(); next !== -1; next = engine.resume()) {
        const before = exports.memory.buffer;
        if (next === -2) scripts.load();
        else scripts.run(next);
        grewInASystem ||= tick > 0 && exports.memory.buffer !== before;
      }
    }
    const output = JSON.parse(engine.takeOutput() ?? '{ "problems": [], "console": [] }');
    const recording = engine.recording().toBase64();
    engine.free();
    return { ...output, recording, grewInASystem };
  };`;

/** A served project that holds one example at a time. */
async function openLane(t) {
  const [dir, outside] = [makeProject({ "scripts/first.ts": "" }), makeProject()];
  cpSync(join(root, "tests", "examples", "project"), dir, { recursive: true });
  const { url, stop } = await serve(dir);
  t.after(stop);
  let script = "scripts/first.ts";

  /** Gives the game's JSON, once the server has built it with `code`. */
  async function build(code, index) {
    rmSync(join(dir, script));
    script = `scripts/example${index}.ts`;
    writeFiles(outside, { code });
    renameSync(join(outside, "code"), join(dir, script));
    for (let tries = 0; tries < 3000; tries++) {
      await setTimeout(20);
      const response = await fetch(`${url}game.json`);
      const text = await response.text();
      if (!text.includes(script)) continue;
      assert.ok(response.ok, text);
      return text;
    }
    assert.fail("the server never built the example");
  }

  function replay(base64) {
    writeFiles(outside, { replay: Buffer.from(base64, "base64") });
    return trefoil(["run", dir, "--headless", "--json", "--replay", join(outside, "replay")]).json;
  }
  return { url, build, replay };
}

test("every example gives the same hashes and lines in both hosts", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const lanes = await Promise.all(Array.from({ length: LANES }, () => openLane(t)));
  const page = await browser.newPage();
  // Any address of the server that does not start the game.
  await page.goto(`${lanes[0].url}game.json`);
  const stdin = { contents: PLAYER, resolveDir: root };
  const player = buildSync({ stdin, bundle: true, write: false, logLevel: "error" });
  await page.evaluate(player.outputFiles[0].text);

  async function compare(lane, index, { code, prints, grows }) {
    const game = await lane.build(code, index);
    const played = await page.evaluate((given) => window.play(...given), [game, TICKS]);
    assert.deepEqual(played.problems, []);
    assert.ok(!grows || played.grewInASystem, "the memory did not grow under a system");
    const native = lane.replay(played.recording);
    assert.deepEqual(native.diagnostics, []);
    assert.deepEqual(native.replay, { matched: true, checked: TICKS, divergence: null });
    assert.deepEqual(played.console, native.console);
    for (const line of prints) assert.ok(played.console.includes(line), `no line "${line}"`);
  }

  const [queue, faults] = [EXAMPLES.entries(), []];
  const work = async (lane) => {
    for (const [index, example] of queue) {
      await compare(lane, index, example).catch((error) => {
        faults.push(`${example.name}: ${error.message}`);
      });
    }
  };
  await Promise.all(lanes.map(work));
  assert.deepEqual(faults, []);
  t.diagnostic(`${EXAMPLES.length} examples matched on ${TICKS} ticks`);
});
