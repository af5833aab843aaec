// Measures one scene in every variant: a page each in one Chromium, taking turns round by round.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { findChromium } from "../tests/browser/chromium.mjs";
import { Picture } from "../tests/browser/picture.mjs";
import { writeProject } from "./projects.mjs";
import { quantile } from "./report.mjs";
import { makeScene } from "./scenes.mjs";
import { ISOLATION, servePeers, serveProject } from "./servers.mjs";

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

const SOFTWARE = {
  viewport: { width: 320, height: 180 },
  framesPerRound: 10,
  flags: [
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
    "--enable-features=Vulkan",
  ],
};
const HARDWARE = {
  viewport: { width: 1280, height: 720 },
  framesPerRound: 100,
  flags: ["--enable-gpu", "--ignore-gpu-blocklist"],
};
const FLAGS = ["--enable-unsafe-webgpu", "--disable-quic", "--disable-background-networking"];

/** The warm-up ends at whichever comes first. */
const WARM_UP = { frames: 600, milliseconds: 3000 };
const TICKS_BETWEEN_ROUNDS = 120;
/** Compiling shaders in software is slow. */
const PATIENCE_MS = 300_000;

/** Gives one row of bench.json a variant, and leaves a screenshot of each in `out`. */
export async function measureDrawing(scene, { binary, out, rounds, gpu, rasterise }) {
  const setup = gpu ? HARDWARE : SOFTWARE;
  const dir = join(out, scene);
  writeProject(dir, makeScene(scene));
  const args = [...FLAGS, ...setup.flags];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const servers = {};
  try {
    servers.three = await servePeers();
    servers.trefoil = await serveProject(binary, dir);
    const runs = [];
    for (const variant of VARIANTS) {
      console.error(`Warming up ${nameOf(scene, variant)}`);
      const page = await browser.newPage({ viewport: setup.viewport });
      runs.push(await open(page, servers[variant.engine].url, scene, variant, out));
    }
    for (let round = 0; round < rounds; round++) {
      console.error(`${scene}: round ${round + 1} of ${rounds}`);
      const fromTick = WARM_UP.frames + round * TICKS_BETWEEN_ROUNDS;
      const settings = { fromTick, frames: setup.framesPerRound, rasterise: gpu || rasterise };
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
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript({ path: fileURLToPath(new URL("probe.js", import.meta.url)) });
  if (engine === "trefoil") {
    const isPage = ({ pathname }) => pathname === "/";
    await page.route(isPage, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), ...ISOLATION } });
    });
    await page.goto(`${serverUrl}?manual&record=${recording ? "on" : "off"}&backend=${backend}`);
  } else {
    await page.goto(`${serverUrl}${renderer}?${new URLSearchParams({ scene, ...variant })}`);
  }
  await page.waitForFunction(() => window.trefoil ?? window.peer, null, { polling: 50 });
  const found = await page.evaluate(() => window.probe.start());
  if (found.backend !== backend) throw new Error(`asked for ${backend}, but ${found.backend} ran`);
  if (!found.preciseClock) throw new Error("the page's clock is too coarse to time a frame");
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
