// Streams a published town at running speed, and one of its sectors in and out. It times each task
// that Trefoil's code runs on the main thread, and counts what the rounds leave behind.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "./pages.mjs";
import { quantile } from "./report.mjs";
import { ISOLATION } from "./servers.mjs";
import { writeStreamedTown } from "./streaming-town.mjs";

const BARS = { taskMs: 8, growth: 0.05 };
const FULL = { side: 600, props: 16_700, rooms: 568, sectorRounds: 100 };
/** How long the host takes to answer for a piece. */
const LATENCY_MS = 150;
const PATIENCE_MS = 300_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/** `size` and `backends` are for trying it out on a quick build. */
export async function measureStreaming({
  binary,
  out,
  gpu,
  size = FULL,
  backends = ["webgpu", "webgl2"],
}) {
  const [dir, site] = [join(out, "streaming"), join(out, "streaming-site")];
  const town = writeStreamedTown(dir, size);
  execFileSync(binary, ["publish", dir, "--out", site], { stdio: ["ignore", "ignore", "inherit"] });
  const host = await serveSlowly(site);
  const { browser, viewport } = await launch(gpu);
  try {
    const rows = [];
    for (const backend of backends) {
      console.error(`Streaming on ${backend}`);
      const page = await browser.newPage({ viewport });
      page.setDefaultTimeout(PATIENCE_MS);
      await page.addInitScript({ path: fileURLToPath(new URL("counting.js", import.meta.url)) });
      await page.goto(`${host.url}?manual&backend=${backend}`);
      await page.waitForFunction(() => window.trefoil, null, { polling: 50 });
      await page.evaluate(prepare, !gpu);
      const start = await page.evaluate(playersX);
      // That left garbage of its own.
      await page.requestGC();
      await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
      const times = await page.evaluate(runThrough, town.ticks);
      const tasks = tasksOf(JSON.parse(await browser.stopTracing()));
      const run = { ...summarise(times, tasks), metres: (await page.evaluate(playersX)) - start };
      const [first, last] = [await rounds(page, 1), await rounds(page, size.sectorRounds)];
      const problems = await page.evaluate(() => window.trefoil.problems());
      if (problems.length > 0) throw new Error(`streaming failed: ${JSON.stringify(problems)}`);
      if (run.metres < town.metres) throw new Error(`the runner got only ${run.metres} m`);
      rows.push({ backend, ...size, ...run, first, last });
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
    host.stop();
  }
}

export function printStreaming(rows) {
  const verdict = (isMet) => (isMet ? "met" : "MISSED");
  for (const row of rows) {
    const { backend, props, rooms, metres, pieces, waits, longestMs, first, last } = row;
    const { tasks, longestTaskMs, tasksOver, framesOver } = row;
    console.log(`\nStreaming on ${backend}: ${props} props and ${rooms} sectors`);
    console.log(`  ${Math.round(metres)} m run, ${pieces} pieces fetched, ${waits} waited for`);
    console.log(`  a frame: median ${ms(row.medianMs)}, 99th percentile ${ms(row.p99Ms)}`);
    for (const [task, time] of Object.entries(longestMs))
      console.log(`  longest ${task}, by the clock: ${ms(time)}`);
    console.log(`  frames over ${BARS.taskMs} ms by the clock: ${framesOver}`);
    console.log(`  longest of ${tasks} main-thread tasks, in processor time: ${ms(longestTaskMs)}`);
    console.log(`  ${tasksOver} over ${BARS.taskMs} ms: ${verdict(tasksOver === 0)}`);
    console.log(`  after the first round of a sector, and after ${row.sectorRounds} more:`);
    for (const [name, before] of Object.entries(first)) {
      const growth = last[name] === before ? 0 : last[name] / before - 1;
      const change = `${(growth * 100).toFixed(1)}%, ${verdict(growth <= BARS.growth)}`;
      console.log(`    ${name}: ${before}, ${last[name]} (${change})`);
    }
  }
}

const ms = (time) => `${time.toFixed(2)} ms`;

/**
 * The processor time of each task of the page's main thread, in milliseconds. The clock would also
 * count the time for which the browser's other processes had the cores.
 */
function tasksOf({ traceEvents }) {
  const [from, to] = ["run", "rest"].map((name) => traceEvents.find((it) => it.name === name));
  if (!from || !to) throw new Error("the trace is cut short");
  return traceEvents
    .filter(
      ({ pid, tid, ts }) => pid === from.pid && tid === from.tid && ts >= from.ts && ts <= to.ts,
    )
    .filter(({ name }) => name === "ThreadControllerImpl::RunTask")
    .map(({ tdur = 0 }) => tdur / 1000);
}

function summarise({ frames, ticks, pieces, ...rest }, tasks) {
  if (tasks.length < frames.length) throw new Error("the trace lacks some frames");
  const over = (times) => times.filter((time) => time > BARS.taskMs).length;
  const longest = (times) => times.reduce((a, b) => Math.max(a, b), 0);
  return {
    ...rest,
    pieces: pieces.length,
    tasks: tasks.length,
    longestTaskMs: longest(tasks),
    tasksOver: over(tasks),
    framesOver: over(frames),
    medianMs: quantile(frames, 0.5),
    p99Ms: quantile(frames, 0.99),
    // A tick is a part of its frame.
    longestMs: { frame: longest(frames), tick: longest(ticks), piece: longest(pieces) },
  };
}

/** What is held after a sector has come and gone `count` times. */
async function rounds(page, count) {
  const held = await page.evaluate(streamSector, count);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return { ...held, jsHeapBytes: usedSize };
}

async function serveSlowly(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.slice(1) || "index.html";
    const bytes = await readFile(join(folder, path)).catch(() => undefined);
    const headers = {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      ...ISOLATION,
    };
    const answer = () => response.writeHead(bytes ? 200 : 404, headers).end(bytes);
    setTimeout(answer, path.startsWith("data/piece-") ? LATENCY_MS : 0);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, stop };
}

