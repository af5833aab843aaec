// The example town along its tour, on both back ends: what a frame costs and allocates, whether
// anything is compiled or uploaded after the warm-up, and whether the picture is the plain one.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { Picture } from "../tests/browser/picture.mjs";
import { launch, openProbed } from "./pages.mjs";
import { printBar, printTable, quantile, whole } from "./report.mjs";
import { serveProject } from "./servers.mjs";
import { profileHeap } from "./tour/heap.mjs";
import { comparePictures, SSIM_BAR } from "./tour/pictures.mjs";
import { lap, makeTown, TICKS_EACH, watchDevice } from "./tour/town.mjs";

const BACKENDS = ["webgpu", "webgl2"];
/** How many frames are sampled before each waypoint in software. A graphics card draws them all. */
const SOFTWARE_FRAMES = 6;
const ALLOCATION_BAR = 1000;

/** `only` may name a back end, and `small` for the town of the tests. */
export async function measureTour({ binary, out, gpu, only = "", pictures = true }) {
  const words = only.split(",");
  const dir = join(out, "tour");
  rmSync(dir, { recursive: true, force: true });
  const town = makeTown(dir, ...(words.includes("small") ? ["--small"] : []));
  const named = BACKENDS.filter((backend) => words.includes(backend));
  const server = await serveProject(binary, dir);
  const { browser, viewport } = await launch(gpu);
  try {
    const rows = [];
    for (const backend of named.length > 0 ? named : BACKENDS) {
      const page = await browser.newPage({ viewport });
      const screenshot = async (name) =>
        new Picture(await page.screenshot({ path: join(out, `tour-${backend}-${name}.png`) }));
      rows.push(await measure(page, server.url, town, { backend, gpu, pictures, screenshot }));
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
    server.stop();
  }
}

async function measure(page, url, town, { backend, gpu, pictures, screenshot }) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const begun = performance.now();
  const say = (step) => {
    console.error(`tour on ${backend}, ${whole((performance.now() - begun) / 1000)} s: ${step}`);
  };
  const found = await openProbed(page, `${url}?manual&record=off&backend=${backend}`);
  if (found.backend !== backend) throw new Error(`asked for ${backend}, but ${found.backend} ran`);
  await page.evaluate(() => {
    window.probe.makeHollow();
    return window.trefoil.warm();
  });

  const pace = { frames: gpu ? TICKS_EACH - 1 : SOFTWARE_FRAMES, rasterise: gpu };
  const readMade = await watchDevice(page);
  say("a first lap, which also gives the compilers time to optimise");
  await lap(page, town, pace);
  say("timing");
  const legs = await lap(page, town, pace);
  say("allocations");
  const heap = await profileHeap(page, () => lap(page, town, pace));
  const made = await readMade();
  say("pictures");
  const { rows } = pictures ? await comparePictures(page, town, town.stops, screenshot) : {};
  say("done");

  const problems = await page.evaluate(() => window.trefoil.problems());
  errors.push(...problems.map((problem) => JSON.stringify(problem)));
  if (errors.length > 0) throw new Error(`the tour failed on ${backend}:\n${errors.join("\n")}`);
  const aFrame = ([name, bytes]) => [name, Math.round(bytes / legs.length / (pace.frames + 1))];
  return {
    backend,
    gpu: found.gpu,
    props: town.props.length,
    ...costOf(legs),
    stops: legs
      .filter((leg) => leg.isStop)
      .map((leg, index) => ({ stop: leg.name, ...costOf([leg]), ...rows?.[index] })),
    made,
    bytes: Object.fromEntries(Object.entries(heap.owners).map(aFrame)),
    allocators: Object.fromEntries(heap.functions.slice(0, 12).map(aFrame)),
  };
}

function costOf(legs) {
  const all = (figure) => legs.flatMap(({ samples }) => samples.map((sample) => sample[figure]));
  return {
    medianMs: quantile(all("milliseconds"), 0.5),
    p95Ms: quantile(all("milliseconds"), 0.95),
    draws: Math.round(quantile(all("draws"), 0.5)),
    triangles: Math.round(quantile(all("triangles"), 0.5)),
  };
}

/** Prints each back end's figures, and how they stand against their bars. */
export function printTour(rows) {
  for (const row of rows) {
    const { backend, gpu, props, stops, made, bytes, allocators } = row;
    console.log(`\ntour of ${whole(props)} props, main-thread ms a frame on ${backend}, ${gpu}`);
    const cost = (it) => [it.medianMs.toFixed(2), whole(it.draws), whole(it.triangles)];
    printTable([
      ["", "median", "draws", "triangles", "SSIM unculled", "SSIM meshes"],
      ...stops.map((it) => [
        it.stop,
        ...cost(it),
        ...[it.unculled, it.meshes].map((ssim) => ssim?.toFixed(4) ?? ""),
      ]),
      ["The whole way", ...cost(row), "", ""],
    ]);
    console.log(`The 95th percentile is ${row.p95Ms.toFixed(2)} ms`);
    const least = Math.min(...stops.flatMap((it) => [it.unculled, it.meshes]));
    if (Number.isNaN(least)) console.log("No pictures were compared");
    else printBar(least >= SSIM_BAR, `the least SSIM is ${least.toFixed(4)}`, SSIM_BAR);
    printBar(made.pipelines === 0, `${made.pipelines} pipelines compiled after the warm-up`, "0");
    printBar(made.textures === 0, `${made.textures} textures made or uploaded`, "0");
    const own = `${whole(bytes.trefoil)} bytes a frame allocated by Trefoil's JavaScript`;
    printBar(bytes.trefoil < ALLOCATION_BAR, own, whole(ALLOCATION_BAR));
    console.log(
      `Three.js allocates ${whole(bytes.three)}, and the town's scripts ${whole(bytes.scripts)}`,
    );
    printTable(Object.entries(allocators).map(([name, bytes]) => [name, whole(bytes)]));
  }
}
