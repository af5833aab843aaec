// Turns seeds into bits, with integer arithmetic that every host does alike.

import { badValue } from "../runtime/fault.ts";

const WORD = 2 ** 32;

/** A bijection of 32-bit words in which each input bit affects each output bit ("lowbias32"). */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return word ^ (word >>> 16);
}

/** The word after `word` in a sequence that visits them all. */
export function advance(word: number): number {
  return (word + 0x9e3779b9) | 0;
}

/** One word from any list of numbers and strings. */
export function seedWord(seeds: readonly unknown[]): number {
  let word = 0;
  const add = (part: number) => {
    word = scramble(advance(word) ^ part);
  };
  for (const seed of seeds) {
    if (typeof seed === "string") {
      for (let index = 0; index < seed.length; index++) add(seed.charCodeAt(index));
      add(seed.length);
    } else if (typeof seed === "number" && Number.isFinite(seed)) {
      add(seed);
      add(seed / WORD);
      add((seed % 1) * WORD);
    } else {
      throw badValue("A seed", seed, "a finite number or a string");
    }
  }
  return word;
}
