// Measures one scene in every variant: a page each in one Chromium, taking turns round by round.

import { join } from "node:path";
import { Picture } from "../tests/browser/picture.mjs";
import { launch, openProbed, WARM_UP } from "./pages.mjs";
import { writeProject } from "./projects.mjs";
import { quantile } from "./report.mjs";
import { makeScene } from "./scenes.mjs";
import { servePages, serveProject } from "./servers.mjs";

/** The first is the picture that the others are compared with. */
const VARIANTS = [
  ["three", "idiomatic", "WebGLRenderer", "webgl2"],
  ["three", "idiomatic", "WebGPURenderer", "webgpu"],
  ["three", "tuned", "WebGLRenderer", "webgl2"],
  ["three", "tuned", "WebGPURenderer", "webgl2"],
  ["three", "tuned", "WebGPURenderer", "webgpu"],
  ["trefoil", "idiomatic", "WebGPURenderer", "webgl2"],
  ["trefoil", "idiomatic", "WebGPURenderer", "webgpu"],
  ["trefoil", "idiomatic", "WebGPURenderer", "webgpu", true],
].map(([engine, variant, renderer, backend, recording = false]) => {
  return { engine, variant, renderer, backend, recording };
});

/** A picture that differs from the first by more than this, in levels of 255, is of something else. */
const MAX_PICTURE_DIFFERENCE = 10;

function nameOf(scene, { engine, variant, renderer, backend, recording }) {
  return [scene, engine, variant, renderer, backend, ...(recording ? ["recording"] : [])].join("-");
}

const TICKS_BETWEEN_ROUNDS = 120;

const PEERS = {
  "/WebGLRenderer": ["page.mjs", "three"],
  "/WebGPURenderer": ["page.mjs", "three/webgpu"],
};

/** Gives one row of bench.json a variant, and leaves a screenshot of each in `out`. */
export async function measureDrawing(scene, { binary, out, rounds, gpu, rasterise }) {
  const dir = join(out, scene);
  writeProject(dir, makeScene(scene));
  const { browser, viewport, framesPerRound } = await launch(gpu);
  const servers = {};
  try {
    servers.three = await servePages(PEERS);
    servers.trefoil = await serveProject(binary, dir);
    const runs = [];
    for (const variant of VARIANTS) {
      console.error(`Warming up ${nameOf(scene, variant)}`);
      const page = await browser.newPage({ viewport });
      runs.push(await open(page, servers[variant.engine].url, scene, variant, out));
    }
    for (let round = 0; round < rounds; round++) {
      console.error(`${scene}: round ${round + 1} of ${rounds}`);
      const fromTick = WARM_UP.frames + round * TICKS_BETWEEN_ROUNDS;
      const settings = { fromTick, frames: framesPerRound, rasterise: gpu || rasterise };
      for (const run of runs) {
        const samples = await run.page.evaluate((given) => window.probe.round(given), settings);
        run.samples.push(...samples);
      }
    }
    return await summarise(scene, runs);
  } finally {
    await browser.close();
    for (const server of Object.values(servers)) server.stop();
  }
}

/** Loads a variant, takes its picture and warms it up. */
async function open(page, serverUrl, scene, variant, out) {
  const { engine, renderer, backend, recording } = variant;
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const path =
    engine === "trefoil"
      ? `?manual&record=${recording ? "on" : "off"}&backend=${backend}`
      : `${renderer}?${new URLSearchParams({ scene, ...variant })}`;
  const found = await openProbed(page, serverUrl + path);
  if (found.backend !== backend) throw new Error(`asked for ${backend}, but ${found.backend} ran`);
  const name = nameOf(scene, variant);
  const picture = new Picture(await page.screenshot({ path: join(out, `${name}.png`) }));
  await page.evaluate((given) => window.probe.warmUp(given), WARM_UP);
  return { name, page, errors, variant, gpu: found.gpu, picture, samples: [] };
}

async function summarise(scene, runs) {
  const rows = [];
  for (const { name, page, errors, variant, gpu, picture, samples } of runs) {
    const problems = await page.evaluate(() => window.trefoil?.problems() ?? []);
    errors.push(...problems.map((problem) => JSON.stringify(problem)));
    const pictureDifference = picture.difference(runs[0].picture);
    if (pictureDifference > MAX_PICTURE_DIFFERENCE) errors.push("it draws another picture");
    if (errors.length > 0) throw new Error(`${name} failed:\n${errors.join("\n")}`);
    const all = (figure) => samples.map((sample) => sample[figure]);
    rows.push({
      scene,
      ...variant,
      medianMs: quantile(all("milliseconds"), 0.5),
      p95Ms: quantile(all("milliseconds"), 0.95),
      draws: Math.round(quantile(all("draws"), 0.5)),
      triangles: Math.round(quantile(all("triangles"), 0.5)),
      gpu,
      pictureDifference,
    });
  }
  return rows;
}
