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

/** Rows in each of the pages that `Pages.changed` counts in. */
export const PAGE_ROWS = 256;
/** Set in a cluster's pose, it makes the rest the first texel of a block of `Frame.palettes`. */
export const IN_PALETTE = 2 ** 30;
/** Set beside it if that block has joints. */
export const SKINNED = 2 ** 29;
/** What a cluster's first triangle has above its number: the first bit of each, and its width. */
export const CLUSTER_BITS = { veil: [22, 6], level: [28, 2], depthOnly: [30, 1] } as const;
export const PALETTE_LINE_TEXELS = 2048;
export const POSE_TEXELS = 3;
export const MATRIX_TEXELS = 3;
export const MAX_CASCADES = 4;

/** Offsets into `Frame.shadows`: `Shadows` in crates/frame/src/shadows.rs. */
export const SHADOWS = {
  right: 0,
  up: 3,
  toSun: 6,
  texels: 9,
  maps: 10,
  count: 11,
  cascades: 12,
} as const;

/** Offsets into one of those cascades, and its length. */
export const CASCADE = {
  centre: 0,
  radius: 3,
  focus: 4,
  focusRadius: 7,
  reach: 8,
  isStale: 9,
  words: 10,
} as const;

/** The passes, in the order of the frame's directory. The other cascades follow the first. */
export enum PassIndex {
  View,
  Overlays,
  FirstCascade,
}

/** A power of two of pages of rows, and which of them changed since the last frame. */
export interface Pages {
  rows: Shared;
  changed: Shared;
}

const FIXED_BUFFERS = 7;

/** The last frame. */
export class Frame {
  readonly shadows: Shared;
  readonly poses: Pages;
  readonly looks: Pages;
  /** Whole lines, or none if nothing that moves is drawn. */
  readonly palettes: Shared;
  readonly #engine: Pick<FrameSource, "composeFrame">;
  readonly #directory: Directory;
  /** Where each pass starts in the directory. */
  readonly #passes = new Uint32Array(PassIndex.FirstCascade + MAX_CASCADES);

  constructor(engine: Pick<FrameSource, "composeFrame">, memory: WebAssembly.Memory) {
    const directory = new Directory(memory);
    this.#engine = engine;
    this.#directory = directory;
    this.shadows = directory.at(1);
    this.poses = { rows: directory.at(2), changed: directory.at(3) };
    this.looks = { rows: directory.at(4), changed: directory.at(5) };
    this.palettes = directory.at(6);
  }

  compose(alpha: number, aspect: number): void {
    this.#directory.read(this.#engine.composeFrame(alpha, aspect));
    for (let pass = 0, at = FIXED_BUFFERS; pass < this.#passes.length; pass++) {
      this.#passes[pass] = at;
      at += 1 + this.#directory.at(at).length;
    }
  }

  get scenery(): Float32Array {
    return this.#directory.at(0).floats;
  }

  /** For each of a pass's batches, how many of its first clusters are as in the frame before. */
  unchanged(pass: PassIndex): Shared {
    return this.#directory.at(this.#passes[pass]);
  }

  /** Two words a cluster: where its pose is, and its first triangle. */
  clusters(pass: PassIndex, batch: number): Shared {
    return this.#directory.at(this.#passes[pass] + 1 + batch);
  }
}
