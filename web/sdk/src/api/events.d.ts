// Messages between systems.

import type { Copy, Event, Fields, Values } from "./schemas.d.ts";

/** Every system sees each event once: in the same tick if it runs after the emitter, else in the next. */
export interface Events {
  /** The events of this kind since the system last ran, oldest first. */
  read<F extends Fields>(event: Event<F>): readonly Copy<F>[];
  /**
   * Tells every system that something happened.
   * @example
   * const Scored = defineEvent("Scored", { points: i32(), at: vec3() });
   * if (time.tick === 0) events.emit(Scored, { points: 5, at: [0, 3, 4] });
   * for (const { points, at } of events.read(Scored)) console.log(points, at.length()); // 5 5
   */
  emit<F extends Fields>(event: Event<F>, values?: Values<F>): void;
}
