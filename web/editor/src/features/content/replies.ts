// What the operations in crates/operations/src/desk/content.rs answer.

import type { Blueprint, Json, Outcome, Problem } from "../../api/index.js";

export interface Suggestion {
  kind: string;
  message: string;
  /** Empty if it only informs. */
  settings: Record<string, Json>;
}

type Point = [number, number, number];

export type Facts =
  | {
      kind: "model";
      triangles: number;
      bounds: { min: Point; max: Point };
      joints: number;
      morphTargets: number;
      clips: { name: string; duration: number; playedAs?: string }[];
      humanoid: boolean;
      materials: number;
      textures: unknown[];
    }
  | { kind: "image"; format: string; width: number; height: number; alpha: boolean }
  | { kind: "sound"; format: string; duration: number; channels: number; sampleRate: number }
  | { kind: "font" };

export type Asset = Facts & {
  path: string;
  warnings: Problem[];
  suggestions: Suggestion[];
  prefab: string | null;
};

export interface Imported extends Outcome {
  assets: Asset[];
  failures: { source: string; errors: Problem[] }[];
  skipped: { source: string; reason: string }[];
}

/** `Settings` in crates/assets, as far as the panel shows them. */
export interface Settings {
  scale: number;
  turnDegrees: number;
  tiltDegrees: number;
  baseAtOrigin: boolean;
  hide: string[];
  flatShading: boolean;
  atlas: string | null;
  lods: number;
  collider: string;
  compressTextures: boolean;
}

export interface Described {
  asset: Asset;
  settings?: Settings;
}

export interface Likeness {
  hash: string;
  entities: Blueprint[];
}

export interface Edge {
  from: string;
  to: string;
  line: number | null;
}

export interface Dependencies {
  uses: Edge[];
  usedBy: Edge[];
  missing: Edge[];
}

export interface Deletion {
  paths: string[];
  usedBy: Edge[];
}
