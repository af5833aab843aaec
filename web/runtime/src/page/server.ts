// What the page asks of `trefoil play`: the game, and word of each save.

import type { Problem } from "../problem.js";
import type { Manifest } from "../view/index.js";

/** What only a browser needs of the scripts. */
export interface Code {
  views: Manifest;
  /** The source map of the simulation's scripts, as a URL. */
  sourceMap: string;
}

export type Change =
  | { type: "scripts"; scripts: unknown; sourceMap: string }
  | { type: "definitions"; definitions: unknown }
  | { type: "views"; views: Manifest }
  | { type: "problems"; problems: Problem[] }
  | { type: "reload" };

/** The game as JSON, or the problems that keep it from being built. */
export async function fetchGame(): Promise<string | Problem[]> {
  const response = await fetch("game.json");
  if (response.status === 422) return (await response.json()) as Problem[];
  if (!response.ok) throw new Error(`The server answered ${response.status} for the game.`);
  return response.text();
}

export async function fetchCode(): Promise<Code> {
  return (await fetch("code.json")).json();
}

/** Resolves once changes are being heard, so that a game fetched after it misses none. */
export function watchProject(onChange: (change: Change) => void): Promise<void> {
  const events = new EventSource("events");
  events.addEventListener("message", (event) => onChange(JSON.parse(event.data) as Change));
  return new Promise((resolve, reject) => {
    events.addEventListener("error", () => reject(new Error("The server does not answer.")));
    events.addEventListener("open", () => {
      resolve();
      // A second opening follows a gap, such as a restart, in which anything may have changed.
      events.addEventListener("open", () => onChange({ type: "reload" }));
    });
  });
}
