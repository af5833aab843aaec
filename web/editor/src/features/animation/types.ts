// The records of crates/studio, and of the workspace's `rig_` operations.

import type { Fields, Problem } from "../../api/index.js";

/** A clip of a file, as a part of a take. */
export interface ClipOrigin {
  name: string;
  take: string;
  takeDuration: number;
  start: number;
  end: number;
  isCut: boolean;
}

export interface Role {
  bone: string;
  isRequired: boolean;
  node: string | null;
  isSet: boolean;
  guess: string | null;
}

export interface Rigging {
  clips: ClipOrigin[];
  roles: Role[];
  uncut: string | null;
  misfits: Problem[];
}

export interface RiggedModel {
  path: string;
  clips: number;
  bones: number;
  isHumanoid: boolean;
}

export interface Joint {
  node: number;
  name: string;
  parent: number | null;
  depth: number;
  role: string | null;
}

export interface Reel {
  library?: string;
  name: string;
  source: string;
  take: string;
}

export interface Marker extends Fields {
  name: string;
  time: number;
}

export interface AnimatorClip extends Fields {
  name: string;
  source: string;
  take: string;
  start: number;
  end: number;
  speed: number;
  markers: Marker[];
}

export interface BlendPoint extends Fields {
  clip: string;
  x: number;
  y: number;
}

export interface State extends Fields {
  name: string;
  clip: string;
  x: string;
  y: string;
  blend: BlendPoint[];
  loop: boolean;
  next: string;
}

export interface Transition extends Fields {
  from: string[];
  to: string;
  when: string;
  atEnd: boolean;
}

/** The Animator itself is its base layer. */
export interface Machine extends Fields {
  start: string;
  states: State[];
  transitions: Transition[];
}

export interface Layer extends Machine {
  name: string;
}

export interface Animator extends Machine {
  source: string;
  clips: AnimatorClip[];
  layers: Layer[];
}

export interface Review {
  clips: { name: string; duration: number }[];
  problems: Problem[];
  /** What a condition can read, each with a test of it. */
  fields: [path: string, test: string][];
}

/** `null` is any state, and on a layer "" is playing nothing. */
export type End = string | null;

export type Places = Record<string, [number, number]>;

export interface GraphNode {
  id: string;
  name: End;
  state: number | null;
  clips: string[];
  isStart: boolean;
  place: [number, number];
}

export interface GraphEdge {
  from: number;
  to: number;
  transition: number | null;
  lane: number;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export type Change =
  | { op: "addState" | "forgetClip"; clip: string }
  | { op: "rename"; state: string; name: string }
  | { op: "delete" | "start"; state: string }
  | { op: "setState"; state: string; fields: Fields }
  | { op: "connect"; from: End; to: string }
  | { op: "disconnect"; transition: number; from: End }
  | { op: "setTransition"; transition: number; fields: Fields }
  | { op: "reorder"; transition: number; to: number }
  | { op: "addLayer" | "deleteLayer" }
  | { op: "setLayer"; fields: Fields }
  | { op: "setClip"; clip: string; fields: Fields };
