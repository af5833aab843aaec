// The argument of every system. It is frozen, so that no state can be kept on it.

import type { Context, Time } from "../index.d.ts";
import { guardMembers } from "../runtime/guard.ts";
import type { Layouts } from "../world/layouts.ts";
import type { Link } from "../world/link.ts";
import type { Call } from "../world/schema.ts";
import { createCall, createEngine } from "./calls.ts";
import { createCamera } from "./camera.ts";
import { createDebug } from "./debug.ts";
import { createEvents } from "./events.ts";
import { createInput } from "./input.ts";
import type { Parts } from "./parts.ts";
import { createQuery } from "./query.ts";
import { createRandom } from "./random.ts";
import { createTimers } from "./timers.ts";
import { createWorld } from "./world.ts";

export function createContext(
  link: Link,
  layouts: Layouts,
  calls: readonly Call[],
  time: Time,
): Context {
  const parts: Parts = { link, layouts, call: createCall(link, layouts, calls) };
  const context: Context = {
    query: createQuery(parts),
    world: createWorld(parts),
    time,
    input: createInput(parts),
    events: createEvents(parts),
    timers: createTimers(parts),
    random: createRandom(parts),
    camera: createCamera(parts),
    debug: createDebug(parts),
    engine: createEngine(parts, calls),
  };
  for (const [name, member] of Object.entries(context)) {
    if (name !== "query") guardMembers(member, `\`${name}\``);
    Object.freeze(member);
  }
  return Object.freeze(context);
}
