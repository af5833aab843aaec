// The stage: the one engine and canvas of the page, which shows an open level or the game in play.
// Panels read entities from it and hand it edits, and need not know which of the two it shows.

import type { Game, Problem } from "@trefoil/runtime";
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

  /** Opens a level or a prefab if it is not open, and shows it. */
  open(path: string): Promise<void>;
  close(path: string): void;
  entity(id: string): Inspected | undefined;
  /** The entities whose name or id contains `text`, in the order of the hierarchy. */
  search(text: string, limit: number): { id: string; name: string }[];
  /**
   * Makes one undoable change, which shows at once. It resolves with the ids of the entities that
   * it made, or with nothing if it was refused, which it has then reported.
   */
  edit(name: string, edits: readonly Edit[]): Promise<string[] | undefined>;
  /**
   * Shows `setField`s and `create`s without making them, in place of the last preview, as during
   * a drag. An empty list, or an `edit`, ends it. `entity` gives the previewed values.
   */
  preview(edits: readonly Edit[]): void;
  /** Resolves when these assets can be drawn. Those that the level names come by themselves. */
  need(paths: readonly string[]): Promise<void>;
  /** Asks for one frame. In edit mode, nothing is drawn unless something asks. */
  redraw(): void;
  /** Draws `draw` as a frame of the stage, for a driver that has a loop of its own. */
  frame(draw: () => void): void;
  /**
   * Puts a new game of the shown level on the stage, paused before its first tick. Until `restore`,
   * entities are read from that game and changes to the file do not reach it. The driver sets
   * `mode` and raises `revision`.
   */
  takeOver(driver: Driver): Promise<void>;
  /** Ends that game, and shows the level as its file has it now. */
  restore(): void;
}
