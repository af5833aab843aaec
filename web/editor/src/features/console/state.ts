// What the console keeps while its panel is hidden.

import { createStore, useStore } from "zustand";
import { type Line, lines, preference, project } from "../../api/index.js";

export type Level = Line["level"];

export const choices = preference("console", { clearsOnPlay: true });

/** A filter that outlasted the page would hide errors from someone who has forgotten it. */
export const filter = createStore(() => ({ text: "", error: true, warning: true, info: true }));

export function clear(): void {
  lines.setState([], true);
}

/** How many lines and present problems there are of each level. A repeated line counts once. */
export function useCounts(): Record<Level, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { level } of useStore(lines)) counts[level]++;
  for (const { severity } of useStore(project.state, (state) => state.problems)) counts[severity]++;
  return counts;
}
