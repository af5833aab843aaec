// The `world` of a system: entities and resources.

import { Op, TextOp } from "../host/port.ts";
import type { LevelOptions, Pose, SpawnOptions, World } from "../index.d.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import { entityWord } from "../world/accessors.ts";
import { Cursor, SLOTS } from "../world/cursor.ts";
import { type Layout, RECENT_VIEWS } from "../world/layouts.ts";
import { type Json, recordFromEngine, recordToEngine, toEngine } from "../world/schema.ts";
import { Spawner } from "../world/spawner.ts";
import type { Parts } from "./parts.ts";

/** The entity that holds every resource. */
const RESOURCES = 0;
const ENTITY = "The entity";
const SPAWN_OPTIONS = ["name", "parent"] as const;
const POINT = { kind: "vec3" };
const POSE = {
  name: "Pose",
  fields: [
    ...["position", "scale", "forward"].map((name) => ({ ...POINT, name })),
    { kind: "quat", name: "rotation" },
  ],
};

/** An entity as it goes in a request. */
const named = (entity: unknown) => entityWord(ENTITY, entity) >>> 0;

export function createWorld({ link, layouts }: Parts): World {
  const { storage } = link;
  const spawner = new Spawner(link, layouts);
  const orNull = (entity: number) => (entity < 0 ? null : entity);

  function locate(entity: number, layout: Layout): Cursor | undefined {
    const place = link.ask(Op.Locate, entity);
    if (place < 0) return undefined;
    const column = storage.column(storage.table(Math.floor(place / SLOTS)), layout.id);
    return column ? new Cursor(column, (place & (SLOTS - 1)) * layout.stride, entity) : undefined;
  }

  /** The result is `never` because the declared types of the fields exist only for the checker. */
  function view(id: number | null, layout: Layout): never {
    const recent = typeof id === "number" ? layout.recent[id & (RECENT_VIEWS - 1)] : undefined;
    if (recent && recent.entity === id && recent.epoch === storage.epoch)
      return recent.view as never;
    const entity = entityWord(ENTITY, id);
    const cursor = locate(entity, layout);
    if (!cursor) return undefined as never;
    const view = layout.view(cursor);
    layout.recent[entity & (RECENT_VIEWS - 1)] = { entity, epoch: storage.epoch, view };
    return view as never;
  }

  function pose(id: number | null): Pose | undefined {
    const found = link.request({ op: "pose", entity: named(id) }) as Json | null;
    return found ? (recordFromEngine(POSE, found) as unknown as Pose) : undefined;
  }

  function spawn(prefab: string | null, given: unknown, options?: SpawnOptions): number {
    // A component's handle has a `kind`, and no component is called that.
    if (typeof given !== "object" || given === null || Array.isArray(given) || "kind" in given) {
      throw badValue(
        "The components",
        given,
        "an object such as { Transform: { position: [0, 1, 0] } }",
      );
    }
    if (options !== undefined) expectOptions("spawn", options, SPAWN_OPTIONS);
    const name = expectText("The name", options?.name ?? "");
    return spawner.spawn(prefab, given, name, entityWord("The parent", options?.parent));
  }

  function tag(entity: number | null, tag: string, isWanted: boolean): void {
    link.request({ op: "tag", entity: named(entity), tag: expectText("The tag", tag), isWanted });
  }

  function reparent(entity: number | null, to: number | null, keepsPose: boolean): void {
    const parent = orNull(entityWord("The parent", to));
    link.request({ op: "reparent", entity: named(entity), parent, keepsPose });
  }

  function enter(caller: string, path: string | null, options: LevelOptions = {}): void {
    const { keep = [] } = expectOptions(caller, options, ["keep"]);
    if (!Array.isArray(keep)) throw badValue("`keep`", keep, "a list of entities");
    link.request({ op: "level", path, keep: keep.map(named) });
  }

  const list = (request: Json) => link.request(request) as number[];
  const askOf = (op: TextOp, entity: number | null, text: string) =>
    link.askText(op, text, entityWord(ENTITY, entity) >>> 0);

  return {
    find: (idOrName) => orNull(link.askText(TextOp.Find, expectText("The id", idOrName))),
    findAll: (name) => list({ op: "named", name: expectText("The name", name) }),
    findChild: (entity, name) =>
      orNull(askOf(TextOp.FindChild, entity, expectText("The name", name))),
    tagged: (tag) => list({ op: "tagged", tag: expectText("The tag", tag) }),
    hasTag: (entity, tag) => askOf(TextOp.HasTag, entity, expectText("The tag", tag)) === 1,
    addTag: (entity, name) => tag(entity, name, true),
    removeTag: (entity, name) => tag(entity, name, false),
    children: (entity) => list({ op: "children", entity: named(entity) }),
    setParent: (entity, parent) => reparent(entity, parent, false),
    attach: (entity, parent) => reparent(entity, parent, true),
    exists: (entity) => link.ask(Op.Locate, entityWord(ENTITY, entity)) >= 0,
    name: (entity) => link.text(link.ask(Op.Name, entityWord(ENTITY, entity))),
    parent: (entity) => orNull(link.ask(Op.Parent, entityWord(ENTITY, entity))),
    has: (entity, component) =>
      locate(entityWord(ENTITY, entity), layouts.of(component, "component", "has")) !== undefined,
    get: (entity, component) => view(entity, layouts.of(component, "component", "get")),
    pose,
    resource: (resource) => view(RESOURCES, layouts.of(resource, "resource", "resource")),
    reset(resource, given) {
      const { id, schema, stride } = layouts.of(resource, "resource", "reset");
      link.request({ op: "reset", schema: id, values: recordToEngine(schema, given) });
      link.arrays.forget(RESOURCES, id, 0, stride);
    },
    add(id, component, given) {
      const { schema } = layouts.of(component, "component", "add");
      const values = recordToEngine(schema, given);
      link.request({ op: "add", entity: named(id), component: schema.name, values });
    },
    remove(id, component) {
      const { schema } = layouts.of(component, "component", "remove");
      link.request({ op: "remove", entity: named(id), component: schema.name });
    },
    spawn: (components = {}, options) => spawn(null, components, options),
    spawnPrefab: (path, overrides = {}, options) =>
      spawn(expectText("The prefab", path), overrides, options),
    destroy(entity) {
      link.ask(Op.Destroy, entityWord(ENTITY, entity));
    },
    loadLevel: (path, options) => enter("loadLevel", expectText("The level", path), options),
    restartLevel: (options) => enter("restartLevel", null, options),
    shiftOrigin(point) {
      link.request({ op: "shiftOrigin", to: toEngine(POINT, point, "The new origin") });
    },
  };
}
