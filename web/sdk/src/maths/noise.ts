// Gradient noise in one to three dimensions. Gradients come from a hash of the cell, so there is no
// table to make and the pattern does not repeat within 2 ** 32 cells.

import type { Noise, NoiseOptions } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import { advance, scramble, seedWord } from "./seeds.ts";

const MAX_OCTAVES = 16;
/** Odd multipliers that keep the axes apart in a cell's hash. */
const [X, Y, Z] = [0x1dde90c9, 0x43c42e4d, 0x668b6e2f];
const { floor, imul } = Math;

const fade = (t: number) => t * t * t * (t * (t * 6 - 15) + 10);

/** The height at (x, y, z) of the slope through the corner `cell`: ten bits for each axis. */
function slope(cell: number, x: number, y: number, z: number): number {
  const bits = scramble(cell);
  return (((bits << 22) >> 22) * x + ((bits << 12) >> 22) * y + ((bits << 2) >> 22) * z) / 512;
}

function edge(cell: number, x: number, y: number, z: number): number {
  const near = slope(cell, x, y, z);
  return near + fade(x) * (slope((cell + X) | 0, x - 1, y, z) - near);
}

function face(cell: number, x: number, y: number, z: number): number {
  const near = edge(cell, x, y, z);
  return near + fade(y) * (edge((cell + Y) | 0, x, y - 1, z) - near);
}

function cube(cell: number, x: number, y: number, z: number): number {
  const near = face(cell, x, y, z);
  return near + fade(z) * (face((cell + Z) | 0, x, y, z - 1) - near);
}

/** By the number of dimensions less one. The gains bring the rare peaks to about 1. */
const KERNELS = [edge, face, cube];
const GAINS = [2, 1.5, 1.4];

/** One octave. Unused coordinates are 0. */
function octave(seed: number, kernel: typeof edge, x: number, y: number, z: number): number {
  const i = floor(x);
  const j = floor(y);
  const k = floor(z);
  return kernel((seed + imul(i, X) + imul(j, Y) + imul(k, Z)) | 0, x - i, y - j, z - k);
}

export function createNoise(options: NoiseOptions = {}): Noise {
  expectOptions("createNoise", options, ["seed", "frequency", "octaves", "lacunarity", "gain"]);
  const { seed = 0, frequency = 1, octaves = 1, lacunarity = 2, gain = 0.5 } = options;
  if (!(Number.isInteger(octaves) && octaves >= 1 && octaves <= MAX_OCTAVES)) {
    throw badValue("The octaves of a noise", octaves, `a whole number from 1 to ${MAX_OCTAVES}`);
  }
  for (const [name, value] of Object.entries({ frequency, lacunarity, gain })) {
    if (!(Number.isFinite(value) && value > 0)) {
      throw badValue(`The ${name} of a noise`, value, "a number above 0");
    }
  }
  const first = seedWord([seed]);
  return (x, y, z) => {
    const extra = z !== undefined ? 2 : y !== undefined ? 1 : 0;
    let sum = 0;
    let total = 0;
    for (let n = 0, word = first, scale = frequency, weight = 1; n < octaves; n++) {
      word = scramble(advance(word));
      // Off the lattice, where gradient noise is 0: whole coordinates are the usual ones.
      const shift = 0.3 + (word & 255) / 640;
      const v = extra > 0 ? (y ?? 0) * scale + shift : 0;
      const w = extra > 1 ? (z ?? 0) * scale + shift : 0;
      sum += weight * octave(word, KERNELS[extra], x * scale + shift, v, w);
      total += weight;
      scale *= lacunarity;
      weight *= gain;
    }
    return Math.max(-1, Math.min(1, (GAINS[extra] * sum) / total));
  };
}
