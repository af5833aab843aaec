// Measures one scene in every variant: a page each in one Chromium, taking turns round by round.

import { join } from "node:path";
import { checkHashes, checkHeaps } from "./heap.mjs";
import { installPeers } from "./packages.mjs";
import { launch } from "./pages.mjs";
import { profileFrames } from "./profile.mjs";
import { writeProject } from "./projects.mjs";
import { Run } from "./run.mjs";
import { makeScene } from "./scenes.mjs";
import { schedule } from "./schedule.mjs";
import { servePages, serveProject } from "./servers.mjs";
import { choose, variantsOf } from "./variants.mjs";

const PEER_PAGES = {
  WebGLRenderer: ["three/page.mjs", "three"],
  WebGPURenderer: ["three/page.mjs", "three/webgpu"],
  playcanvas: ["playcanvas/page.mjs"],
  babylon: ["babylon/page.mjs"],
};

/** Gives a row of bench.json for each variant, and leaves a screenshot of each in `out`. */
export async function measureDrawing(scene, settings) {
  const { binary, out, rounds, gpu, only } = settings;
  const data = makeScene(scene);
  const runs = choose(variantsOf(scene), only).map((variant) => new Run(scene, variant));
  const chromium = await launch(gpu);
  const pace = { ...chromium, rasterise: gpu || settings.rasterise };
  const planOf = (run) => schedule(data, run.variant, pace);
  const servers = new Map();
  try {
    for (const run of runs) {
      const source = sourceOf(scene, run.variant);
      if (!servers.has(source)) servers.set(source, await serve(source, run, data, settings));
    }
    await twoAtATime(runs, (run) => {
      console.error(`Loading ${run.name}`);
      return run.open(chromium, servers.get(sourceOf(scene, run.variant)).url, settings);
    });
    console.error(`${scene}: warming up`);
    await twoAtATime(runs, (run) => run.warmUp(planOf(run).warmUp));
    if (data.floor) await checkHeaps(runs);
    for (let round = 0; round < rounds; round++) {
      console.error(`${scene}: round ${round + 1} of ${rounds}`);
      for (const run of runs) await run.round(planOf(run).round(round));
    }
    if (data.floor) await checkHeaps(runs);

    const rows = [];
    for (const run of runs) rows.push(await run.row(runs[0]));
    const own = runs.filter(({ variant }) => variant.engine === "trefoil");
    const hashes = data.floor ? await checkHashes(own, binary, join(out, scene)) : [];
    const profiles = [];
    for (const run of settings.profile ? own : []) {
      profiles.push(await profileFrames(run, planOf(run).round(rounds), out));
    }
    return { rows, hashes, profiles };
  } finally {
    await chromium.browser.close();
    for (const server of servers.values()) server.stop();
  }
}

/** For work that is not timed, much of which has only one thread. */
async function twoAtATime(runs, work) {
  const waiting = [...runs];
  const worker = async () => {
    while (waiting.length > 0) await work(waiting.shift());
  };
  await Promise.all([worker(), worker()]);
}

/** The name of a peer's page, or of the folder of Trefoil's project. */
function sourceOf(scene, { engine, renderer, technique }) {
  if (engine !== "trefoil") return renderer ?? engine;
  return technique ? `${scene}-${technique}` : scene;
}

function serve(source, { variant }, data, { binary, out }) {
  if (variant.engine === "trefoil") {
    writeProject(join(out, source), data, variant.technique);
    return serveProject(binary, join(out, source));
  }
  installPeers();
  return servePages({ [`/${source}`]: PEER_PAGES[source] });
}
