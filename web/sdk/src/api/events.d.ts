// Messages between systems.

import type { Copy, Event, Fields, Values } from "./schemas.d.ts";

export interface Events {
  /** The events of this kind since the system last ran, oldest first. */
  read<F extends Fields>(event: Event<F>): readonly Copy<F>[];
  emit<F extends Fields>(event: Event<F>, values?: Values<F>): void;
}
