// What the browser tests share: temporary projects, the real binary, and a Chromium that needs no
// GPU. Pages open with `?manual`, so a test drives every frame and none depends on the clock.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { findChromium } from "./chromium.mjs";
import { Picture } from "./picture.mjs";

export { Picture };

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const BACKENDS = ["webgpu", "webgl2"];

/** The folder of real models, if there is one. Tests that need it are skipped without it. */
export const corpus = process.env.TREFOIL_CORPUS ? resolve(process.env.TREFOIL_CORPUS) : undefined;

const FLAGS = [
  // Real WebGPU and WebGL2 on SwiftShader. Without `--use-vulkan`, every picture is blank.
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
  // The page around the canvas is painted faster by the processor than by a simulated card.
  "--disable-gpu-rasterization",
  // Nothing here needs the network.
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Compiling shaders in software, on a busy machine, is slow. */
const PATIENCE_MS = 180_000;

// `cargo xtask test` names the binary that it built. A test run by hand serves target/web from
// disk, so that it sees a new bundle without the binary being linked again.
const program = process.platform === "win32" ? "trefoil.exe" : "trefoil";
export const binary = process.env.TREFOIL_BIN ?? join(root, "target", "debug", program);
const folders = [];
export const env = {
  ...(!process.env.TREFOIL_BIN && { TREFOIL_BUNDLE: join(root, "target", "web") }),
  ...process.env,
  TREFOIL_STATE: makeProject(),
};

const servers = new Set();
let sharedBrowser;

after(async () => (await sharedBrowser)?.close());
process.on("exit", () => {
  for (const server of servers) server.kill();
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** Writes files, by relative path, into `dir`. A value is text, bytes, or an object for JSON. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(dir, name);
    const raw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, raw ? content : JSON.stringify(content, null, 2));
  }
}

/** A temporary folder holding `files`, removed when the process ends. */
export function makeProject(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "trefoil tést "));
  folders.push(dir);
  writeFiles(dir, files);
  return dir;
}

/** A level document. */
export function level(entities) {
  return { kind: "Level", version: 1, id: "main", name: "Main", entities };
}

/** A temporary project with one level, and any other `files`. */
export function project(entities, files = {}) {
  const startLevel = "scenes/main.level.json";
  return makeProject({
    "project.json": { kind: "Project", version: 1, name: "test", startLevel },
    [startLevel]: level(entities),
    ...files,
  });
}

/** Runs the binary to its end. With `--json` among `args`, `json` is what it printed. */
export function trefoil(args, { cwd, vars } = {}) {
  const options = { cwd, env: { ...env, ...vars }, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { status, stdout, stderr, error } = spawnSync(binary, args, options);
  if (error) throw error;
  const json = args.includes("--json") && stdout ? JSON.parse(stdout) : undefined;
  return { status, stdout, stderr, json };
}

/** Starts `trefoil play`, or another `command` that serves, on a free port unless told which. */
export async function serve(dir, { command = "play", port = 0, flags = [] } = {}) {
  const args = [command, dir, "--port", `${port}`, "--no-open", ...flags];
  const server = spawn(binary, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  servers.add(server);
  let complaints = "";
  server.stderr.setEncoding("utf8").on("data", (text) => {
    complaints += text;
  });
  const closed = once(server, "close");
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), closed]);
  if (typeof url !== "string") throw new Error(`trefoil ${command} did not start:\n${complaints}`);
  const end = async (signal) => {
    server.kill(signal);
    await closed;
    servers.delete(server);
  };
  return { url, port: Number(new URL(url).port), stop: () => end(), kill: () => end("SIGKILL") };
}

/** Starts a Chromium that the caller must close. */
export function launch() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("no Chromium; `cargo xtask test` finds or installs one");
  return chromium.launch({ executablePath, args: FLAGS });
}

/** An empty page of the one Chromium that a file's tests share. The caller closes it. */
export async function newPage(viewport, options = {}) {
  sharedBrowser ??= launch();
  const page = await (await sharedBrowser).newPage({ viewport, ...options });
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  /** Takes a picture of the page, and keeps it as target/screenshots/NAME.png. */
  const screenshot = async (name) => {
    const path = name && join(root, "target", "screenshots", `${name}.png`);
    return new Picture(await page.screenshot({ path }));
  };
  return { page, errors, screenshot };
}

/**
 * Serves `dir` and opens it; the page and the server close when the test `t` ends. `errors` gathers
 * uncaught exceptions and `console.error` lines. Pass `ready: false` for a game that cannot start.
 */
export async function openGame(t, dir, options = {}) {
  const {
    backend = "webgl2",
    seed,
    width = 480,
    height = 270,
    ready = true,
    record = true,
  } = options;
  const { page, errors, screenshot } = await newPage({ width, height });
  t.after(() => page.close());
  const { url, stop } = await serve(dir);
  t.after(stop);

  const settings = { backend, seed: seed ?? 0, record: record ? "on" : "off" };
  await page.goto(`${url}?manual&${new URLSearchParams(settings)}`);
  if (ready) {
    try {
      await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
      await page.evaluate(() => window.trefoil.ready);
    } catch (cause) {
      throw new Error(["the game did not start", cause.message, ...errors].join("\n"), { cause });
    }
  }
  return { page, errors, url, screenshot };
}

/** While the scene is hidden, frames are composed as usual, and cost the software renderer little. */
export function showScene(page, visible) {
  return page.evaluate((visible) => {
    window.trefoil.presenter.scene.visible = visible;
  }, visible);
}

/** Saves `trefoil.recording()` or `trefoil.snapshot()` in the project's folder. */
export async function keep(page, dir, what) {
  const base64 = await page.evaluate((what) => window.trefoil[what]().toBase64(), what);
  writeFiles(dir, { [what]: Buffer.from(base64, "base64") });
  return join(dir, what);
}
