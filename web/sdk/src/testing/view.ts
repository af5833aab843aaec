// What tests, invariants and bots can see of a game. Nothing here changes it.

import { makeQuaternion, makeVector2, makeVector3 } from "../maths/makers.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { type Json, type Kind, recordToEngine, type Schema } from "../world/schema.ts";
import type { GameView } from "./api.d.ts";
import { type Channel, expectCount } from "./channel.ts";
import { createHearing } from "./hearing.ts";
import { createUiView } from "./ui.ts";

/** The engine's calls that only read. */
const QUESTIONS = ["raycast", "sweep", "overlap"];
const VECTOR: Kind = { kind: "vec3" };
const POSE: Kind = {
  kind: "record",
  fields: [
    ...["position", "scale", "forward"].map((name) => ({ ...VECTOR, name })),
    { kind: "quat", name: "rotation" },
  ],
};

export function createView(channel: Channel, clock: { readonly tick: number }): GameView {
  const about = <T>(op: string, entity: unknown) => channel.ask<T>({ op, entity: target(entity) });
  const events = (event: unknown, since: number) => {
    const schema = channel.schema("event", event);
    const seen = channel.ask<Json[]>({ op: "events", event: schema.name, since });
    return seen.map((record) => copyOf(schema, record));
  };
  const view: GameView = {
    get tick() {
      return clock.tick;
    },
    find: (name) => about("find", expectText("What to find", name)),
    findAll: (name) => channel.ask({ op: "named", name: expectText("The name", name) }),
    tagged: (tag) => channel.ask({ op: "tagged", tag: expectText("The tag", tag) }),
    exists: (entity) => about("find", entity) !== null,
    has(entity, component) {
      const { name } = channel.schema("component", component);
      return channel.ask({ op: "has", entity: target(entity), component: name });
    },
    get(entity, component) {
      const schema = channel.schema("component", component);
      const request = { op: "get", entity: target(entity), component: schema.name };
      return copyOf(schema, channel.ask(request));
    },
    resource(resource) {
      const schema = channel.schema("resource", resource);
      return copyOf(schema, channel.ask({ op: "resource", resource: schema.name }));
    },
    query(...components) {
      if (components.length === 0) throw badValue("A query", components, "one component or more");
      const schemas = components.map((component) => channel.schema("component", component));
      const rows = channel.ask<Json[][]>({ op: "query", components: schemas.map((it) => it.name) });
      return rows.map((row) =>
        row.map((it, at) => (schemas[at] ? copyOf(schemas[at], it) : it)),
      ) as [];
    },
    pose: (entity) => copy(POSE, about("pose", entity)) as never,
    name: (entity) => about("name", entity),
    parent: (entity) => about("parent", entity),
    children: (entity) => about("children", entity),
    events: (event, since = 0) => events(event, expectCount("`since`", since, 0, 2 ** 32 - 1)),
    latest: (event) => events(event, Math.max(clock.tick - 1, 0)),
    audio: createHearing(channel),
    ui: createUiView(channel, target),
    console: () => channel.ask({ op: "console" }),
  };
  for (const { name, arguments: takes, returns } of channel.registry.calls) {
    const gives = channel.named(returns.record);
    if (!QUESTIONS.includes(name) || !gives) continue;
    const convert = (record: Json | null) => record && copyOf(gives, record);
    (view as unknown as Json)[name] = (given?: object) => {
      const values = recordToEngine(channel.named(takes), given);
      const reply = channel.ask<Json | Json[] | null>({ op: "call", name, values });
      return Array.isArray(reply) ? reply.map(convert) : convert(reply);
    };
  }
  return view;
}

/** Passes on what can name an entity. */
export function target(entity: unknown): unknown {
  const isId = typeof entity === "number" && entity >>> 0 === entity;
  if (isId || entity === null || typeof entity === "string") return entity;
  throw badValue("The entity", entity, "an entity, its id in the level, or its name");
}

/** Frozen, since writing to it would change nothing in the game. */
function copyOf({ fields }: Pick<Schema, "fields">, record: Json): never {
  for (const field of fields) record[field.name] = copy(field, record[field.name]);
  return Object.freeze(record) as never;
}

/**
 * Numbers stay as a level file would have them, so a field that was given 0.1 is 0.1, where a
 * script reads 0.10000000149. JSON has `null` for one that is not finite.
 */
function copy(kind: Kind, value: unknown): unknown {
  const at = (index: number) => (value as (number | null)[])[index] ?? Number.NaN;
  switch (kind.kind) {
    case "f32":
      return value ?? Number.NaN;
    case "vec2":
      return makeVector2(at(0), at(1));
    case "vec3":
      return makeVector3(at(0), at(1), at(2));
    case "quat":
      return makeQuaternion(at(0), at(1), at(2), at(3));
    case "list":
      return Object.freeze((value as unknown[]).map((item) => copy(kind.item as Kind, item)));
    case "map": {
      const entries = Object.entries(value as Json);
      const copies = entries.map(([key, item]) => [key, copy(kind.item as Kind, item)]);
      return Object.freeze(Object.fromEntries(copies));
    }
    default:
      return kind.fields ? copyOf({ fields: kind.fields }, value as Json) : value;
  }
}
