// Measures how Trefoil's costs grow with a level: `town` beside ten times the town, from one camera.

import { join } from "node:path";
import { launch } from "./pages.mjs";
import { printProfile, profileFrames } from "./profile.mjs";
import { writeProject } from "./projects.mjs";
import { printBar, printTable, whole } from "./report.mjs";
import { printErrors, Run } from "./run.mjs";
import { makeScene } from "./scenes.mjs";
import { schedule } from "./schedule.mjs";
import { serveProject } from "./servers.mjs";
import { choose, TREFOIL } from "./variants.mjs";

const SCENES = ["town", "town-tenfold"];
const MAX_FRAME_GROWTH = 1.5;

/** Gives a row for each of the two levels on each back end. */
export async function measureScale(settings) {
  const { binary, out, rounds, gpu, rasterise, only, profile } = settings;
  const variants = choose(TREFOIL, only);
  const chromium = await launch(gpu);
  const pace = { ...chromium, rasterise: gpu || rasterise };
  const [servers, levels] = [[], []];
  try {
    for (const scene of SCENES) {
      const data = makeScene(scene);
      writeProject(join(out, scene), data);
      servers.push(await serveProject(binary, join(out, scene)));
      for (const variant of variants) {
        const [run, plan] = [new Run(scene, variant), schedule(data, variant, pace)];
        console.error(`Warming up ${run.name}`);
        await run.open(chromium, servers.at(-1).url, settings);
        await run.warmUp(plan.warmUp);
        levels.push({ run, plan, things: data.things.length });
      }
    }
    for (let round = 0; round < rounds; round++) {
      console.error(`scale: round ${round + 1} of ${rounds}`);
      for (const { run, plan } of levels) await run.round(plan.round(round));
    }
    const [rows, profiles] = [[], []];
    for (const { run, plan, things } of levels) {
      const row = await run.row(levels[0].run);
      rows.push({ ...row, things, loadMs: run.loadMs, ...(await memoryOf(run.page)) });
      if (profile) profiles.push(await profileFrames(run, plan.round(rounds), out));
    }
    for (const taken of profiles) printProfile(taken);
    return rows;
  } finally {
    await chromium.browser.close();
    for (const server of servers) server.stop();
  }
}

/** The wasm's memory, which never shrinks, and what JavaScript keeps: objects and array buffers. */
async function memoryOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  const wasmBytes = await page.evaluate(() => window.trefoil.game.memory.buffer.byteLength);
  return { wasmBytes, heapBytes: usedSize + backingStorageSize };
}

/** Prints both levels' figures, and their growth beside that of the content. */
export function printScale(rows) {
  console.log(`\nscale, on ${rows[0].gpu}`);
  printTable([
    ["", "", "", "props", "ms a frame", "p95", "triangles", "load ms", "wasm MB", "heap MB"],
    ...rows.map((row) => [
      row.scene,
      row.backend,
      "",
      whole(row.things),
      row.medianMs.toFixed(2),
      row.p95Ms.toFixed(2),
      ...[row.triangles, row.loadMs, row.wasmBytes / 1e6, row.heapBytes / 1e6].map(whole),
    ]),
  ]);
  printErrors(rows);
  for (const small of rows.filter(({ scene }) => scene === SCENES[0])) {
    const large = rows.find((row) => row !== small && row.backend === small.backend);
    const content = large.things / small.things;
    const bar = (what, figureOf, most) => {
      const growth = figureOf(large) / figureOf(small);
      printBar(growth <= most, `${growth.toFixed(2)}× the ${what}`, `${most}×`);
    };
    console.log(`Trefoil on ${small.backend}, with ${content}× the props`);
    bar("frame time", (row) => row.medianMs, MAX_FRAME_GROWTH);
    bar("load time", (row) => row.loadMs, content);
    bar("memory", (row) => row.wasmBytes + row.heapBytes, content);
  }
}
