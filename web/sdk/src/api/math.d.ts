// Vectors and rotations.

/** Two numbers, as a list or by name. */
export type Vec2Like = readonly number[] | { readonly x: number; readonly y: number };
/** Three numbers, as a list or by name. */
export type Vec3Like =
  readonly number[] | { readonly x: number; readonly y: number; readonly z: number };
/** A rotation `[x, y, z, w]`, as a list or by name. */
export type QuatLike =
  | readonly number[]
  | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** Two numbers of a component, changed in place. */
export interface Vec2 {
  x: number;
  y: number;
  set(x: number, y: number): void;
  copy(from: Vec2Like): void;
}

/** Three numbers of a component, changed in place. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
  set(x: number, y: number, z: number): void;
  copy(from: Vec3Like): void;
}

/** A rotation of a component, changed in place. It is a quaternion: `y` is not an angle. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
  set(x: number, y: number, z: number, w: number): void;
  copy(from: QuatLike): void;
  /** Becomes a turn of `radians` about the axis, which need not have length 1. */
  setAxisAngle(x: number, y: number, z: number, radians: number): void;
  /** Becomes a turn of `radians` about +Y. */
  setYaw(radians: number): void;
}
