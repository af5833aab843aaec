// All that can be drawn from a source of uniform numbers, and a source that needs no engine.

import type { Dice } from "../index.d.ts";
import { badValue, Fault } from "../runtime/fault.ts";
import { makeVector3 } from "./makers.ts";
import { advance, scramble, seedWord } from "./seeds.ts";

export function createDice(next: () => number): Dice {
  const below = (count: number) => Math.floor(next() * count);

  /** By rejection, which needs no trigonometry. Never the centre, so that it has a direction. */
  function inSphere(radius = 1) {
    const point = makeVector3(0, 0, 0);
    do point.set(2 * next() - 1, 2 * next() - 1, 2 * next() - 1);
    while (point.lengthSq() > 1 || point.lengthSq() === 0);
    return point.multiplyScalar(radius);
  }

  return {
    next,
    range: (min, max) => min + next() * (max - min),
    int: (min, max) => min + below(max - min + 1),
    chance: (probability) => next() < probability,
    pick(items) {
      if (items?.length > 0) return items[below(items.length)];
      throw badValue("The list to pick from", items, "at least one item");
    },
    weighted: (weights: object) => weighted(weights, next) as never,
    shuffle(items) {
      const shuffled = [...items];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = below(last + 1);
        [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
      }
      return shuffled;
    },
    direction: () => inSphere().normalize(),
    inSphere,
  };
}

/** A key of `weights`, or an index if it is a list. */
function weighted(weights: object, next: () => number): string | number {
  const shares: number[] = Object.values(weights ?? {});
  const total = shares.reduce((sum, share) => sum + share, 0);
  if (!(shares.every((share) => share >= 0) && total > 0 && Number.isFinite(total))) {
    throw badValue("The weights", weights, "numbers of 0 or more, of which one is more");
  }
  let left = next() * total;
  let index = shares.findIndex((share) => {
    left -= share;
    return left < 0;
  });
  // Rounding can leave a little over.
  if (index < 0) index = shares.findLastIndex((share) => share > 0);
  return Array.isArray(weights) || ArrayBuffer.isView(weights)
    ? index
    : Object.keys(weights)[index];
}

export function seededRandom(...seeds: (number | string)[]): Dice {
  // The state is a property of every method, so that sealing a module that keeps one freezes it.
  const state = { word: seedWord(seeds) };
  const dice = createDice(() => {
    if (Reflect.set(state, "word", advance(state.word))) {
      return (scramble(state.word) >>> 0) / 2 ** 32;
    }
    throw new Fault(
      "T0304",
      "A module-level `seededRandom` is module state, which a system cannot change.",
      "Make it in the system, or draw from `random.stream(name)`, which the engine keeps.",
    );
  });
  for (const method of Object.values(dice)) method.state = state;
  return dice;
}
