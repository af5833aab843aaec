// The `time` of a system.

import type { Time } from "../index.d.ts";

/** The read-only face of `clock`. As a literal with getters it would be a slow dictionary in V8. */
export function createTime(clock: Omit<Time, "delta">, tickRate: number): Time {
  return Object.defineProperties({ delta: 1 / tickRate } as Time, {
    tick: { get: () => clock.tick, enumerable: true },
    elapsed: { get: () => clock.elapsed, enumerable: true },
  });
}
