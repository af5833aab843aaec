// Vectors, rotations, curves, easing and noise.

import {
  ArcCurve,
  Box2,
  Box3,
  CatmullRomCurve3,
  Color,
  CubicBezierCurve,
  CubicBezierCurve3,
  Curve,
  CurvePath,
  Cylindrical,
  EllipseCurve,
  Euler,
  Line3,
  LineCurve,
  LineCurve3,
  MathUtils,
  Matrix3,
  Matrix4,
  Plane,
  QuadraticBezierCurve,
  QuadraticBezierCurve3,
  Ray,
  Sphere,
  Spherical,
  SplineCurve,
  Quaternion as ThreeQuaternion,
  Triangle,
  Vector2,
  Vector3,
  type Vector3Like,
  Vector4,
} from "three/src/Three.Core.js";

/**
 * Three.js's own classes, which here give the same bits in every host. One that a module holds, as
 * in `const tmp = new Vector3()`, is scratch: every run of a system finds it as the module left it.
 * @example
 * const velocity = new Vector3(3, 0, 4).setLength(10);
 * const turned = velocity.clone().applyEuler(new Euler(0, MathUtils.degToRad(90), 0));
 * console.log(turned.round()); // {"x":8,"y":0,"z":-6}
 * @example
 * const path = new CatmullRomCurve3([new Vector3(), new Vector3(2, 1, 0), new Vector3(4, 0, 0)]);
 * for (const [transform] of query(Transform)) {
 *   transform.position.copy(path.getPointAt(MathUtils.pingpong(time.elapsed)));
 * }
 * @example
 * const ray = new Ray(new Vector3(0, 5, 0), new Vector3(0, -1, 0));
 * const ground = new Plane(new Vector3(0, 1, 0), -1);
 * console.log(ray.intersectPlane(ground, new Vector3())); // {"x":0,"y":1,"z":0}
 * console.log(new Color("red").lerp(new Color("blue"), 0.5).getHexString()); // bc00bc
 */
export {
  ArcCurve,
  Box2,
  Box3,
  CatmullRomCurve3,
  Color,
  CubicBezierCurve,
  CubicBezierCurve3,
  Curve,
  CurvePath,
  Cylindrical,
  EllipseCurve,
  Euler,
  Line3,
  LineCurve,
  LineCurve3,
  MathUtils,
  Matrix3,
  Matrix4,
  Plane,
  QuadraticBezierCurve,
  QuadraticBezierCurve3,
  Ray,
  Sphere,
  Spherical,
  SplineCurve,
  Triangle,
  Vector2,
  Vector3,
  type Vector3Like,
  Vector4,
};

/** Three.js's `Quaternion`, with four more ways to set it. */
export class Quaternion extends ThreeQuaternion {
  /**
   * Becomes a turn of `radians` about +Y.
   * @example
   * for (const [transform] of query(Transform)) transform.rotation.setYaw(time.elapsed);
   */
  setYaw(radians: number): this;
  /**
   * Becomes a turn of `radians` about the axis, which need not have length 1.
   * @example
   * const tilt = new Quaternion().setAxisAngle(2, 0, 0, Math.PI / 2);
   * console.log(new Vector3(0, 1, 0).applyQuaternion(tilt).round().z); // 1
   */
  setAxisAngle(x: number, y: number, z: number, radians: number): this;
  /**
   * Makes something at `eye` face `target`, as `lookAlong` does.
   * @example
   * const target = new Vector3(5, 0, Math.sin(time.elapsed));
   * for (const [{ position, rotation }] of query(Transform)) rotation.lookAt(position, target);
   */
  lookAt(eye: Vector3Like, target: Vector3Like, up?: Vector3Like): this;
  /**
   * Points -Z along `direction`, with +Y as near to `up` (by default +Y) as it can be. A direction
   * of length 0 changes nothing.
   * @example
   * const east = new Quaternion().lookAlong({ x: 3, y: 0, z: 0 });
   * console.log(new Vector3(0, 0, -1).applyQuaternion(east).round().x); // 1
   */
  lookAlong(direction: Vector3Like, up?: Vector3Like): this;
}

