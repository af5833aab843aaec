// Play: the shown level as a running game, in the stage's own canvas. `stage.state` has its `mode`.

import type { StoreApi } from "zustand";
import type { Edit, Json } from "../api/data.js";

/** `Status` in crates/playback, and what the page adds to it. It is renewed ten times a second. */
export interface PlayState {
  /** The tick that comes next. */
  tick: number;
  /** The latest tick that can be gone to. */
  end: number;
  /** How much memory the timeline's checkpoints take. */
  bytes: number;
  marks: readonly Mark[];
  /** The names of the edits to the game that undo and redo would take. */
  undo?: string;
  redo?: string;
  /** The tick that a `seek` is on its way to. */
  target?: number;
  /** Seconds of game time in a real second. It lasts from one run to the next. */
  timeScale: number;
  /** Whether Play has been pressed, and the game is not there yet. */
  isStarting: boolean;
  /** Whether the keyboard and the mouse go to the game. */
  hasControls: boolean;
  /** The level that was played last, once that run has ended. */
  played?: string;
}

/** `Mark` in crates/playback. */
export interface Mark {
  tick: number;
  kind: "edit" | "swap" | "error";
  text: string;
}

/** `Change` in crates/playback: one thing that was done by hand, which the level can keep. */
export interface LiveChange {
  entity: string;
  name: string;
  what: string;
  values: [old: Json, now: Json] | null;
  isContested: boolean;
  obstacle: string | null;
  commands: Edit[];
}

/** `Profile` in crates/playback, in milliseconds. */
export interface TickProfile {
  ticks: number;
  costs: { name: string; isScript: boolean; total: number; longest: number }[];
}

/** What one frame of a game has taken, in milliseconds. */
export interface FrameTimes {
  /** Since the frame before. */
  interval: number;
  /** Of the main thread, in its ticks and in drawing. */
  simulate: number;
  draw: number;
}

export interface Play {
  readonly state: StoreApi<PlayState>;
  /** Hears each frame of a game that plays. Ticks are timed only while there is a listener. */
  readonly meters: Set<(times: FrameTimes) => void>;
  /** Rejects with `Refused` if the scripts do not compile or the level has errors. */
  start(options?: { paused?: boolean }): Promise<void>;
  pause(): void;
  /** At an earlier tick of the run, this and `step` drop the later ones. */
  resume(): void;
  /** Runs so many ticks at once, whether or not the game is paused. */
  step(ticks?: number): void;
  /** Lets real time pass, and draws. In a page that is opened with `?manual`, nothing else does. */
  frame(seconds: number): void;
  /** Pauses, and goes to a tick of the run. Resolves when the latest `seek` has arrived. */
  seek(tick: number): Promise<void>;
  setTimeScale(scale: number): void;
  /** Each gives what to say of it, if there was an edit to take. */
  undo(): string | undefined;
  redo(): string | undefined;
  /** Has `changes` offer the values that these entities and their descendants have now. */
  holdValues(ids: readonly string[]): void;
  /** Ends the run, and shows the level as its file has it. */
  stop(): void;
  /** What was done by hand in the last run, and would change the level as it is now. */
  changes(): LiveChange[];
  /** What the timed ticks since the last call have cost. */
  takeProfile(): TickProfile;
  /** The replay file of the whole run. */
  recording(): Uint8Array | undefined;
}
