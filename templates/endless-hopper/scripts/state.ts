// What several scripts share: the data of a run, and its events.

import {
  bool,
  choice,
  defineComponent,
  defineEvent,
  defineResource,
  entity,
  f32,
  i32,
  list,
  type ViewOf,
} from "trefoil";
import { POWER_NAMES } from "./rules.ts";

export const DIRECTIONS = ["forward", "back", "left", "right"] as const;
const MISHAPS = ["car", "train", "water", "current", "dawdling"] as const;
export type Mishap = (typeof MISHAPS)[number];

export const Run = defineResource("Run", {
  phase: choice(["ready", "playing", "down", "rescue", "over"]),
  distance: i32({ doc: "The farthest row reached." }),
  carrots: i32(),
  score: i32(),
  mishap: choice(MISHAPS, { doc: "What last went wrong." }),
  isRecord: bool(),
  seconds: f32({ doc: "Since the phase began." }),
  danger: f32({ doc: "How far the hopper has fallen behind; at 1 its time is up." }),
});
export type RunView = ViewOf<typeof Run>;

export const Powers = defineResource("Powers", {
  slow: i32({ default: 1 }),
  freeze: i32({ default: 1 }),
  rewind: i32({ default: 1 }),
  active: choice(["none", ...POWER_NAMES]),
  secondsLeft: f32(),
});

export const Best = defineResource("Best", {
  score: i32(),
  distance: i32(),
  runs: i32({ doc: "How many have begun since the page was opened." }),
});

/** The player. Standing still is a hop whose progress has reached 1. */
export const Hopper = defineComponent("Hopper", {
  row: i32(),
  x: f32(),
  fromRow: i32(),
  fromX: f32(),
  progress: f32({ default: 1 }),
  seconds: f32({ default: 1, doc: "How long this hop takes." }),
  rested: f32({ default: 1, doc: "Seconds since it landed." }),
  facing: choice(DIRECTIONS, { default: "back" }),
  queue: list(choice(DIRECTIONS), { doc: "Hops that were asked for in mid-air." }),
  log: entity({ doc: "The log that carries it." }),
  logX: f32({ doc: "Where that log was a tick ago." }),
  safeRow: i32({ doc: "The last grass that it stood on." }),
  safeX: f32(),
});
export type HopperView = ViewOf<typeof Hopper>;

/** A strip of the course. All that is on it are its children. */
export const Row = defineComponent("Row", {
  index: i32(),
  kind: choice(["grass", "road", "rails", "logs", "lilies"]),
  taken: list(i32(), { doc: "The columns that have a tree, or a lily pad." }),
  warning: bool({ doc: "Whether a train is near." }),
});

/** A car, a train or a log, which goes round and round along its row. */
export const Mover = defineComponent("Mover", {
  row: i32(),
  speed: f32({ unit: "m/s" }),
  length: f32({ unit: "m" }),
  loop: f32({ unit: "m", doc: "How far it goes before it comes round again." }),
});

export const Pickup = defineComponent("Pickup", {
  row: i32(),
  gives: choice(["carrot", ...POWER_NAMES]),
});

export const Hopped = defineEvent("Hopped");
export const Collected = defineEvent("Collected", { gives: choice(["carrot", ...POWER_NAMES]) });
export const Crashed = defineEvent("Crashed", { mishap: choice(MISHAPS) });
export const Rescued = defineEvent("Rescued");
export const RunStarted = defineEvent("RunStarted");
export const RunEnded = defineEvent("RunEnded");

/** Sent by the buttons on the screen. */
export const PowerWanted = defineEvent("PowerWanted", { power: choice(POWER_NAMES) });
export const PowerUsed = defineEvent("PowerUsed", { power: choice(POWER_NAMES) });
