// The easing curves by name. They are the engine's own, which tweens and cameras follow too.

import { MATH_FUNCTIONS, type Port } from "../host/port.ts";
import type { Easings } from "../index.d.ts";

/** In the order of `Ease` in crates/core. */
const FAMILIES = "Sine Quad Cubic Quart Quint Expo Circ Back Elastic Bounce".split(" ");
const NAMES = ["linear", ...FAMILIES.flatMap((it) => [`in${it}`, `out${it}`, `inOut${it}`])];

export function createEase({ math }: Port): Easings {
  const curves = NAMES.map((name, index) => {
    return [name, (progress: number) => math(MATH_FUNCTIONS.length + index, +progress, 0)];
  });
  return Object.freeze(Object.fromEntries(curves));
}
