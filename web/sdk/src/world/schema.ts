// Schemas as the engine sends them, and the conversion of values to and from its JSON.

import { makeQuaternion, makeVector2, makeVector3 } from "../maths/makers.ts";
import { badValue, type Fault } from "../runtime/fault.ts";

export interface Kind {
  /** "f32", "vec3", "list" and so on. */
  readonly kind: string;
  /** The names of an "enum". */
  readonly options?: readonly string[];
  /** The items of a "list" or a "map". */
  readonly item?: Kind;
  /** The members of a "record". */
  readonly fields?: readonly Field[];
  /** The numbers of an "array", such as "Uint8", and how many it always has. */
  readonly element?: string;
  readonly length?: number;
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
  readonly internal: boolean;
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

/** The names of a vector's numbers; undefined for any other kind. */
export function axesOf(kind: Kind): readonly string[] | undefined {
  return AXES[kind.kind];
}

/** How many words a value takes in a row. */
export function wordsOf(kind: Kind): number {
  return kind.fields?.reduce((sum, it) => sum + wordsOf(it), 0) ?? axesOf(kind)?.length ?? 1;
}

/** The `0xrrggbb` of a colour as Three.js writes one: such a number, or a `Color`. */
export function hexOf(value: unknown): number | undefined {
  const hex = typeof value === "object" && value && "getHex" in value ? getHex(value) : value;
  return typeof hex === "number" && (hex & 0xffffff) === hex ? hex : undefined;
}

const getHex = (color: object) => (color as { getHex(): unknown }).getHex();

export const colorText = (hex: number) => `#${hex.toString(16).padStart(6, "0")}`;

const NUMBER: Kind = { kind: "f32" };

/** A value from a script in the form of a level file. What does not fit is left for the engine to refuse. */
export function toEngine(kind: Kind, value: unknown, place: string): unknown {
  // JSON would turn these into null, which an entity field accepts.
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw badValue(place, value, "a finite number");
  }
  // It would leave these out, and the field would keep its default.
  if (typeof value === "function" || typeof value === "symbol") {
    const names = kind.options ? `a name, such as "${kind.options[0]}"` : "a plain value";
    throw badValue(place, value, names);
  }
  const hex = kind.kind === "color" ? hexOf(value) : undefined;
  if (hex !== undefined) return colorText(hex);
  if (typeof value !== "object" || value === null) return value;
  if (kind.fields) return recordToEngine({ name: place, fields: kind.fields }, value);
  const convert = (item: unknown) => toEngine(kind.item ?? NUMBER, item, place);
  if (kind.kind === "map") {
    const entries = Symbol.iterator in value ? [...(value as Entries)] : Object.entries(value);
    if (!entries.every(Array.isArray)) return entries;
    return Object.fromEntries(entries.map(([key, item]) => [key, convert(item)]));
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(value as ArrayLike<unknown>, convert);
  }
  const axes = axesOf(kind);
  if (axes?.some((axis) => (value as Json)[axis] === undefined))
    throw badVector(kind, value, place);
  return axes?.map((axis) => convert((value as Json)[axis])) ?? value;
}

/** The fault for a value that lacks some numbers of a vector or a rotation. */
export function badVector(kind: Kind, value: unknown, place: string): Fault {
  const axes = axesOf(kind)?.join(", ");
  const angles = ". For angles, make one with `new Quaternion().setFromEuler(euler)`";
  return badValue(place, value, `[${axes}] or { ${axes} }${kind.kind === "quat" ? angles : ""}`);
}

type Entries = Iterable<readonly [string, unknown]>;
type Members = Pick<Schema, "name" | "fields">;

/** `toEngine` for each field that `values` gives. */
export function recordToEngine(schema: Members | undefined, values: unknown = {}): unknown {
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

/**
 * A value from the engine as scripts see it, with the same numbers that a column would give. Lists
 * and maps are frozen all the way down, since changing them would change nothing in the world.
 */
export function fromEngine(kind: Kind, value: unknown): unknown {
  const numbers = value as number[];
  const { fround } = Math;
  switch (kind.kind) {
    case "f32":
      return fround(value as number);
    case "vec2":
      return makeVector2(fround(numbers[0]), fround(numbers[1]));
    case "vec3":
      return makeVector3(fround(numbers[0]), fround(numbers[1]), fround(numbers[2]));
    case "quat":
      return makeQuaternion(...(numbers.map(fround) as [number, number, number, number]));
    case "array":
      return Object.freeze(kind.element === "Float32" ? numbers.map(fround) : numbers);
    case "list":
      return Object.freeze((value as unknown[]).map((item) => frozen(kind.item as Kind, item)));
    case "map": {
      const entries = Object.entries(value as Json);
      const read = entries.map(([key, item]) => [key, frozen(kind.item as Kind, item)]);
      return Object.freeze(Object.fromEntries(read));
    }
    default:
      return kind.fields ? recordFromEngine(kind as Members & Kind, value as Json) : value;
  }
}

/** `fromEngine` for an item of a list or a map. */
export function frozen(kind: Kind, value: unknown): unknown {
  const members = kind.fields?.map((it) => [it.name, frozen(it, (value as Json)[it.name])]);
  return Object.freeze(members ? Object.fromEntries(members) : fromEngine(kind, value));
}

/** `fromEngine` for each field of `record`, in place. */
export function recordFromEngine(schema: Members, record: Json): Json {
  for (const field of schema.fields) record[field.name] = fromEngine(field, record[field.name]);
  return record;
}
