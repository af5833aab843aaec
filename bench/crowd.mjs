// The crowd of the animation benchmark, as seeded data that Trefoil and its peer share.

import { MathUtils } from "three";

export const CHARACTERS = 200;
export const BONES = 50;
export const CLIPS = { walk: 1.1, run: 0.7 };

const SEED = 20_240_611;
const COLUMNS = 20;

/** Each has a place, a playback speed that soon gives it a phase of its own, and a share of running. */
export function makeCrowd() {
  MathUtils.seededRandom(SEED);
  const between = (min, max) => Number((min + (max - min) * MathUtils.seededRandom()).toFixed(3));
  return Array.from({ length: CHARACTERS }, (_, index) => ({
    position: [1.5 * ((index % COLUMNS) - COLUMNS / 2), 0, -2 * Math.floor(index / COLUMNS)],
    speed: between(0.8, 1.2),
    running: between(0.1, 0.9),
  }));
}