// What follows runs in the page.

/** Warms the page as its loading screen would, and gives it `frame()`, which times one as a game has it. */
async function prepare(isHollow) {
  const { trefoil, graphicsWatch } = window;
  await trefoil.ready;
  if (!crossOriginIsolated) throw new Error("the page's clock is too coarse to time a frame");
  graphicsWatch.hollow = isHollow;
  await trefoil.game.warm();
  // Or each tick would take the actions back from the idle keyboard.
  trefoil.game.hearsDevices = false;
  window.frame = async () => {
    await trefoil.game.loading;
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    trefoil.frame(1 / 60);
    return performance.now() - start;
  };
  for (let frame = 0; frame < 60; frame++) await window.frame();
}

async function runThrough(count) {
  const { game } = window.trefoil;
  const [frames, ticks, pieces] = [[], [], []];
  const timed = (object, method, times) => {
    object[method] = (...given) => {
      const start = performance.now();
      const result = Object.getPrototypeOf(object)[method].apply(object, given);
      times.push(performance.now() - start);
      return result;
    };
  };
  timed(game, "step", ticks);
  timed(game.engine, "addPiece", pieces);
  performance.mark("run");
  let waits = 0;
  game.engine.setAction("move", 1, 0);
  while (frames.length < count) {
    frames.push(await window.frame());
    if (game.loading) waits++;
  }
  game.engine.setAction("move", 0, 0);
  delete game.step;
  delete game.engine.addPiece;
  performance.mark("rest");
  // Handing the times back is a long task, and not the engine's.
  await new Promise((resolve) => setTimeout(resolve));
  return { frames, ticks, pieces, waits };
}

function playersX() {
  const player = window.trefoil.game.entities().find(({ id }) => id === "player");
  return player.components.Transform.position[0];
}

/** The town's script loads a sector in front of the player on "jump", unloads it, and prints "round". */
async function streamSector(count) {
  const { game } = window.trefoil;
  const { log } = console;
  let done = 0;
  console.log = (_, line) => {
    if (line === "round") done++;
  };
  for (let round = 0; round < count; round++) {
    game.engine.setAction("jump", 1, 0);
    await window.frame();
    game.engine.setAction("jump", 0, 0);
    for (let frames = 0; done <= round; frames++) {
      if (frames > 600) throw new Error("the sector does not come and go");
      await window.frame();
    }
  }
  console.log = log;
  const { buffers, textures, renderTargets, shaders, bytes } = game.presenter.counts();
  const gpuResources = buffers + textures + renderTargets + shaders;
  return { gpuResources, gpuBytes: bytes, wasmBytes: game.memory.buffer.byteLength };
}
