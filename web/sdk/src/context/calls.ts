// The engine's calls, and the `engine` of a system, which has them all.

import type { Calls } from "../index.d.ts";
import type { Layouts } from "../world/layouts.ts";
import type { Link } from "../world/link.ts";
import { type Call, type Json, recordFromEngine, recordToEngine } from "../world/schema.ts";
import type { Parts } from "./parts.ts";

export function createCall(link: Link, layouts: Layouts, calls: readonly Call[]): Parts["call"] {
  const byName = new Map(calls.map((call) => [call.name, call]));
  return (name, given) => {
    const { arguments: takes, returns } = byName.get(name) as Call;
    const gives = layouts.schema(returns.record);
    const convert = (record: unknown) => gives && record && recordFromEngine(gives, record as Json);
    const values = recordToEngine(layouts.schema(takes), given);
    const reply = link.request({ op: "call", name, values });
    return (Array.isArray(reply) ? reply.map(convert) : convert(reply)) as never;
  };
}

/** Makes the call "physics.raycast" into `engine.physics.raycast`. */
export function createEngine({ call }: Parts, calls: readonly Call[]): Calls {
  const engine: Json = {};
  for (const { name } of calls) {
    const method = (given?: object) => call(name, given);
    const [group, verb] = name.split(".");
    engine[group] = verb ? Object.freeze({ ...(engine[group] as Json), [verb]: method }) : method;
  }
  return engine;
}
