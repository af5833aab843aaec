// Takes what has been noted in the engine's stage to its world, and tells the rest of the page.

import type { Problem } from "@trefoil/runtime/internal";
import type { Schema } from "../api/data.js";
import { lines, logProblem, report } from "../api/messages.js";
import { selection } from "../api/selection.js";
import { Assets } from "./assets.js";
import { redraw } from "./drawing.js";
import { engine, present, state } from "./parts.js";
import type { StageState } from "./types.js";

/** `Synced` in crates/replica. */
const [CHANGED, RESHAPED, REPLACED] = [1, 2, 3];

/** For each open file that cannot be read, why. */
export const unreadable = new Map<string, readonly Problem[]>();
export const assets = new Assets(() => void sync());

let schemas = "";

/** `more` changes with the same step. Resolves when the assets that it finds it lacks have come. */
export function sync(more: Partial<StageState> = {}): Promise<void> {
  if (present.driver) {
    state.setState(more);
    return Promise.resolve();
  }
  const synced = engine().stageSync();
  const before = state.getState();
  const { shown, status } = { ...before, ...more };
  const next = { ...more };
  const faults = shown === undefined ? undefined : unreadable.get(shown);
  const problems = faults ?? (JSON.parse(engine().stageProblems()) as Problem[]);
  if (shown === undefined) next.status = "empty";
  else if (faults) next.status = "broken";
  else if (status !== "loading") next.status = "ready";
  if (JSON.stringify(problems) !== JSON.stringify(before.problems)) {
    const known = new Set(before.problems.map((problem) => JSON.stringify(problem)));
    for (const problem of problems) if (!known.has(JSON.stringify(problem))) logProblem(problem);
    // What has been mended is no longer in the console, nor in the status bar's count.
    const mended = new Set(known);
    for (const problem of problems) mended.delete(JSON.stringify(problem));
    lines.setState((all) => all.filter((it) => !mended.has(JSON.stringify(it.problem))), true);
    next.problems = problems;
  }
  if (synced >= REPLACED) {
    Object.assign(next, newSchemas());
    present.game?.presenter.refresh("listed").then(redraw, report);
  }
  if (synced >= RESHAPED) pruneSelection();
  if (synced >= CHANGED) next.revision = before.revision + 1;
  const wanted = engine().stageWanted();
  if (Object.entries(next).some(([key, value]) => before[key as keyof StageState] !== value)) {
    state.setState(next);
  }
  if (synced >= CHANGED) redraw();
  return assets.need(wanted);
}

export function pruneSelection(): void {
  const ids = selection.get();
  if (ids.length > 0) selection.set(JSON.parse(engine().stageExisting(JSON.stringify(ids))));
}

/** The schemas of the engine's world, if they are not those that the page has. */
export function newSchemas(): Partial<StageState> {
  const now = engine().stageSchemas();
  if (now === schemas) return {};
  schemas = now;
  return { schemas: JSON.parse(now) as Schema[] };
}
