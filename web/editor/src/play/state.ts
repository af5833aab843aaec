// What the modules of Play share.

import { createStore } from "zustand";
import type { FrameTimes, PlayState } from "./types.js";

/** The part of the state that goes with a run. */
export const NO_RUN = {
  tick: 0,
  end: 0,
  bytes: 0,
  marks: [],
  undo: undefined,
  redo: undefined,
  target: undefined,
} satisfies Partial<PlayState>;

export const state = createStore<PlayState>(() => ({
  ...NO_RUN,
  timeScale: 1,
  isStarting: false,
  hasControls: false,
}));

export const meters = new Set<(times: FrameTimes) => void>();
