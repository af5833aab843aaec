// Measures what a script pays for the engine's API, in Chromium and natively, with the same scripts.
//
// Every variant is a system, and all run in each tick. A system before and one after it read the
// host's clock, so its time includes the spawns that it queued. Scripts are not meant to see a clock,
// and these reach it through `Function`.

import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { findChromium } from "../tests/browser/chromium.mjs";
import { quantile } from "./report.mjs";
import { ISOLATION, serveProject } from "./servers.mjs";

const MOVERS = 10_000;
const SPAWNS = 1000;

const METER = `
  import { defineComponent, defineSystem, f32, Transform, vec3 } from "trefoil";

  const Velocity = defineComponent("Velocity", { linear: vec3() });
  const Shot = defineComponent("Shot", { speed: f32() });

  /** A function that the compiler has not touched. */
  const raw = (body) => (() => {}).constructor("given", body);
  // Asking for the size of the heap is slow, so even ticks measure time and odd ones garbage.
  const read = raw("return given % 2 ? (performance.memory?.usedJSHeapSize ?? 0) : performance.now()");
  const keep = raw("(globalThis.began ??= new Float64Array(1))[0] = given");
  const since = raw("return given - began[0]");

  function measure(id, run) {
    defineSystem({ id: \`before \${id}\`, run: ({ time }) => keep(read(time.tick)) });
    defineSystem({ id, run });
    defineSystem({
      id: \`after \${id}\`,
      run({ time }) {
        const figure = since(read(time.tick));
        console.log(JSON.stringify([id, time.tick % 2 ? "bytes" : "ms", figure]));
      },
    });
  }
  measure("nothing", () => {});`;

const MOVING = `
  const bare = raw(\`
    const [p, v] = (globalThis.arrays ??= [0, 1].map((it) => new Float32Array(${3 * MOVERS}).fill(it)));
    const dt = given;
    for (let i = 0; i < p.length; i += 3) {
      p[i] += v[i] * dt;
      p[i + 1] += v[i + 1] * dt;
      p[i + 2] += v[i + 2] * dt;
    }\`);
  measure("bare", ({ time }) => bare(time.delta));

  measure("query", ({ query, time }) => {
    const dt = time.delta;
    for (const [transform, velocity] of query(Transform, Velocity)) {
      transform.position.addScaledVector(velocity.linear, dt);
    }
  });

  measure("fields", ({ query, time }) => {
    const dt = time.delta;
    for (const [transform, velocity] of query(Transform, Velocity)) {
      transform.position.x += velocity.linear.x * dt;
      transform.position.y += velocity.linear.y * dt;
      transform.position.z += velocity.linear.z * dt;
    }
  });

  measure("columns", ({ query, time }) => {
    const movers = query(Transform, Velocity);
    const p = movers.read(Transform, "position");
    const v = movers.read(Velocity, "linear");
    const dt = time.delta;
    for (let i = 0; i < p.length; i += 3) {
      p[i] += v[i] * dt;
      p[i + 1] += v[i + 1] * dt;
      p[i + 2] += v[i + 2] * dt;
    }
    movers.write(Transform, "position", p);
  });`;

const spawning = (name) => `
  measure("${name}", ({ world }) => {
    for (let i = 0; i < ${SPAWNS}; i++) {
      world.spawnPrefab("prefabs/${name}.prefab.json", { Transform: { position: [i, 0, 1] } });
    }
  });
  defineSystem({
    id: "clear ${name}",
    run({ query, world }) {
      for (const [, id] of query(Shot)) world.destroy(id);
    },
  });`;

const part = (id, more) => ({ id, name: id, components: { Transform: {}, Shape: {} }, ...more });
const shot = part("Shot", { components: { Transform: {}, Shape: {}, Shot: { speed: 9 } } });
const scene = (kind, entities) => ({ kind, version: 1, entities });

function writeProject(dir, script, entities) {
  const startLevel = "scenes/main.level.json";
  const files = {
    "project.json": { kind: "Project", version: 1, name: "scripts", startLevel },
    [startLevel]: scene("Level", entities),
    "prefabs/single.prefab.json": scene("Prefab", [shot]),
    "prefabs/triple.prefab.json": scene("Prefab", [
      shot,
      ...["Tip", "Tail"].map((id) => part(id, { parent: "Shot" })),
    ]),
    "scripts/main.ts": METER + script,
  };
  rmSync(dir, { recursive: true, force: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  return dir;
}

function playNatively(binary, dir, ticks) {
  const args = ["run", dir, "--headless", "--json", "--ticks", String(ticks)];
  return JSON.parse(execFileSync(binary, args, { maxBuffer: 2 ** 30 })).console;
}

async function playInChromium(binary, dir, ticks) {
  const args = ["--use-angle=swiftshader", "--enable-precise-memory-info", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const { url, stop } = await serveProject(binary, dir);
  try {
    const page = await browser.newPage();
    await page.route(
      ({ pathname }) => pathname === "/",
      async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, headers: { ...response.headers(), ...ISOLATION } });
      },
    );
    await page.goto(`${url}?manual&record=off&backend=webgl2`);
    await page.waitForFunction(() => window.trefoil);
    return await page.evaluate(async (ticks) => {
      await window.trefoil.ready;
      const lines = [];
      console.log = (...parts) => lines.push(parts.at(-1));
      for (let tick = 0; tick < ticks; tick++) {
        window.trefoil.step(1);
        await new Promise((resolve) => setTimeout(resolve));
      }
      const [problem] = window.trefoil.problems();
      if (problem || !crossOriginIsolated) throw new Error(problem?.cause ?? "no precise clock");
      return lines;
    }, ticks);
  } finally {
    stop();
    await browser.close();
  }
}

/** The first half of the ticks is the warm-up. Bytes are those beyond what measuring allocates. */
function summarize(host, lines) {
  const samples = lines.slice(lines.length / 2).map((line) => JSON.parse(line));
  const figure = (variant, unit, fraction) => {
    const own = samples.filter((sample) => sample[0] === variant && sample[1] === unit);
    return quantile(
      own.map((sample) => sample[2]),
      fraction,
    );
  };
  const variants = new Set(samples.map(([id]) => id).filter((id) => id !== "nothing"));
  return Array.from(variants, (variant) => ({
    host,
    variant,
    medianMs: figure(variant, "ms", 0.5),
    p95Ms: figure(variant, "ms", 0.95),
    bytes:
      host === "chromium" ? figure(variant, "bytes", 0.5) - figure("nothing", "bytes", 0.5) : null,
  }));
}

/** Gives a row for each host and variant. */
export async function measureScripts({ binary, out, rounds }) {
  const movers = Array.from({ length: MOVERS }, (_, index) => ({
    id: `mover${index}`,
    components: { Transform: {}, Shape: {}, Velocity: { linear: [1, 1, 1] } },
  }));
  const rows = [];
  for (const dir of [
    writeProject(join(out, "moving"), MOVING, movers),
    writeProject(join(out, "spawning"), spawning("single") + spawning("triple"), []),
  ]) {
    rows.push(...summarize("chromium", await playInChromium(binary, dir, 200 * rounds)));
    rows.push(...summarize("native", playNatively(binary, dir, 20 * rounds)));
  }
  return rows;
}
