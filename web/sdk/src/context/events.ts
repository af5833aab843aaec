// The `events` of a system.

import { Op } from "../host/port.ts";
import type { Events } from "../index.d.ts";
import type { Layout } from "../world/layouts.ts";
import { type Json, recordFromEngine, recordToEngine } from "../world/schema.ts";
import type { Parts } from "./parts.ts";

const NO_EVENTS: readonly never[] = Object.freeze([]);

export function createEvents({ link, layouts }: Parts): Events {
  /** Apart from `read`, which would else make this closure's scope when there are no events too. */
  function waiting({ id, schema }: Layout): never[] {
    const records = link.request({ op: "events", schema: id }) as Json[];
    return records.map((record) => recordFromEngine(schema, record) as never);
  }

  return {
    read(event) {
      const layout = layouts.of(event, "event", "read");
      return link.found(link.ask(Op.HasEvents, layout.id)) ? waiting(layout) : NO_EVENTS;
    },
    emit(event, values) {
      const { id, schema } = layouts.of(event, "event", "emit");
      link.request({ op: "emit", schema: id, values: recordToEngine(schema, values), after: null });
    },
  };
}
