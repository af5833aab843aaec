// The components that light a level, wherever it keeps them, and whether or not it has them yet.

import { type Edit, type Fields, type Schema, stage } from "../../api/index.js";
import { isSame } from "../../forms/index.js";

export const PARTS = ["Sun", "Environment", "DayCycle"] as const;
export type Part = (typeof PARTS)[number];
export type Look = Partial<Record<Part, Fields>>;

export interface Holder {
  schema: Schema;
  /** The entity that has it. Without one, the level is drawn with the defaults. */
  entity?: string;
  values: Fields;
}

export type Scenery = Record<Part, Holder>;

export function defaultsOf(schema: Schema): Fields {
  return Object.fromEntries(schema.fields.map((field) => [field.name, field.default]));
}

export function readScenery(): Scenery | undefined {
  const json = stage.game?.engine.sceneryEntities() ?? "{}";
  const entities = JSON.parse(json) as Partial<Record<Part, string | null>>;
  const [Sun, Environment, DayCycle] = PARTS.map((part): Holder | undefined => {
    const schema = stage.state.getState().schemas.find(({ name }) => name === part);
    const entity = entities[part] ?? undefined;
    const values = entity === undefined ? undefined : stage.entity(entity)?.components[part];
    return schema && { schema, entity, values: values ?? defaultsOf(schema) };
  });
  return Sun && Environment && DayCycle && { Sun, Environment, DayCycle };
}

/** The edits that give `scenery` these values. Each part that it lacks gets an entity. */
function editsFor(scenery: Scenery, look: Look): Edit[] {
  return PARTS.flatMap((component): Edit[] => {
    const { entity, values } = scenery[component];
    const changed = Object.entries(look[component] ?? {}).filter(
      ([field, value]) => !isSame(value, values[field]),
    );
    if (entity !== undefined) {
      return changed.map(([field, value]) => ({ op: "setField", entity, component, field, value }));
    }
    const components = { [component]: Object.fromEntries(changed) };
    return changed.length > 0 ? [{ op: "create", name: component, components }] : [];
  });
}

/** The scenery from before a drag. During one, the stage shows entities that no file has. */
let before: Scenery | undefined;

/** Shows a look during a drag. Without one, it ends any drag with no change. */
export function previewLook(look: Look | undefined): void {
  if (look) before ??= readScenery();
  if (before) stage.preview(look ? editsFor(before, look) : []);
  if (!look) before = undefined;
}

export function commitLook(name: string, look: Look): void {
  const scenery = before ?? readScenery();
  const edits = scenery ? editsFor(scenery, look) : [];
  if (edits.length > 0) void stage.edit(name, edits);
  else previewLook(undefined);
  before = undefined;
}
