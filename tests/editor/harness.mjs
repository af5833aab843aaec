// What the editor's tests share: the real `trefoil edit`, and its page in the shared Chromium.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { newPage, serve } from "../browser/harness.mjs";

export {
  corpus,
  level,
  makeProject,
  Picture,
  project,
  root,
  trefoil,
  writeFiles,
} from "../browser/harness.mjs";

export const LEVEL = "scenes/main.level.json";

/** Starts `trefoil edit`. It gives `{ url, port, stop, kill }`; `kill` is `kill -9`. */
export function serveEditor(dir, { port, flags } = {}) {
  return serve(dir, { command: "edit", port, flags });
}

/**
 * Serves `dir` and opens the editor, once its first level has loaded. The page and the server close
 * when the test `t` ends. Give the `server` of another page for a second tab. `errors` gathers
 * uncaught exceptions and `console.error` lines.
 */
export async function openEditor(t, dir, options = {}) {
  const { width = 1280, height = 720, backend = "webgl2", manual = true } = options;
  const { page, errors, screenshot } = await newPage({ width, height });
  t.after(() => page.close());
  const server = options.server ?? (await serveEditor(dir, options));
  if (!options.server) t.after(server.stop);
  const crashed = new Promise((_, reject) => page.once("pageerror", reject));
  crashed.catch(() => {});
  await page.addInitScript(keepNotices);
  await page.goto(`${server.url}?backend=${backend}${manual ? "&manual" : ""}`);
  try {
    await Promise.race([loaded(page), crashed]);
  } catch (cause) {
    throw new Error(["the editor did not start", cause.message, ...errors].join("\n"), { cause });
  }
  return { page, errors, url: server.url, screenshot, server, dir };
}

/**
 * One editor for all the tests of a file. Call it at the top level: the object that it returns has
 * the members of `openEditor`'s from the first test on.
 */
export function sharedEditor(dir, options) {
  const [editor, endings] = [{ dir }, []];
  const life = { after: (ending) => endings.push(ending) };
  before(async () => Object.assign(editor, await openEditor(life, dir, options)));
  after(async () => {
    for (const ending of endings) await ending();
  });
  return editor;
}

/** Waits until `isSo(argument)` is true in the page. It looks by a timer, and so needs no frames. */
export function until(page, isSo, argument) {
  return page.waitForFunction(isSo, argument, { polling: 20 });
}

/** Waits until the stage has its level and the window is laid out, as after `page.reload()`. */
export async function loaded(page) {
  await until(page, () => {
    const status = window.editor?.stage.state.getState().status ?? "loading";
    return status !== "loading" && document.querySelector("[data-panel]") !== null;
  });
  await page.evaluate(async () => {
    await Promise.allSettled([...document.fonts].map((font) => font.load()));
    await new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
  });
}

/** In the page: notices go by themselves, so each is kept for `told`. */
function keepNotices() {
  window.notices = [];
  const keep = () => {
    for (const card of document.querySelectorAll(".shell-notices > *")) {
      if (!window.notices.includes(card)) window.notices.push(card);
    }
  };
  new MutationObserver(keep).observe(document, { childList: true, subtree: true });
}

/** Waits until a notice with these words has been shown, however long ago. */
export function told(page, words) {
  const hasShown = (words) => window.notices.some((card) => card.textContent.includes(words));
  return until(page, hasShown, words);
}

/** Waits until the page has no unanswered call, so that its edits are in the files. */
export function settled(page) {
  return until(page, () => window.editor.project.state.getState().unanswered === 0);
}

export function readText(dir, path = LEVEL) {
  return readFileSync(join(dir, path), "utf8");
}

/** The document of a level or a prefab, as its file has it. */
export function readLevel(dir, path = LEVEL) {
  return JSON.parse(readText(dir, path));
}

/** Its entities, by id. */
export function entities(dir, path = LEVEL) {
  return Object.fromEntries(readLevel(dir, path).entities.map((entity) => [entity.id, entity]));
}
