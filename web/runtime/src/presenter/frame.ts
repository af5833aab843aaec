// The seam with Rust: one frame as views on the engine's memory. The layouts mirror
// crates/frame/src/frame.rs and crates/wasm/src/frame.rs. A view is valid until the next call
// into the engine, which may move or grow that memory.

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
  /** Culls, interpolates, and returns the directory that `readFrame` reads. */
  composeFrame(alpha: number, aspect: number): Uint32Array;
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

/** Offsets into `Frame.scenery`. */
export const SCENERY = {
  eye: 0,
  rotation: 3,
  fovDegrees: 7,
  near: 8,
  far: 9,
  height: 10,
  setback: 11,
  flatness: 12,
  toSun: 13,
  sunColor: 16,
  sunIntensity: 19,
  shadowCentre: 20,
  shadowUp: 23,
  shadowRadius: 26,
  shadowReach: 27,
  skyColor: 28,
  horizonColor: 31,
  groundColor: 34,
  fogDensity: 37,
  ambient: 38,
  exposure: 39,
  toneMapping: 40,
} as const;

export const MAX_LAMPS = 16;
export const LAMP_FLOATS = 12;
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

export interface Frame {
  scenery: Float32Array;
  lamps: Float32Array;
  poses: Pages;
  looks: Pages;
  /** Whole lines, or none if nothing animated is drawn. */
  palettes: Pages["data"];
  /** For each batch, two words a cluster: where its pose is, and its first triangle. */
  batches: Uint32Array[];
}

/** The directory is a list of (address, length in words), in the order of `Frame`'s fields. */
export function readFrame(directory: Uint32Array, memory: WebAssembly.Memory): Frame {
  let at = 0;
  const next = () => directory[at++] ?? 0;
  const floats = () => new Float32Array(memory.buffer, next(), next());
  const words = () => new Uint32Array(memory.buffer, next(), next());
  const lasting =
    (address = next(), length = next()) =>
    () =>
      new Float32Array(memory.buffer, address, length);
  const pages = () => ({ data: lasting(), changed: words() });
  const frame: Frame = {
    scenery: floats(),
    lamps: floats(),
    poses: pages(),
    looks: pages(),
    palettes: lasting(),
    batches: [],
  };
  while (at < directory.length) frame.batches.push(words());
  return frame;
}

/** Reads one number of the scenery. */
export function scalar(scenery: Float32Array, offset: number): number {
  return scenery[offset] ?? 0;
}
