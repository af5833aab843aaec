// The stage: the one engine and canvas of the page, which shows an open level or the game in play.
// Panels read entities from it and hand it edits, and need not know which of the two it shows.

import type { DebugView, Game, Problem } from "@trefoil/runtime/internal";
import type { StoreApi } from "zustand";
import type { Edit, Fields, Schema } from "../api/data.js";

export interface StageState {
  /** The paths of the open levels and prefabs. */
  open: readonly string[];
  /** The one that is on the stage. */
  shown?: string;
  /** A `broken` file is shown as its `problems`, and takes no edits. */
  status: "loading" | "ready" | "broken" | "empty";
  problems: readonly Problem[];
  mode: "edit" | "playing" | "paused";
  /** Goes up whenever an entity may have changed: a few times a second while a game plays. */
  revision: number;
  /** The engine's and the scripts' components and resources. */
  schemas: readonly Schema[];
  /** What is drawn in place of the picture. */
  debugView?: DebugView;
}

/** An entity as the stage has it now. */
export interface Inspected {
  /** Its id in the level, `instance/child`, or in a game `#` and a number if it was spawned. */
  id: string;
  name: string;
  note: string;
  parent?: string;
  /** The prefab that it is an instance of. */
  prefab?: string;
  /** For a prefab's child: the id of the instance that it is part of. */
  instance?: string;
  /** With every field spelled out, in the order of the schemas. Unknown ones are as written. */
  components: Record<string, Fields>;
  /** For an instance or its child: what it lays over the prefab. `null` is a removed component. */
  overrides?: Record<string, Fields | null>;
  /** The components that the prefab itself gives it. */
  inherited?: string[];
}

/** An entity to make. Its `id` only links it to the others that are made with it. */
export type NewEntity = Omit<Extract<Edit, { op: "create" }>, "op">;

/** `Gesture` in crates/replica: a step that comes to several edits. None moves anything in the world. */
export type Gesture =
  | { type: "delete" | "duplicate" | "group"; entities: readonly string[] }
  | { type: "paste"; text: string; parent?: string }
  | { type: "move"; entities: readonly string[]; parent?: string; before?: string };

/** `Row` in crates/replica: one line of the hierarchy. */
export interface Row {
  id: string;
  name: string;
  depth: number;
  /** Such as "camera", "model", "group" or "empty". */
  kind: string;
  origin: "file" | "instance" | "part" | "spawned";
  children: number;
  isOpen: boolean;
  /** False for a row that is listed only for a descendant that passes the filter. */
  isMatch: boolean;
}

/** The stage's entities as rows, folded and filtered. A range's `end` is not in it. */
export interface Tree {
  counts(): { rows: number; entities: number; matches: number };
  rows(start: number, end: number): Row[];
  /** The ids of the rows in a range that pass the filter. */
  ids(start: number, end: number): string[];
  position(id: string): number | undefined;
  /** Who is around an entity, listed or not. Each list has the nearest first. */
  relatives(id: string): { ancestors: string[]; earlier: string[]; later: string[] };
  filter(text: string): void;
  /** Opens or folds an entity, with `deep` all below it too, and with no id all there are. */
  fold(id: string | undefined, isOpen: boolean, deep?: boolean): void;
  /** Opens an entity's ancestors. */
  reveal(id: string): void;
}

/** Whoever runs a game on the stage gets the edits that would have gone to the file. */
export interface Driver {
  edit(name: string, edits: readonly Edit[]): string[];
  preview(edits: readonly Edit[]): void;
}

export interface Stage {
  readonly state: StoreApi<StageState>;
  /** The viewport puts it in the page, and sizes it through `game.presenter.resize`. */
  readonly canvas: HTMLCanvasElement;
  /** Resolves once, with the game that lasts as long as the page. */
  readonly started: Promise<Game>;
  /** The same, from then on. In edit mode its world is the shown level, and no tick runs. */
  readonly game: Game | undefined;
  /** Called before each frame that is drawn. */
  readonly beforeDraw: Set<() => void>;
  /** How many frames have been drawn. */
  readonly frames: number;
  readonly tree: Tree;

  /** Opens a level or a prefab if it is not open, and shows it. */
  open(path: string): Promise<void>;
  close(path: string): void;
  entity(id: string): Inspected | undefined;
  /** The shown file's own name and note. */
  heading(): { name: string; note: string } | undefined;
  /** The entities whose name or id contains `text`, in the order of the hierarchy. */
  search(text: string, limit: number): { id: string; name: string }[];
  /**
   * Makes one undoable change, which shows at once. It resolves with the ids of the entities that
   * it made, or with nothing if it was refused, which it has then reported. A `create` with no `id`
   * gets a short one from its name, and in a prefab one with no `parent` goes under the root.
   */
  edit(name: string, edits: readonly Edit[]): Promise<string[] | undefined>;
  /** An `edit` that makes entities, with short ids of their own and rounded poses. */
  create(name: string, entities: readonly NewEntity[]): Promise<string[] | undefined>;
  /**
   * An `edit` of whatever a gesture comes to. Of copies, it gives the topmost. `onShown` gets the
   * same ids as soon as the change shows, which is before the workspace has answered.
   */
  perform(
    name: string,
    gesture: Gesture,
    onShown?: (made: string[]) => void,
  ): Promise<string[] | undefined>;
  /** Entities and their descendants as text for a `paste`. It throws if they cannot be copied. */
  copy(ids: readonly string[]): string;
  /**
   * Shows `setField`s and `create`s without making them, in place of the last preview, as during
   * a drag. An empty list, or an `edit`, ends it. `entity` gives the previewed values. It resolves
   * when any assets that the preview is the first to name have come.
   */
  preview(edits: readonly Edit[]): Promise<void>;
  /** Resolves when these assets can be drawn. Those that the level names come by themselves. */
  need(paths: readonly string[]): Promise<void>;
  /** Asks for one frame. In edit mode, nothing is drawn unless something asks. */
  redraw(): void;
  /** Draws `draw` as a frame of the stage, for a driver that has a loop of its own. */
  frame(draw: () => void): void;
  /** Draws a debug view from now on, in Play too. With none, the picture is back. */
  showDebugView(view: DebugView | undefined): Promise<void>;
  /**
   * Puts a new game of the shown level on the stage, paused before its first tick. Until `restore`,
   * entities are read from that game and changes to the file do not reach it. The driver sets
   * `mode` and raises `revision`. It rejects with `Refused` if the level has errors.
   */
  takeOver(driver: Driver): Promise<void>;
  /** Ends that game, and shows the level as its file has it now. */
  restore(): void;
}