/** Two numbers, as a list or by name. */
export type Vec2Like = readonly number[] | { readonly x: number; readonly y: number };
/** Three numbers, as a list or by name. */
export type Vec3Like = readonly number[] | Vector3Like;
/** A rotation `[x, y, z, w]`, as a list or by name. */
export type QuatLike =
  | readonly number[]
  | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** A `Vector2` in a component, changed in place. `clone()` gives a plain one to keep. */
export interface Vec2 extends Vector2 {
  /** Takes a list too. */
  copy(from: Vec2Like): this;
}

/**
 * A `Vector3` in a component, changed in place. `clone()` gives a plain one to keep.
 * @example
 * const wind = new Vector3(1, 0, 0);
 * for (const [transform] of query(Transform)) transform.position.addScaledVector(wind, time.delta);
 */
export interface Vec3 extends Vector3 {
  /** Takes a list too. */
  copy(from: Vec3Like): this;
}

/**
 * A `Quaternion` in a component, changed in place. Its `y` is not an angle.
 * @example
 * const goal = new Quaternion().setFromEuler(new Euler(0, Math.PI / 2, 0));
 * for (const [transform] of query(Transform)) transform.rotation.slerp(goal, 0.1);
 */
export interface Quat extends Quaternion {
  /** Takes a list too. */
  copy(from: QuatLike): this;
}

/** Maps progress to a value. It gives 0 at or below 0, and 1 at or above 1. */
export type Easing = (progress: number) => number;

/** The shapes of the easing curves. `Back` and `Elastic` overshoot. */
export type EaseFamily =
  "Quad" | "Cubic" | "Quart" | "Quint" | "Sine" | "Expo" | "Circ" | "Back" | "Elastic" | "Bounce";

/** The easing curves, by names such as `inQuad`, `outBack` and `inOutSine`. */
export type Easings = Readonly<Record<Ease, Easing>>;

/** The name of an easing curve, such as "outBack". */
export type Ease = "linear" | `${"in" | "out" | "inOut"}${EaseFamily}`;

/**
 * The easing curves.
 * @example
 * const height = MathUtils.lerp(0, 8, ease.outQuad(time.elapsed));
 * if (time.tick === 30) console.log(height); // 6
 */
export const ease: Easings;

/** A point that a curve passes through. */
export interface CurveKey {
  /** Where it is along the curve. */
  readonly at: number;
  /** The curve's value there. */
  readonly value: number;
}

/**
 * The value of a `curve` field at `at`. It runs smoothly from key to key and overshoots none. Beyond
 * the first and the last key it stays level, and with no keys it is 0.
 * @example
 * const ramp = [{ at: 0, value: 0 }, { at: 2, value: 10 }];
 * if (time.tick === 0) console.log(sampleCurve(ramp, 0.5), sampleCurve(ramp, 9)); // 2.5 10
 */
export function sampleCurve(keys: readonly CurveKey[], at: number): number;

/** Smooth noise from -1 to 1, in as many dimensions as it is given. It keeps no state. */
export type Noise = (x: number, y?: number, z?: number) => number;

/** What shapes a noise. */
export interface NoiseOptions {
  /** Each seed gives another pattern. 0 when left out; the game's seed plays no part. */
  readonly seed?: number | string;
  /** About how many features there are in one unit. 1 when left out. */
  readonly frequency?: number;
  /** How many layers of ever finer detail are summed, from 1 (the default) to 16. */
  readonly octaves?: number;
  /** The frequency of a layer over that of the one before. 2 when left out. */
  readonly lacunarity?: number;
  /** The strength of a layer over that of the one before. 0.5 when left out. */
  readonly gain?: number;
}

/**
 * The noise that `createNoise()` gives.
 * @example
 * for (const [transform] of query(Transform)) transform.position.x = 0.1 * noise(time.elapsed * 5);
 */
export const noise: Noise;

/**
 * Makes a seeded, fractal gradient noise.
 * @example
 * const hills = createNoise({ seed: "island", frequency: 0.05, octaves: 4 });
 * if (time.tick === 0) world.spawn({ Transform: { position: [3, 10 * hills(3, 7), 7] } });
 */
export function createNoise(options?: NoiseOptions): Noise;
