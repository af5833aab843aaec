// The seam with Rust: one frame as views on the engine's memory. The layouts mirror
// crates/frame/src/frame.rs and crates/wasm/src/frame.rs. A view is valid until the next call
// into the engine, which may move or grow that memory.

import { Directory, type Shared } from "./directory.js";

/** What the presenter needs from the engine. */
export interface FrameSource {
  /** JSON: every `CookedModel` of the game. */
  cookedModels(): string;
  /** JSON: the `MeshRequest`s made since the last call, if there are any. */
  wantedMeshes(): string | undefined;
  /** Asks anew for every mesh, image and wording that is in use. */
  askAgain(): void;
  /** Answers a request with the mesh's bounds and the runs of clusters to draw in each pass. */
  defineMesh(mesh: number, bounds: Float32Array, view: Uint32Array, shadow: Uint32Array): void;
  /** Adds the next level of detail to a mesh that has been defined. */
  defineCoarser(mesh: number, view: Uint32Array, shadow: Uint32Array): void;
  /** Culls, interpolates, and returns the address of the frame's directory. */
  composeFrame(alpha: number, aspect: number): number;
}

export interface CookedModel {
  path: string;
  /** Sixteen hexadecimal digits. */
  hash: string;
  rig: RigLayout | null;
}

/** Where a model's nodes find their joints and morphs: `Rig` in crates/rig. */
export interface RigLayout {
  /** How many there are in all. */
  joints: number;
  parts: { node: number; firstJoint: number; firstMorph: number }[];
}

export type ShapeKind = "box" | "sphere" | "capsule" | "cylinder" | "cone" | "torus" | "plane";

export type MeshSource =
  | { type: "model" | "rigged"; path: string }
  | { type: "shape"; kind: ShapeKind; slenderness: number }
  | { type: "standIn" };

export const SHADOW_MAP_TEXELS = 2048;
export const PAGE_ROWS = 4096;
/** Set in a cluster's pose, it makes the rest the first texel of a block of `Frame.palettes`. */
export const IN_PALETTE = 2 ** 30;
export const PALETTE_LINE_TEXELS = 2048;
export const POSE_TEXELS = 3;
export const MATRIX_TEXELS = 3;

/** Whole pages of rows, and which of them changed since the last frame. */
export interface Pages {
  /** Unlike a view, this outlasts a growth of the memory, which a view script's reads can cause. */
  data(): Float32Array;
  changed: Uint32Array;
}

/** The last frame, in the order of its directory. */
export class Frame {
  readonly #engine: Pick<FrameSource, "composeFrame">;
  readonly #directory: Directory;

  constructor(engine: Pick<FrameSource, "composeFrame">, memory: WebAssembly.Memory) {
    this.#engine = engine;
    this.#directory = new Directory(memory);
  }

  compose(alpha: number, aspect: number): void {
    this.#directory.read(this.#engine.composeFrame(alpha, aspect));
  }

  get scenery(): Float32Array {
    return this.#directory.at(0).floats;
  }

  get shadow(): Float32Array {
    return this.#directory.at(1).floats;
  }

  get poses(): Pages {
    return this.#pages(2);
  }

  get looks(): Pages {
    return this.#pages(4);
  }

  /** Whole lines, or none if nothing animated is drawn. */
  get palettes(): Pages["data"] {
    return () => this.#directory.at(6).floats;
  }

  /** Two words a cluster: where its pose is, and its first triangle. */
  batch(index: number): Shared {
    return this.#directory.at(7 + index);
  }

  #pages(first: number): Pages {
    const rows = this.#directory.at(first);
    return { data: () => rows.floats, changed: this.#directory.at(first + 1).words };
  }
}
