// The open levels and prefabs, and how they follow the project. Each step waits for those before
// it, so that a file which is being read cannot miss a change.

import { notify, problemsOf, report } from "../api/messages.js";
import { preference } from "../api/preferences.js";
import { selection } from "../api/selection.js";
import { project } from "../project/index.js";
import type { Change, Restock, Stock, Touch } from "../project/types.js";
import { engine, present, startup, state } from "./parts.js";
import { assets, sync, unreadable } from "./sync.js";

/** For each open file that has been read, the version that the engine has. */
const hashes = new Map<string, string>();
/** What was selected in the open files that are not shown. */
const selections = new Map<string, readonly string[]>();

/** The stock that the engine has, as JSON. */
let stocked = "";

/** Nothing is done in turn until the stage has started, and never if it cannot. */
let queue: Promise<unknown> = new Promise((begin) => startup.promise.then(begin, () => {}));

export function inTurn<Result>(job: () => Result | Promise<Result>): Promise<Result> {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

export function isScene(path: string): boolean {
  return path.endsWith(".level.json") || path.endsWith(".prefab.json");
}

/** Opens the files that were open when the page was last left, and follows the project from now on. */
export function reopen(): Promise<void> {
  const { key, files, startLevel, firstLevel } = project.state.getState();
  const kept = preference<{ open: unknown; shown?: string }>(`stage.${key}`, { open: [] });
  const { open: before, shown: last } = kept.getState();
  const paths = (Array.isArray(before) ? before : []).filter((path) => files.includes(path));
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const named = new URLSearchParams(location.search).get("level");
  const wishes = [named, visit?.type === "reload" ? last : firstLevel, last, paths[0], startLevel];
  const first = wishes.find((path) => path && isScene(path) && files.includes(path));
  state.setState({ open: paths });
  state.subscribe(({ open, shown }, old) => {
    if (open !== old.open || shown !== old.shown) kept.setState({ open, shown });
  });

  const later = (job: () => unknown) => void inTurn(job).catch(report);
  project.onChange((change) => later(() => follow(change)));
  project.onRestock((what) => later(() => renew(what)));
  project.onResync(() => later(resync));
  project.state.subscribe((now, old) => now.files !== old.files && assets.renew([]));
  // Both are asked for now, while the renderer may still be starting.
  const [stock, text] = [project.stock({ levels: false }), first && project.read(first)];
  void Promise.allSettled([stock, text]);
  later(async () => takeStock(await stock));
  if (!first || !text) return inTurn(() => sync());
  later(() => read(first, text));
  return open(first);
}

export async function open(path: string): Promise<void> {
  if (!isScene(path)) throw new Error(`${path} is neither a level nor a prefab.`);
  const shown = await inTurn(() => show(path));
  await shown?.ready;
}

export function close(path: string): void {
  inTurn(async () => {
    if (path !== state.getState().shown || !refusesInPlay()) await forget(path);
  }).catch(report);
}

/** After a game: closes the shown file if it was deleted meanwhile. */
export function review(): void {
  const { shown } = state.getState();
  if (shown && !project.state.getState().files.includes(shown)) close(shown);
}

function refusesInPlay(): boolean {
  if (present.driver) notify("info", "Stop the game first", "The stage shows one thing at a time.");
  return present.driver !== undefined;
}

/** The file takes edits at once, and is `ready` when its assets have come. */
async function show(path: string): Promise<{ ready: Promise<void> } | undefined> {
  const { shown, open } = state.getState();
  if (path === shown || refusesInPlay()) return undefined;
  if (!hashes.has(path)) await read(path);
  if (shown !== undefined) selections.set(shown, selection.get());
  engine().stagePreview("[]");
  engine().stageShow(path);
  selection.set([]);
  const all = open.includes(path) ? open : [...open, path];
  const fetched = sync({ open: all, shown: path, status: "loading" });
  const chosen = JSON.stringify(selections.get(path) ?? []);
  selection.set(JSON.parse(engine().stageExisting(chosen)));
  const finish = () => {
    if (state.getState().shown === path) void sync({ status: "ready" });
  };
  return { ready: fetched.then(finish) };
}

/** With `successor`, that takes its tab. */
async function forget(path: string, successor?: string): Promise<void> {
  const { open, shown } = state.getState();
  const at = open.indexOf(path);
  if (at < 0 || (path === shown && present.driver)) return;
  const isNew = successor !== undefined && !open.includes(successor);
  const rest = isNew ? open.with(at, successor) : open.toSpliced(at, 1);
  const next = successor ?? rest[Math.min(at, rest.length - 1)];
  state.setState({ open: rest });
  if (path === shown && next !== undefined) await show(next);
  for (const table of [hashes, selections, unreadable]) table.delete(path);
  engine().stageClose(path);
  void sync(path === shown && next === undefined ? { shown: undefined } : {});
}

async function read(path: string, file = project.read(path)): Promise<void> {
  try {
    const { text, hash } = await file;
    if (hashes.get(path) === hash) return;
    // The bindings would copy a string one character at a time.
    const faults = engine().stageRead(path, new TextEncoder().encode(text));
    hashes.set(path, hash);
    if (faults === undefined) unreadable.delete(path);
    else unreadable.set(path, JSON.parse(faults));
  } catch (thrown) {
    engine().stageClose(path);
    hashes.set(path, "");
    unreadable.set(path, problemsOf(thrown));
  }
}

async function follow({ files }: Change): Promise<void> {
  const scenes = files.filter(({ path }) => isScene(path));
  // An instance that comes with its prefab would be shown as faulty until the next restock.
  if (scenes.length > 1 && scenes.some(({ path }) => path.endsWith(".prefab.json"))) {
    await restock();
  }
  for (const touch of scenes.filter(({ path }) => state.getState().open.includes(path))) {
    const moved = scenes.find(({ before, after }) => !before && after === touch.before);
    if (!touch.after) await forget(touch.path, moved?.path);
    else if (hashes.has(touch.path) && !patch(touch)) await read(touch.path);
  }
  // Any level may have an instance of a prefab.
  const paths = scenes.map(({ path }) => path);
  assets.renewLevels(paths.some((path) => path.endsWith(".prefab.json")) ? undefined : paths);
  void sync();
}

function patch({ path, before, after = "", delta }: Touch): boolean {
  const known = hashes.get(path);
  const isDone = known === after || (known === before && delta && engine().stageApply(path, delta));
  if (isDone) hashes.set(path, after);
  return Boolean(isDone);
}

/** Only a game needs the `levels` that scripts can load, and no word comes when one is edited. */
export async function restock(levels = false): Promise<void> {
  takeStock(await project.stock({ levels }));
}

function takeStock({ game }: Stock): void {
  if (game !== stocked) engine().stageRestock(game);
  stocked = game;
}

async function renew(what: Restock): Promise<void> {
  if (what.part === "assets") assets.renew(what.paths);
  else if (what.part === "game") await restock();
  else if (what.part === "scripts") {
    stocked = "";
    engine().stageScripts(what.scripts);
  }
  void sync();
}

async function resync(): Promise<void> {
  await restock();
  for (const path of state.getState().open) {
    if (!project.state.getState().files.includes(path)) await forget(path);
    else if (hashes.has(path)) await read(path);
  }
  assets.renew();
  void sync();
}
