// The `streaming` of a system.

import type { Streaming, StreamState } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import type { Parts } from "./parts.ts";

export function createStreaming({ call }: Parts): Streaming {
  const sublevel = (entity: unknown) => {
    if (typeof entity !== "number") throw badValue("The sublevel", entity, "an entity");
    return entity;
  };
  const order = (entity: unknown, order: string) =>
    void call("streaming.order", { entity: sublevel(entity), order });
  const state = (name: string, values: object) => call<{ state: StreamState }>(name, values).state;
  return {
    load: (entity) => order(entity, "load"),
    unload: (entity) => order(entity, "unload"),
    release: (entity) => order(entity, "none"),
    state: (entity) => state("streaming.state", { entity: sublevel(entity) }),
    isReady: (position) => state("streaming.stateAt", { position }) === "loaded",
  };
}
