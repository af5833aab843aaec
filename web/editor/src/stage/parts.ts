// What the modules of the stage share.

import type { Game } from "@trefoil/runtime/internal";
import { createStore } from "zustand";
import type { Driver, StageState } from "./types.js";

export const state = createStore<StageState>(() => ({
  open: [],
  status: "loading",
  problems: [],
  mode: "edit",
  revision: 0,
  schemas: [],
}));

export const canvas = document.createElement("canvas");

/** The game once it has started, and whoever runs it during Play. */
export const present: { game?: Game; driver?: Driver } = {};

let settle = { resolve(_: Game): void {}, reject(_: unknown): void {} };
const promise = new Promise<Game>((resolve, reject) => {
  settle = { resolve, reject };
});
export const startup = { promise, ...settle };
// The stage itself says why it did not start, so nobody else has to.
startup.promise.catch(() => {});

/** For what can happen only once the stage has started. */
export function engine(): Game["engine"] {
  if (!present.game) throw new Error("The stage has not started.");
  return present.game.engine;
}
