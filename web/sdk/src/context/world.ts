// The `world` of a system: entities and resources.

import { Op, TextOp } from "../host/port.ts";
import type { Pose, SpawnOptions, World } from "../index.d.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { entityWord } from "../world/accessors.ts";
import { Cursor, SLOTS } from "../world/cursor.ts";
import { type Layout, RECENT_VIEWS } from "../world/layouts.ts";
import { type Json, recordToEngine } from "../world/schema.ts";
import type { Parts } from "./parts.ts";

/** The entity that holds every resource. */
const RESOURCES = 0;
const ENTITY = "The entity";

export function createWorld({ link, layouts }: Parts): World {
  const { storage } = link;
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
    const entity = entityWord(ENTITY, id) >>> 0;
    return (link.request({ op: "pose", entity }) ?? undefined) as Pose | undefined;
  }

  function spawn(prefab: string | null, given: unknown, options: SpawnOptions = {}): number {
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw badValue(
        "The components",
        given,
        "an object such as { Transform: { position: [0, 1, 0] } }",
      );
    }
    const components: Json = {};
    for (const [name, values] of Object.entries(given)) {
      components[name] = recordToEngine(layouts.schema(name), values);
    }
    const name = expectText("The name", options.name ?? "");
    const parent = orNull(entityWord("The parent", options.parent));
    return link.request({ op: "spawn", prefab, components, name, parent }) as number;
  }

  return {
    find: (idOrName) => orNull(link.askText(TextOp.Find, expectText("The id", idOrName))),
    exists: (entity) => link.ask(Op.Locate, entityWord(ENTITY, entity)) >= 0,
    name: (entity) => link.text(link.ask(Op.Name, entityWord(ENTITY, entity))),
    parent: (entity) => orNull(link.ask(Op.Parent, entityWord(ENTITY, entity))),
    has: (entity, component) =>
      locate(entityWord(ENTITY, entity), layouts.of(component, "component", "has")) !== undefined,
    get: (entity, component) => view(entity, layouts.of(component, "component", "get")),
    pose,
    resource: (resource) => view(RESOURCES, layouts.of(resource, "resource", "resource")),
    add(id, component, given) {
      const { schema } = layouts.of(component, "component", "add");
      const entity = entityWord(ENTITY, id) >>> 0;
      link.request({
        op: "add",
        entity,
        component: schema.name,
        values: recordToEngine(schema, given),
      });
    },
    remove(id, component) {
      const { schema } = layouts.of(component, "component", "remove");
      link.request({ op: "remove", entity: entityWord(ENTITY, id) >>> 0, component: schema.name });
    },
    spawn: (components = {}, options) => spawn(null, components, options),
    spawnPrefab: (path, overrides = {}, options) =>
      spawn(expectText("The prefab", path), overrides, options),
    destroy(entity) {
      link.ask(Op.Destroy, entityWord(ENTITY, entity));
    },
  };
}
