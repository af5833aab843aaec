// How an instance differs from its prefab, and the edits that take a difference back.

import { type Edit, type Inspected, stage } from "../../api/index.js";

export interface Override {
  entity: string;
  component: string;
  kind: "added" | "removed" | "field";
  field?: string;
}

/** As many entities as a prefab can have. */
const MAX_PARTS = 50_000;

/** The id of the instance that an entity is, or is a part of. */
export function instanceOf(entity: Inspected | undefined): string | undefined {
  return entity?.instance ?? (entity?.prefab ? entity.id : undefined);
}

/** Where an instance stands is its own, and no difference from its prefab. */
export const isPlacement = (owner: Inspected, component: string): boolean =>
  component === "Transform" && owner.instance === undefined;

export function overridesOf(owner: Inspected): Override[] {
  const entity = owner.id;
  return Object.entries(owner.overrides ?? {}).flatMap(([component, fields]): Override[] => {
    if (isPlacement(owner, component)) return [];
    const isInherited = owner.inherited?.includes(component);
    if (fields === null) return isInherited ? [{ entity, component, kind: "removed" }] : [];
    if (!isInherited) return [{ entity, component, kind: "added" }];
    return Object.keys(fields).map((field) => ({ entity, component, kind: "field", field }));
  });
}

/** Those of an instance and of all its parts. */
export function allOverrides(instance: string): Override[] {
  const parts = stage.search(`${instance}/`, MAX_PARTS).map(({ id }) => id);
  return [instance, ...parts.filter((id) => id.startsWith(`${instance}/`))]
    .flatMap((id) => stage.entity(id) ?? [])
    .filter((entity) => instanceOf(entity) === instance)
    .flatMap(overridesOf);
}

export function reverted({ entity, component, kind, field = "" }: Override): Edit {
  if (kind === "field") return { op: "resetField", entity, component, field };
  return { op: kind === "added" ? "removeComponent" : "addComponent", entity, component };
}
