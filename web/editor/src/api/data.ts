// The engine's own records, as they arrive in JSON.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A component's fields by name, in file form. */
export type Fields = Record<string, Json>;

/** `Kind` in crates/core. */
export type FieldKind =
  | { kind: "f32" | "i32" | "bool" | "vec2" | "vec3" | "quat" | "color" }
  | { kind: "text" | "asset" | "entity" }
  | { kind: "enum"; options: string[] }
  | { kind: "list" | "map"; item: FieldKind }
  | { kind: "record"; fields: Field[] }
  | { kind: "array"; element: string; length?: number };

/** `Field` in crates/core. */
export type Field = FieldKind & {
  name: string;
  doc: string;
  default: Json;
  min?: number;
  max?: number;
  unit?: string;
  readOnly: boolean;
};

/** `Schema` in crates/core. */
export interface Schema {
  name: string;
  doc: string;
  role: "component" | "resource" | "event";
  fields: Field[];
  internal: boolean;
}

/** `Blueprint` in crates/core: an entity with any prefab expanded. */
export interface Blueprint {
  id: string;
  name?: string;
  parent?: string;
  components: Record<string, Fields>;
}

/** `Command` in crates/document: one change to a level or a prefab. */
export type Edit =
  | {
      op: "create";
      id?: string;
      name?: string;
      parent?: string;
      prefab?: string;
      components?: Record<string, Fields>;
    }
  | { op: "delete" | "duplicate"; entity: string }
  | { op: "rename"; entity?: string; name: string }
  | { op: "annotate"; entity?: string; note: string }
  | { op: "reparent"; entity: string; parent?: string }
  | { op: "reorder"; entity: string; before?: string }
  | { op: "addComponent"; entity: string; component: string; fields?: Fields }
  | { op: "removeComponent"; entity: string; component: string }
  | { op: "setField"; entity: string; component: string; field: string; value: Json }
  | { op: "resetField"; entity: string; component: string; field: string };
