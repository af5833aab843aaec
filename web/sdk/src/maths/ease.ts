// Robert Penner's easing curves. Each family is written once, as its "in" form.

import type { Easing, Easings } from "../index.d.ts";

function outBounce(t: number): number {
  const arc = (middle: number, low: number) => 7.5625 * (t - middle) * (t - middle) + low;
  if (t < 1 / 2.75) return arc(0, 0);
  if (t < 2 / 2.75) return arc(1.5 / 2.75, 0.75);
  return t < 2.5 / 2.75 ? arc(2.25 / 2.75, 0.9375) : arc(2.625 / 2.75, 0.984375);
}

/** Exactly 0 and 1 at the ends and beyond them. */
function pinned(curve: Easing): Easing {
  return (t) => (t <= 0 ? 0 : t >= 1 ? 1 : curve(t));
}

export function createEase({ cos, pow, sin, sqrt, PI }: Math): Easings {
  const families: Record<string, Easing> = {
    Quad: (t) => t * t,
    Cubic: (t) => t * t * t,
    Quart: (t) => t * t * t * t,
    Quint: (t) => t * t * t * t * t,
    Sine: (t) => 1 - cos((t * PI) / 2),
    Expo: (t) => pow(2, 10 * t - 10),
    Circ: (t) => 1 - sqrt(1 - t * t),
    Back: (t) => t * t * (2.70158 * t - 1.70158),
    Elastic: (t) => -pow(2, 10 * t - 10) * sin(((10 * t - 10.75) * 2 * PI) / 3),
    Bounce: (t) => 1 - outBounce(1 - t),
  };
  const ease: Record<string, Easing> = { linear: pinned((t) => t) };
  for (const [name, rise] of Object.entries(families)) {
    ease[`in${name}`] = pinned(rise);
    ease[`out${name}`] = pinned((t) => 1 - rise(1 - t));
    ease[`inOut${name}`] = pinned((t) => (t < 0.5 ? rise(2 * t) / 2 : 1 - rise(2 - 2 * t) / 2));
  }
  return Object.freeze(ease) as Easings;
}
