// Opens measured pages, each with the probe in it.

import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { findChromium } from "../tests/browser/chromium.mjs";
import { ISOLATION } from "./servers.mjs";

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

/** One script, since the order of several is not defined. */
const PROBE = ["counting.js", "probe.js"]
  .map((name) => readFileSync(new URL(name, import.meta.url), "utf8"))
  .join("\n");

/** The warm-up ends at whichever comes first. */
export const WARM_UP = { frames: 600, milliseconds: 3000 };
/** Compiling shaders in software is slow. */
const PATIENCE_MS = 300_000;

/** Starts a Chromium that draws on the graphics card, or else small and in software. */
export async function launch(gpu) {
  const { flags, ...setup } = gpu ? HARDWARE : SOFTWARE;
  const args = [...FLAGS, ...flags];
  return { browser: await chromium.launch({ executablePath: findChromium(), args }), ...setup };
}

/**
 * Loads Trefoil or a peer and draws its first frame. Gives its back end, its adapter's name, and how
 * long it took to load.
 */
export async function openProbed(page, url, isHollow = false) {
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript(PROBE);
  const isTrefoilPage = ({ pathname }) => pathname === "/";
  await page.route(isTrefoilPage, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), ...ISOLATION } });
  });
  await page.goto(url);
  await page.waitForFunction(() => window.trefoil ?? window.peer, null, { polling: 50 });
  const found = await page.evaluate((given) => window.probe.start(given), isHollow);
  if (!found.preciseClock) throw new Error("the page's clock is too coarse to time a frame");
  return found;
}
