// The `events` of a system.

import { Op } from "../host/port.ts";
import type { Events } from "../index.d.ts";
import { type Json, recordFromEngine, recordToEngine } from "../world/schema.ts";
import type { Parts } from "./parts.ts";

const NO_EVENTS: readonly never[] = Object.freeze([]);

export function createEvents({ link, layouts }: Parts): Events {
  return {
    read(event) {
      const { id, schema } = layouts.of(event, "event", "read");
      if (!link.found(link.ask(Op.HasEvents, id))) return NO_EVENTS;
      const records = link.request({ op: "events", schema: id }) as Json[];
      return records.map((record) => recordFromEngine(schema, record) as never);
    },
    emit(event, values) {
      const { id, schema } = layouts.of(event, "event", "emit");
      link.request({ op: "emit", schema: id, values: recordToEngine(schema, values), after: null });
    },
  };
}
