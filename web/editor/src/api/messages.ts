// What the editor has to say: lines for the console, and notices that show for a moment.

import { type Problem, toProblem } from "@trefoil/runtime/internal";
import { createStore } from "zustand";

export interface Line {
  number: number;
  level: "info" | "warning" | "error";
  source: "game" | "editor";
  text: string;
  /** It gives the code, the remedy and the place. */
  problem?: Problem;
  /** Where a script printed it. */
  place?: { file: string; line: number };
  /** How many times in a row it was said. */
  count: number;
}

export interface Notice {
  number: number;
  level: "info" | "success" | "warning" | "error";
  text: string;
  detail?: string;
}

/** A call that the workspace or the engine has turned down. Nothing has changed. */
export class Refused extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.cause).join(" "));
  }
}

/** Older lines are forgotten. */
const MAX_LINES = 5000;
const MAX_NOTICES = 4;
let said = 0;

export const lines = createStore<readonly Line[]>(() => []);
export const notices = createStore<readonly Notice[]>(() => []);

type NewLine = Omit<Line, "number" | "count">;

/** Adds a line to the console. */
export function log(line: NewLine): void {
  logAll([line]);
}

/** Adds many lines for the price of one. */
export function logAll(more: readonly NewLine[]): void {
  if (more.length === 0) return;
  const all = [...lines.getState()];
  for (const line of more) {
    const last = all.at(-1);
    if (last && isRepeat(last, line)) all[all.length - 1] = { ...last, count: last.count + 1 };
    else all.push({ ...line, number: ++said, count: 1 });
  }
  lines.setState(all.slice(-MAX_LINES), true);
}

function isRepeat(last: NewLine, line: NewLine): boolean {
  const [here, there] = [last.problem ?? last.place, line.problem ?? line.place];
  const isSamePlace = here?.file === there?.file && here?.line === there?.line;
  return last.text === line.text && last.level === line.level && isSamePlace;
}

export function logProblem(problem: Problem, source: Line["source"] = "editor"): void {
  log({ level: problem.severity, source, text: problem.cause, problem });
}

/** Shows a notice in the corner of the window. */
export function notify(level: Notice["level"], text: string, detail?: string): void {
  notices.setState((all) => {
    const others = all.filter((it) => it.text !== text).slice(1 - MAX_NOTICES);
    return [...others, { number: ++said, level, text, detail }];
  }, true);
}

export function problemsOf(thrown: unknown): Problem[] {
  return thrown instanceof Refused ? thrown.problems : [toProblem(thrown)];
}

/** Shows why something failed, as a notice and in the console. */
export function report(thrown: unknown): undefined {
  const problems = problemsOf(thrown);
  for (const problem of problems) logProblem(problem);
  const [first] = problems;
  if (first) notify(first.severity, first.cause, first.remedy);
  // Anything else is a bug, whose stack belongs in the browser's own console.
  if (thrown instanceof Error && !(thrown instanceof Refused)) console.error(thrown);
  return undefined;
}
