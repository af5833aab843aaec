// The person's choices, and what the panel shows of the moment.

import { createStore } from "zustand";
import { preference } from "../../api/index.js";
import type { Overlay, Pixel } from "./core.js";

export const TOOLS = ["select", "move", "rotate", "scale", "collider"] as const;
export type Tool = (typeof TOOLS)[number];

/** `Tools` and `Layers` in crates/viewport, and what only the page uses. */
const USUAL = {
  tool: "move" as Tool,
  space: "world" as "world" | "local",
  snaps: false,
  moveStep: 0.5,
  rotateStep: 15,
  scaleStep: 0.25,
  icons: true,
  colliders: false,
  lights: false,
  cameras: false,
  grid: true,
  /** In metres a second. */
  flySpeed: 10,
};

export type Settings = typeof USUAL;

export const settings = preference<Settings>("viewport", USUAL);

// The engine refuses settings that it cannot read, so any that were kept wrongly go back.
const kept = settings.getState();
const isSound =
  Object.entries(USUAL).every(([key, value]) => typeof Reflect.get(kept, key) === typeof value) &&
  TOOLS.includes(kept.tool) &&
  ["world", "local"].includes(kept.space);
if (!isSound) settings.setState(USUAL, true);

export interface Moment {
  /** That of the last frame, unless a game plays. */
  overlay?: Overlay;
  /** The handle under the pointer, or in its grip. */
  handle?: string;
  gesture?: "orbit" | "pan" | "fly" | "zoom" | "drag" | "box";
  box?: [Pixel, Pixel];
  /** Words beside the pointer. */
  readout?: { at: Pixel; words: string };
}

export const moment = createStore<Moment>(() => ({}));
