// The maths that "trefoil" exports.

import type * as Api from "../api/math.d.ts";
import type * as RandomApi from "../api/random.d.ts";
import type { Port } from "../host/port.ts";
import { sampleCurve } from "./curve.ts";
import { seededRandom } from "./dice.ts";
import { createEase } from "./ease.ts";
import { type Library, lendLibrary, library } from "./library.ts";
import { createNoise } from "./noise.ts";

export type Maths = typeof Api & typeof RandomApi;

/** The exports of three.ts, which have to be known without evaluating it. */
const CLASSES: readonly (keyof Library & keyof Maths)[] = [
  ...(["Vector2", "Vector3", "Vector4", "Quaternion", "Euler", "Matrix3", "Matrix4"] as const),
  ...(["Color", "MathUtils", "Spherical", "Cylindrical"] as const),
  ...(["Box2", "Box3", "Sphere", "Plane", "Ray", "Line3", "Triangle"] as const),
  ...(["Curve", "CurvePath", "CatmullRomCurve3", "SplineCurve", "EllipseCurve"] as const),
  ...(["ArcCurve", "LineCurve", "QuadraticBezierCurve", "CubicBezierCurve"] as const),
  ...(["LineCurve3", "QuadraticBezierCurve3", "CubicBezierCurve3"] as const),
];

/** Three.js's classes are getters, so that only a script that imports one loads them. */
export function createMaths(math: Math, port: Port): Maths {
  lendLibrary({ math, evaluate: port.evaluate });
  const maths: Omit<Maths, keyof Library> = {
    ease: createEase(port),
    noise: createNoise(),
    createNoise,
    sampleCurve,
    seededRandom,
  };
  for (const name of CLASSES) {
    Object.defineProperty(maths, name, { get: () => library()[name], enumerable: true });
  }
  return maths as Maths;
}
