// Vectors and rotations for the values that the engine gives to scripts.

import type { Quaternion, Vector2, Vector3 } from "../index.d.ts";
import { library } from "./library.ts";

export function makeVector2(x: number, y: number): Vector2 {
  return new (library().Vector2)(x, y);
}

export function makeVector3(x: number, y: number, z: number): Vector3 {
  return new (library().Vector3)(x, y, z);
}

export function makeQuaternion(x: number, y: number, z: number, w: number): Quaternion {
  return new (library().Quaternion)(x, y, z, w) as Quaternion;
}
