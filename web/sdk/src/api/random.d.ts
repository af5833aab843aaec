// Seeded random numbers.

import type { Vector3 } from "./math.d.ts";

/** What can be drawn from any source of random numbers. */
export interface Dice {
  /**
   * From 0 up to, but not including, 1.
   * @example
   * console.log(random.next() < 1); // true
   */
  next(): number;
  /**
   * From `min` up to, but not including, `max`.
   * @example
   * if (time.tick === 0) timers.start("gust", random.range(0.5, 1.5));
   */
  range(min: number, max: number): number;
  /**
   * A whole number from `min` to `max`, both included.
   * @example
   * if (time.tick === 0) console.log("You rolled", random.int(1, 6));
   */
  int(min: number, max: number): number;
  /**
   * True with this probability, from 0 to 1.
   * @example
   * if (random.chance(0.05)) console.log("Thunder");
   */
  chance(probability: number): boolean;
  /**
   * One of `items`, of which there has to be at least one.
   * @example
   * if (time.tick === 0) console.log(random.pick(["car", "van", "bus"]));
   */
  pick<Item>(items: readonly Item[]): Item;
  /** An index of `weights`, each as often as its share of their sum. */
  weighted(weights: readonly number[]): number;
  /**
   * A key of `weights`, each as often as its share of their sum.
   * @example
   * if (time.tick < 5) console.log(random.weighted({ grass: 3, road: 2, river: 1 }));
   */
  weighted<Key extends string>(weights: Readonly<Record<Key, number>>): Key;
  /**
   * A new list of `items` in a random order.
   * @example
   * if (time.tick === 0) console.log(random.shuffle([1, 2, 3, 4]));
   */
  shuffle<Item>(items: Iterable<Item>): Item[];
  /**
   * A vector of length 1, with every direction as likely.
   * @example
   * console.log(random.direction().length().toFixed(3)); // 1.000
   */
  direction(): Vector3;
  /**
   * A point within `radius` (by default 1) of the origin, with every place as likely.
   * @example
   * if (time.tick < 10) world.spawn({ Transform: { position: random.inSphere(2) } });
   */
  inSphere(radius?: number): Vector3;
}

/** The game's seeded random numbers. `Math.random` draws from the same stream. */
export interface Random extends Dice {
  /**
   * A stream that the engine keeps, and that no other draw disturbs. It starts from the game's seed
   * and its name. A draw costs an engine call.
   * @example
   * if (random.stream("loot").chance(0.1)) console.log("A gem");
   */
  stream(name: string): RandomStream;
}

/** One of the game's named streams. */
export interface RandomStream extends Dice {
  /**
   * Starts the stream again, from these seeds in place of the game's.
   * @example
   * const first = random.stream("level").seed(7).next();
   * console.log(random.stream("level").seed(7).next() === first); // true
   */
  seed(...seeds: (number | string)[]): RandomStream;
}

/**
 * A quick generator that depends only on its seeds, for use within one run of a system: the same
 * row of a level comes out alike whenever it is made.
 * @example
 * const lane = (row: number) => seededRandom("level 1", row).pick(["grass", "road", "river"]);
 * console.log(lane(time.tick) === lane(time.tick)); // true
 */
export function seededRandom(...seeds: (number | string)[]): Dice;
