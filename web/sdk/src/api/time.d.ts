// The clock, and waiting.

import type { Event, Fields, Values } from "./schemas.d.ts";

/** The game's clock. */
export interface Time {
  /** Ticks since the game began. */
  readonly tick: number;
  /** Seconds since the game began. */
  readonly elapsed: number;
  /** Seconds in one tick. */
  readonly delta: number;
}

/** Waits, held by the engine. They are rounded to whole ticks, and last at least one. */
export interface Timers {
  /** Starts a timer, or starts it again. */
  start(name: string, seconds: number, options?: { readonly repeat?: boolean }): void;
  /** Whether it ran out on this tick. */
  fired(name: string): boolean;
  /** Seconds left; null if it is not running. */
  remaining(name: string): number | null;
  /** Emits an event after `seconds`, and gives a number by which to cancel that. */
  after<F extends Fields>(seconds: number, event: Event<F>, values?: Values<F>): number;
  cancel(timer: string | number): void;
}
