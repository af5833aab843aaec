// Measures the editor with real mouse and keys: opening the town, small steps in it, doing nothing,
// and how soon a change from outside shows.

import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { launch } from "./pages.mjs";
import { writeProject } from "./projects.mjs";
import { makeScene } from "./scenes.mjs";
import { serveProject } from "./servers.mjs";

const IDLE_SECONDS = 3;
/** Longer than anything that the page puts off, so that a step is charged with all its work. */
const QUIET_MS = 400;
const FILTERS = ["thing-1", "light", "42", "model thing-9"];

const mark = (round) => `import { defineResource, defineSystem, i32 } from "trefoil";

export const Mark = defineResource("Mark", { round: i32() });

defineSystem({ id: "mark", run({ world }) { world.resource(Mark).round = ${round}; } });
`;

export async function measureEditor(settings) {
  const { browser } = await launch(settings.gpu);
  try {
    const town = await withEditor(browser, settings, "town", measureTown);
    return { ...town, scriptMs: await withEditor(browser, settings, "template", measureScripts) };
  } finally {
    await browser.close();
  }
}

/** Makes the project, serves it, and gives `measure` a page that has not been loaded yet. */
async function withEditor(browser, { binary, out, rounds, gpu, rasterise }, name, measure) {
  const dir = join(out, `editor-${name}`);
  rmSync(dir, { recursive: true, force: true });
  if (name === "town") writeProject(dir, makeScene("town"));
  else execFileSync(binary, ["new", dir]);
  const server = await serveProject(binary, dir, "edit");
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  try {
    page.setDefaultTimeout(300_000);
    await page.addInitScript({ path: fileURLToPath(new URL("probe.js", import.meta.url)) });
    if (!gpu && !rasterise) await page.addInitScript(() => window.probe.makeHollow());
    await page.addInitScript(watchFrames);
    return await measure({ page, url: server.url, dir, binary, rounds });
  } finally {
    await page.close();
    server.stop();
  }
}

/** In the page: `frameWhen(isSo)` gives the time of day at the end of the first frame in which it is. */
function watchFrames() {
  window.frameWhen = (isSo) =>
    new Promise((resolve) => {
      const look = () => {
        if (!isSo(window.editor.stage)) return;
        window.editor.stage.beforeDraw.delete(look);
        queueMicrotask(() => resolve(performance.timeOrigin + performance.now()));
      };
      window.editor.stage.beforeDraw.add(look);
    });
  const isReady = (stage) => stage.state.getState().status === "ready";
  window.opened = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", () => resolve(window.frameWhen(isReady)));
  });
}

const now = () => performance.timeOrigin + performance.now();

async function measureTown({ page, url, dir, binary, rounds }) {
  const open = { wallMs: [], threadMs: [] };
  let threadMs;
  for (let round = 0; round <= rounds; round++) {
    await page.goto("about:blank");
    const started = now();
    await page.goto(url, { waitUntil: "commit" });
    threadMs = await threadClock(page);
    const wallMs = (await page.evaluate(() => window.opened)) - started;
    if (round === 0) open.firstMs = wallMs;
    else open.wallMs.push(wallMs);
    if (round > 0) open.threadMs.push(await threadMs());
  }

  const quiet = async () => {
    await page.evaluate(async () => {
      const { state } = window.editor.project;
      while (state.getState().unanswered > 0) await new Promise((go) => setTimeout(go, 20));
    });
    await sleep(QUIET_MS);
  };
  /** The first is not counted: it compiles the code and the shaders that the rest use. */
  const sample = async (prepare) => {
    const samples = [];
    for (let index = 0; index <= 4 * rounds; index++) {
      const { act, check } = await prepare(index);
      await quiet();
      const before = await threadMs();
      await act();
      await quiet();
      samples.push((await threadMs()) - before);
      if (!(await check())) throw new Error(`step ${index} of ${prepare.name} had no effect`);
    }
    return samples.slice(1);
  };
  const select = async (index) => {
    const id = `thing-${index % 8}`;
    const box = await page.getByRole("treeitem", { name: id, exact: true }).boundingBox();
    return {
      act: () => page.mouse.click(box.x + box.width / 2, box.y + box.height / 2),
      check: () => page.evaluate((id) => window.editor.selection.get()[0] === id, id),
    };
  };
  const edit = async (index) => {
    await page.getByRole("spinbutton", { name: /^position y$/i }).fill(String(index + 1));
    const height = () => {
      const { stage, selection } = window.editor;
      return stage.entity(selection.get()[0]).components.Transform.position[1];
    };
    return {
      act: () => page.keyboard.press("Enter"),
      check: async () => (await page.evaluate(height)) === index + 1,
    };
  };
  const filter = async (index) => {
    const matches = () => page.evaluate(() => window.editor.stage.tree.counts().matches);
    const before = await matches();
    await page.getByRole("searchbox", { name: "Filter entities" }).selectText();
    return {
      act: () => page.keyboard.insertText(FILTERS[index % FILTERS.length]),
      check: async () => (await matches()) !== before,
    };
  };
  const steps = {
    "select an entity": await sample(select),
    "edit a field": await sample(edit),
    "filter the hierarchy": await sample(filter),
  };

  await page.keyboard.press("Escape");
  await quiet();
  const frames = () => page.evaluate(() => window.editor.stage.frames);
  const [framesBefore, msBefore] = [await frames(), await threadMs()];
  await sleep(IDLE_SECONDS * 1000);
  const idle = {
    seconds: IDLE_SECONDS,
    threadMs: (await threadMs()) - msBefore,
    frames: (await frames()) - framesBefore,
  };
  const entities = await page.evaluate(() => window.editor.stage.tree.counts().entities);
  return {
    entities,
    open,
    steps,
    idle,
    agentEditMs: await measureAgent(page, binary, dir, rounds),
  };
}

/** Gives a function that reads how much processor time the page's main thread has used, in ms. */
async function threadClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
}

async function measureAgent(page, command, dir, rounds) {
  const env = { TREFOIL_STATE: process.env.TREFOIL_STATE };
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command, args: ["mcp", dir], env }));
  const watch = (height) => {
    const heightOf = (stage) => stage.entity("thing-100").components.Transform.position[1];
    window.shown = window.frameWhen((stage) => heightOf(stage) === height);
  };
  const move = async (height) => {
    const place = { component: "Transform", field: "position", value: [0, height, 0] };
    const call = { name: "scene_set_property", arguments: { entity: "thing-100", ...place } };
    const { text } = (await client.callTool(call)).content[0];
    if (JSON.parse(text).status !== "done") throw new Error(`the edit gave ${text}`);
  };
  return delays(page, rounds, watch, move).finally(() => client.close());
}

async function measureScripts({ page, url, dir, rounds }) {
  const save = (round) => writeFileSync(join(dir, "scripts", "mark.ts"), mark(round));
  await page.goto(url);
  await page.evaluate(() => window.opened);
  await page.evaluate(() => window.editor.runCommand("play.start"));
  const watch = (round) => {
    window.shown = window.frameWhen((stage) => stage.game.resources().Mark?.round === round);
  };
  return delays(page, rounds, watch, save);
}

/** The times from `change(n)` to the frame that `watch(n)` waits for, but for the first. */
async function delays(page, rounds, watch, change) {
  const samples = [];
  for (let number = 1; number <= 4 * rounds + 1; number++) {
    await page.evaluate(watch, number);
    await sleep(QUIET_MS);
    const started = now();
    await change(number);
    samples.push((await page.evaluate(() => window.shown)) - started);
  }
  return samples.slice(1);
}
