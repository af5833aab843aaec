// Measures what is left after a crowd has come and gone many times: on the graphics device, in the
// engine's memory, and on the JavaScript heap.

import { join } from "node:path";
import { characterGlb } from "./character.mjs";
import { CHARACTERS, makeCrowd } from "./crowd.mjs";
import { launch, openProbed } from "./pages.mjs";
import { writeFiles } from "./projects.mjs";
import { printBar, printTable } from "./report.mjs";
import { serveProject } from "./servers.mjs";

const ROUNDS = 50;
const SAMPLED = [1, ROUNDS / 2, ROUNDS];
/** The crowd is there for the first half of a round. */
const ROUND_TICKS = 60;
const TICKS_A_FRAME = 2;
/** Played with no crowd, so that V8 has compiled an ordinary frame before the first round. */
const WARM_UP_TICKS = 30 * ROUND_TICKS;
const BAR = 0.05;

const SCRIPT = `import { defineComponent, defineSystem, f32, Transform } from "trefoil";

export const Pace = defineComponent("Pace", { running: f32() });
const CROWD = ${JSON.stringify(makeCrowd())};

defineSystem({
  id: "crowd.comeAndGo",
  run({ time, world }) {
    world.get(world.find("ball"), Transform).position.x = 5 * Math.sin(time.elapsed);
    if (time.tick < ${WARM_UP_TICKS}) return;
    if (time.tick % ${ROUND_TICKS} === 5) {
      for (const { position, speed, running } of CROWD) {
        const blend = [{ clip: "walk" }, { clip: "run", x: 1 }];
        const components = {
          Transform: { position: [position[0], position[1], position[2]] },
          Model: { asset: "assets/character.glb" },
          Animator: { speed, states: [{ name: "move", x: "Pace.running", blend }] },
          Pace: { running },
        };
        world.spawn(components, { name: "Walker" });
      }
    } else if (time.tick % ${ROUND_TICKS} === ${5 + ROUND_TICKS / 2}) {
      for (const walker of world.findAll("Walker")) world.destroy(walker);
    }
  },
});`;

/** What is compared, and how it is printed. */
const FIGURES = {
  buffers: "GPU buffers",
  textures: "GPU textures",
  shaders: "GPU shaders",
  bytes: "GPU bytes",
  pipelinesCompiled: "pipelines compiled",
  texturesUploaded: "textures uploaded",
  wasmBytes: "wasm memory, bytes",
  heapBytes: "JavaScript heap, bytes",
  dataBytes: "that less compiled code",
};

function writeProject(dir) {
  const downward = [-Math.sin(0.22), 0, 0, Math.cos(0.22)];
  const entities = [
    { id: "ground", components: { Shape: { kind: "plane", size: [80, 1, 80] } } },
    { id: "ball", components: { Transform: {}, Shape: { kind: "sphere" } } },
    {
      id: "camera",
      components: { Transform: { position: [0, 12, 17], rotation: downward }, Camera: {} },
    },
  ];
  const level = { kind: "Level", version: 1, id: "main", name: "lifetimes", entities };
  writeFiles(dir, level, { "assets/character.glb": characterGlb(), "scripts/crowd.ts": SCRIPT });
}

/** Runs in the page. Gives the most characters that a frame drew, and how many are left. */
async function playRound([ticks, ticksAFrame]) {
  const { trefoil } = window;
  const walkers = async () => {
    const { draws } = await trefoil.cost();
    const meshes = draws.filter(({ pass }) => pass === "view").flatMap((it) => it.meshes);
    return Math.max(
      0,
      ...meshes.filter(({ name }) => /character/.test(name)).map((it) => it.instances),
    );
  };
  const seen = [];
  for (let half = 0; half < 2; half++) {
    for (let tick = 0; tick < ticks / 2; tick += ticksAFrame) {
      trefoil.step(ticksAFrame);
      trefoil.frame(0);
    }
    seen.push(await walkers());
  }
  return seen;
}

/** What V8 has compiled, and noted in order to compile: it grows as functions get hot, and is no leak. */
async function codeBytes(session) {
  const chunks = [];
  const keep = ({ chunk }) => chunks.push(chunk);
  session.on("HeapProfiler.addHeapSnapshotChunk", keep);
  await session.send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", keep);
  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: kinds } = snapshot.meta;
  const [type, size] = [fields.indexOf("type"), fields.indexOf("self_size")];
  const code = kinds[type].indexOf("code");
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (nodes[at + type] === code) bytes += nodes[at + size];
  }
  return bytes;
}

async function measureOn(backend, browser, viewport, url) {
  const page = await browser.newPage({ viewport });
  await openProbed(page, `${url}?manual&record=off&backend=${backend}`);
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    window.probe.makeHollow();
    return window.trefoil.warm();
  });
  for (let ticks = 0; ticks < WARM_UP_TICKS; ticks += ROUND_TICKS) {
    await page.evaluate(playRound, [ROUND_TICKS, TICKS_A_FRAME]);
  }
  const samples = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const [drawn, left] = await page.evaluate(playRound, [ROUND_TICKS, TICKS_A_FRAME]);
    if (drawn !== CHARACTERS || left !== 0) {
      throw new Error(`round ${round} drew ${drawn} characters and left ${left}`);
    }
    if (!SAMPLED.includes(round)) continue;
    // Twice, since what a finaliser lets go is only freed by the next collection.
    for (let pass = 0; pass < 2; pass++) await session.send("HeapProfiler.collectGarbage");
    const heap = await session.send("Runtime.getHeapUsage");
    const held = await page.evaluate(() => ({
      ...window.trefoil.counts(),
      wasmBytes: window.trefoil.game.memory.buffer.byteLength,
    }));
    const dataBytes = heap.usedSize - (await codeBytes(session));
    samples.push({ round, ...held, heapBytes: heap.usedSize, dataBytes });
  }
  const [problem] = await page.evaluate(() => window.trefoil.problems());
  if (problem) throw new Error(problem.cause);
  await page.close();
  return { backend, samples };
}

/** Gives, for each back end, the figures after the first round, the middle one and the last. */
export async function measureLifetimes({ binary, out, gpu }) {
  const dir = join(out, "lifetimes");
  writeProject(dir);
  const { browser, viewport } = await launch(gpu);
  let server;
  try {
    server = await serveProject(binary, dir);
    const runs = [];
    for (const backend of ["webgpu", "webgl2"]) {
      runs.push(await measureOn(backend, browser, viewport, server.url));
    }
    return { characters: CHARACTERS, rounds: ROUNDS, runs };
  } finally {
    await browser.close();
    server?.stop();
  }
}

export function printLifetimes({ characters, rounds, runs }) {
  for (const { backend, samples } of runs) {
    console.log(
      `\n${rounds} rounds of spawning and removing ${characters} characters, on ${backend}`,
    );
    const figures = Object.entries(FIGURES);
    printTable([
      ["after round", "", "", ...samples.map(({ round }) => `${round}`)],
      ...figures.map(([key, name]) => [
        name,
        "",
        "",
        ...samples.map((it) => it[key].toLocaleString("en")),
      ]),
    ]);
    for (const [key, name] of figures) {
      const change = samples.at(-1)[key] / samples[0][key] - 1;
      printBar(Math.abs(change) <= BAR, `${name}: ${(100 * change).toFixed(1)}% more`, "within 5%");
    }
  }
}
