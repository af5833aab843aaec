// Finds the assets that entities name.

import type { Blueprint, FieldKind, Json } from "../api/data.js";
import { stage } from "../stage/index.js";

/** The paths, with any picks, in the fields that the schemas declare as assets. */
export function assetsOf(blueprints: readonly Blueprint[]): string[] {
  const schemas = new Map(stage.state.getState().schemas.map((schema) => [schema.name, schema]));
  return blueprints.flatMap(({ components }) =>
    Object.entries(components).flatMap(([name, value]) =>
      within({ kind: "record", fields: schemas.get(name)?.fields ?? [] }, value),
    ),
  );
}

function within(kind: FieldKind, value: Json | undefined): string[] {
  if (kind.kind === "asset") return typeof value === "string" && value !== "" ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  if ("item" in kind) return Object.values(value).flatMap((item) => within(kind.item, item));
  if (kind.kind !== "record" || Array.isArray(value)) return [];
  return kind.fields.flatMap((field) => within(field, value[field.name]));
}
