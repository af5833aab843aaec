// The way to crates/viewport, which does all the geometry. Places are in CSS pixels from the
// picture's top left corner.

import { type Edit, selection, stage } from "../../api/index.js";
import { type Settings, settings } from "./settings.js";

export type Pixel = [x: number, y: number];
export type Vector = [x: number, y: number, z: number];

/** `Lookout` in crates/viewport. */
export interface Lookout {
  target: Vector;
  yawDegrees: number;
  pitchDegrees: number;
  distance: number;
  isFlat: boolean;
}

/** `Keys` in crates/viewport. */
export interface Keys {
  invertsSnap?: boolean;
  bothSides?: boolean;
}

/** `Recipe` in crates/viewport. */
export interface Recipe {
  kind: string;
  path?: string;
  aspect?: number;
}

export type Creation = Extract<Edit, { op: "create" }>;

export interface Mark {
  /** Such as "x", "xz", "view" or "+y". */
  handle: string;
  form: "line" | "guide" | "solid" | "pane";
  points: Pixel[];
}

export interface Icon {
  kind: string;
  at: Pixel;
  opacity: number;
  isSelected: boolean;
}

export interface Overlay {
  /** `null` if the tool can do nothing with the selection. */
  marks: Mark[] | null;
  icons: Icon[];
  /** The world's axes as the camera has them: to the right, up and toward the eye. */
  axes: Vector[];
  lookout: Lookout;
}

/** `Request` in crates/viewport: the fields of each, and its answer. */
interface Requests {
  resize: [{ size: Pixel }, null];
  select: [{ ids: readonly string[] }, null];
  configure: [{ tools: Settings; layers: Settings }, null];
  lookout: [object, Lookout];
  look: [{ from?: Lookout }, null];
  adopt: [object, null];
  orbit: [{ by: Pixel }, null];
  turn: [{ by: Pixel }, null];
  fly: [{ by: Vector }, null];
  focus: [{ at: Pixel }, null];
  pan: [{ by: Pixel }, null];
  zoom: [{ at: Pixel; factor: number }, null];
  frame: [{ all: boolean }, Lookout];
  side: [{ side: Vector }, Lookout];
  glide: [{ from: Lookout; to: Lookout; share: number }, null];
  overlay: [object, Overlay];
  hover: [{ at: Pixel }, string | null];
  press: [{ at: Pixel }, string | null];
  drag: [{ at: Pixel; keys: Keys }, { commands: Edit[]; words: string } | null];
  release: [object, null];
  pick: [{ at: Pixel; isAdding: boolean }, string | null];
  box: [{ from: Pixel; to: Pixel }, string[]];
  make: [{ recipe: Recipe; at?: Pixel; ghost?: string; keys: Keys }, Creation[]];
  drop: [object, Edit[]];
  nudge: [{ by: Vector }, Edit[]];
  align: [object, Edit[]];
}

export type Op = keyof Requests;
export type FieldsOf<Name extends Op> = Requests[Name][0];

/** What the engine was last told. */
let told: { ids?: readonly string[]; settings?: Settings } = {};

function send<Name extends Op>(op: Name, fields: FieldsOf<Name>): Requests[Name][1] {
  if (!stage.game) throw new Error("The viewport has not started yet.");
  return JSON.parse(stage.game.engine.viewportRequest(JSON.stringify({ op, ...fields })));
}

/** Asks the viewport, which first hears of any change to the selection and the settings. */
export function ask<Name extends Op>(op: Name, fields: FieldsOf<Name>): Requests[Name][1] {
  const now = { ids: selection.get(), settings: settings.getState() };
  if (now.ids !== told.ids) send("select", { ids: now.ids });
  if (now.settings !== told.settings)
    send("configure", { tools: now.settings, layers: now.settings });
  told = now;
  return send(op, fields);
}

/** Whether the stage shows something that can be looked round and changed. */
export function isEditing(): boolean {
  const { status, mode, shown } = stage.state.getState();
  const isShown = shown !== undefined && (status === "ready" || status === "loading");
  return stage.game !== undefined && isShown && mode !== "playing";
}

/** Gives a test of whether the stage still has the file, or the game, that it has now. */
export function markStage(): () => boolean {
  const then = stage.state.getState();
  return () => {
    const { shown, mode } = stage.state.getState();
    return isEditing() && shown === then.shown && mode === then.mode;
  };
}

/** Makes one change to the selection, named such as "Move Barrel", unless it comes to nothing. */
export async function change(verb: string, edits: readonly Edit[]): Promise<void> {
  const ids = new Set(
    edits.flatMap((edit) => ("entity" in edit && edit.entity ? edit.entity : [])),
  );
  const [first] = ids;
  if (first === undefined) return stage.preview([]);
  const subject = ids.size > 1 ? `${ids.size} entities` : stage.entity(first)?.name || first;
  await stage.edit(`${verb} ${subject}`, edits);
}
