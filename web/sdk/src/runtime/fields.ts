// The functions by which scripts declare fields, such as `f32()`.

import type * as Api from "../api/schemas.d.ts";
import { type Field, type Json, type Kind, toEngine } from "../world/schema.ts";
import { badValue, Fault } from "./fault.ts";
import { expectOptions } from "./options.ts";

const FIELD_OPTIONS: readonly string[] = ["default", "doc", "min", "max", "unit", "worldPoint"];
const ARRAY_OPTIONS: readonly string[] = [...FIELD_OPTIONS, "length"];
const CURVE_OPTIONS = ["default", "doc", "min", "max", "unit", "domain"] as const;

/** The value of a field helper such as `f32()`. */
class FieldDeclaration {
  readonly types?: never;
  readonly kind: Kind;
  readonly options: Json;

  constructor(kind: Kind, options: object = {}) {
    if (typeof options !== "object" || Array.isArray(options)) {
      throw badValue("The options of a field", options, "an object such as { default: 1 }");
    }
    for (const [key, value] of Object.entries(options)) {
      const known = kind.element ? ARRAY_OPTIONS : FIELD_OPTIONS;
      if (!known.includes(key)) {
        throw new Fault("T0307", `A field has no option "${key}".`, `Use ${known.join(", ")}.`);
      }
      if (Number.isNaN(value) || (key === "default" && Math.abs(value) === Infinity)) {
        throw badValue(`The ${key} of a field`, value, "a finite number");
      }
    }
    this.kind = kind;
    const { default: given } = options as Json;
    this.options = { ...options, default: toEngine(kind, given, "The default of a field") };
  }
}

function expectField(place: string, field: unknown): FieldDeclaration {
  if (field instanceof FieldDeclaration) return field;
  const names = Object.keys(FIELD_HELPERS).map((name) => `${name}()`);
  throw badValue(place, field, `the result of one of: ${names.join(", ")}`);
}

/** The fields of the schema or the record `owner`, as the engine reads them. */
export function describeFields(owner: string, given: Api.Fields): Field[] {
  return Object.entries(given).map(([name, field]) => {
    const { kind, options } = expectField(`${owner}.${name}`, field);
    return { ...options, ...kind, name };
  });
}

const plain = (kind: string) => (options?: object) => new FieldDeclaration({ kind }, options);

const array = (element: string) => (options?: object) =>
  new FieldDeclaration({ kind: "array", element }, options);

/** The range of the items is stored as that of the list or the map. */
const container = (kind: string) => (item: Api.Field, options?: object) => {
  const inner = expectField(`The item of a ${kind}`, item);
  const { length, ...shared } = inner.options;
  const each = { ...inner.kind, length } as Kind;
  return new FieldDeclaration({ kind, item: each }, { ...shared, default: undefined, ...options });
};

/** A list of records of just `at` and `value`, which is how the editor knows a curve. */
function curve(options: Api.CurveOptions = {}): ReturnType<typeof Api.curve> {
  const { domain = [0, 1], min, max, unit, doc } = expectOptions("curve", options, CURVE_OPTIONS);
  const isPair = Array.isArray(domain) && domain.length === 2 && domain.every(Number.isFinite);
  if (!isPair || domain[0] >= domain[1]) {
    throw badValue("The domain of a curve", domain, "two rising numbers, such as [0, 10]");
  }
  const [from, to] = domain;
  const low = min ?? (max === undefined || max > 0 ? 0 : max - 1);
  const key = FIELD_HELPERS.record({
    at: FIELD_HELPERS.f32({ default: from, min: from, max: to }),
    value: FIELD_HELPERS.f32({ default: low, min, max, unit }),
  });
  const straight = [
    { at: from, value: low },
    { at: to, value: max ?? low + 1 },
  ];
  return FIELD_HELPERS.list(key, { default: options.default ?? straight, doc });
}

export const FIELD_HELPERS: Omit<typeof Api, `define${string}`> = {
  f32: plain("f32"),
  i32: plain("i32"),
  bool: plain("bool"),
  vec2: plain("vec2"),
  vec3: plain("vec3"),
  quat: plain("quat"),
  color: plain("color"),
  text: plain("text"),
  asset: plain("asset"),
  entity: plain("entity"),
  choice: (names, options) => new FieldDeclaration({ kind: "enum", options: names }, options),
  list: container("list"),
  map: container("map"),
  curve,
  record: (fields, options) =>
    new FieldDeclaration(
      { kind: "record", fields: describeFields("record", fields ?? {}) },
      options,
    ),
  int8Array: array("Int8"),
  uint8Array: array("Uint8"),
  int16Array: array("Int16"),
  uint16Array: array("Uint16"),
  int32Array: array("Int32"),
  float32Array: array("Float32"),
};
