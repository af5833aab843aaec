// Schemas as the engine sends them, and the conversion of values to and from its JSON.

import { badValue } from "../runtime/fault.ts";

export interface Kind {
  /** "f32", "vec3", "list" and so on. */
  readonly kind: string;
  /** The names of an "enum". */
  readonly options?: readonly string[];
  /** The items of a "list". */
  readonly item?: Kind;
}

export interface Field extends Kind {
  readonly name: string;
  readonly min?: number;
  readonly max?: number;
  readonly unit?: string;
  readonly readOnly?: boolean;
}

export interface Schema {
  readonly name: string;
  readonly role: string;
  readonly fields: readonly Field[];
}

export interface Call {
  readonly name: string;
  readonly arguments: string;
  readonly returns: { readonly count: string; readonly record?: string };
}

/** A schema's id is its index. */
export interface Registry {
  readonly schemas: readonly Schema[];
  readonly calls: readonly Call[];
}

export type Json = Record<string, unknown>;

const AXES: Record<string, readonly string[] | undefined> = {
  vec2: ["x", "y"],
  vec3: ["x", "y", "z"],
  quat: ["x", "y", "z", "w"],
};

/** The names of a vector's numbers; undefined for a kind that takes one word. */
export function axesOf(kind: Kind): readonly string[] | undefined {
  return AXES[kind.kind];
}

/** A value from a script in the form of a level file. What does not fit is left for the engine to refuse. */
export function toEngine(kind: Kind, value: unknown, place: string): unknown {
  // JSON would turn these into null, which an entity field accepts.
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw badValue(place, value, "a finite number");
  }
  if (typeof value !== "object" || value === null) return value;
  const axes = axesOf(kind);
  const items = axes && !Array.isArray(value) ? axes.map((axis) => (value as Json)[axis]) : value;
  if (!Array.isArray(items)) return value;
  return items.map((item) => toEngine(kind.item ?? { kind: "f32" }, item, place));
}

/** `toEngine` for each field that `values` gives. */
export function recordToEngine(schema: Schema | undefined, values: unknown = {}): unknown {
  if (!schema || typeof values !== "object" || values === null || Array.isArray(values)) {
    return values;
  }
  // Own keys keep misspelt fields for the engine to name; a view's fields are inherited getters.
  const record: Json = { ...values };
  for (const field of schema.fields) {
    if (
      Object.hasOwn(values, field.name) ||
      (field.name in values && !(field.name in Object.prototype))
    ) {
      const place = `${schema.name}.${field.name}`;
      record[field.name] = toEngine(field, (values as Json)[field.name], place);
    }
  }
  return record;
}

/** A value from the engine as scripts see it, with the same numbers that a column would give. */
export function fromEngine(kind: Kind, value: unknown): unknown {
  const { item } = kind;
  if (item) {
    return Object.freeze((value as unknown[]).map((each) => Object.freeze(fromEngine(item, each))));
  }
  if (kind.kind === "f32") return Math.fround(value as number);
  const entries = axesOf(kind)?.map((axis, at) => [axis, Math.fround((value as number[])[at])]);
  return entries ? Object.fromEntries(entries) : value;
}

/** `fromEngine` for each field of `record`, in place. */
export function recordFromEngine(schema: Schema, record: Json): Json {
  for (const field of schema.fields) record[field.name] = fromEngine(field, record[field.name]);
  return record;
}
