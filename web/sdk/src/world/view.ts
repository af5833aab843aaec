// Makes the class through which scripts see a schema's rows.
//
// The classes are generated as source text. Closures would be shorter, but V8 shares type feedback
// between all closures of one function, so every field of every component would go through the
// same megamorphic accessor; with its own text, `transform.position.y = 1` is inlined to a store.

import { MATH_FUNCTIONS, type Port } from "../host/port.ts";
import { badValue } from "../runtime/fault.ts";
import { guardMembers, listing } from "../runtime/guard.ts";
import { accessorOf, badNumber, readOnly, type Slot } from "./accessors.ts";
import { type Cursor, SLOTS } from "./cursor.ts";
import type { Link } from "./link.ts";
import { axesOf, type Json, type Schema } from "./schema.ts";

const MAX_F32 = 3.4028234663852886e38;

export type ViewClass = new (cursor: Cursor) => object;

/** What generating a class needs. */
export interface ViewTools {
  readonly link: Link;
  readonly math: Port["math"];
  evaluate(code: string): unknown;
}

/** Views are reused, so nothing can be kept on one. */
const CONSTRUCTOR = "#c; constructor(c) { this.#c = c; Object.preventExtensions(this); }";

/** Reads of the words that need no lookup, written out because every call counts in QuickJS. */
const DECODE: Record<string, string | undefined> = {
  i32: "word",
  bool: "word !== 0",
  entity: "word < 0 ? null : word",
};

function load(offset: number): string {
  return `var c = this.#c; return c.column.floats[c.at + ${offset}];`;
}

/** Checks the variables `names`, and only then stores them from `offset` on. */
function store({ field }: Slot, index: number, offset: number, names: readonly string[]): string {
  if (field.readOnly) return `throw readOnly(slots[${index}]);`;
  // A bound that was read back from a column is rounded, and must be accepted too.
  const { min = -MAX_F32, max = MAX_F32 } = field;
  const low = Math.max(Math.min(min, Math.fround(min)), -MAX_F32);
  const high = Math.min(Math.max(max, Math.fround(max)), MAX_F32);
  const checks = names.map(
    (name) => `if (!(typeof ${name} === "number" && ${name} >= ${low} && ${name} <= ${high}))
      throw badNumber(slots[${index}], ${name});`,
  );
  if (names.length === 4)
    checks.push(`if (!(x || y || z || w)) throw badRotation(slots[${index}]);`);
  return checks.join("") + storeUnchecked(offset, names);
}

/** `var`, because QuickJS tests at every use whether a `const` has been initialised. */
function storeUnchecked(offset: number, names: readonly string[]): string {
  const stores = names.map((name, index) => `floats[at + ${offset + index}] = ${name};`);
  return `var c = this.#c, column = c.column, floats = column.floats, at = c.at, entity = c.entity;
    ${stores.join("")} column.dirty[(entity & ${SLOTS - 1}) >> 5] |= 1 << entity;`;
}

/** The methods that make a rotation from an angle. */
function rotations({ field, offset }: Slot): string {
  const half = (name: string) => `math(${MATH_FUNCTIONS.indexOf(name)}, radians / 2, 0)`;
  const isFree = !field.readOnly && field.min === undefined && field.max === undefined;
  // The parts are numbers within 1 unless one is NaN, so one test stands for the checks of `set`.
  const finish = `if (${isFree} && x * x + y * y + z * z + w * w < 2) {
      ${storeUnchecked(offset, ["x", "y", "z", "w"])}
    } else this.set(x, y, z, w);`;
  return `
    setYaw(radians) { var x = 0, y = ${half("sin")}, z = 0, w = ${half("cos")}; ${finish} }
    setAxisAngle(x, y, z, radians) {
      var scale = ${half("sin")} / sqrt(x * x + y * y + z * z), w = ${half("cos")};
      x *= scale; y *= scale; z *= scale; ${finish}
    }`;
}

function vectorClass(slot: Slot, index: number, axes: readonly string[]): string {
  const accessors = axes.map(
    (axis, at) => `get ${axis}() { ${load(slot.offset + at)} }
      set ${axis}(value) { ${store(slot, index, slot.offset + at, ["value"])} }`,
  );
  return `class Vector${index} { ${CONSTRUCTOR} ${accessors.join("\n")}
    set(${axes}) { ${store(slot, index, slot.offset, axes)} }
    copy(from) { this.set(...numbers(slots[${index}], from)); }
    toJSON() { return { ${axes.map((axis) => `${axis}: this.${axis}`)} }; }
    ${axes.length === 4 ? rotations(slot) : ""} }
    guardVector(Vector${index}.prototype, slots[${index}]);`;
}

function member(slot: Slot, index: number): string {
  const key = `[${JSON.stringify(slot.field.name)}]`;
  if (axesOf(slot.field)) {
    return `#v${index};
      get ${key}() { return this.#v${index} ??= new Vector${index}(this.#c); }
      set ${key}(value) { this${key}.copy(value); }`;
  }
  const decode = DECODE[slot.field.kind];
  const getWord = decode
    ? `var c = this.#c, word = c.column.words[c.at + ${slot.offset}]; return ${decode};`
    : `return accessors[${index}].get(this.#c);`;
  const [get, set] =
    slot.field.kind === "f32"
      ? [load(slot.offset), store(slot, index, slot.offset, ["value"])]
      : [getWord, `accessors[${index}].set(this.#c, value);`];
  const refusal = `throw readOnly(slots[${index}]);`;
  return `get ${key}() { ${get} } set ${key}(value) { ${slot.field.readOnly ? refusal : set} }`;
}

/** The numbers of a vector that is assigned as a whole. */
function numbers({ field, place }: Slot, value: unknown): unknown[] {
  const axes = axesOf(field) ?? [];
  if (Array.isArray(value)) {
    if (value.length === axes.length) return value;
  } else if (typeof value === "object" && value !== null) {
    return axes.map((axis) => (value as Json)[axis]);
  }
  throw badValue(place, value, `[${axes.join(", ")}] or { ${axes.join(", ")} }`);
}

function badRotation({ place }: Slot): Error {
  return badValue(place, [0, 0, 0, 0], "a rotation; none is [0, 0, 0, 1]");
}

function guardVector(prototype: object, { place }: Slot): void {
  const remedy = `${listing(prototype)} There is no vector maths library: work on the numbers.`;
  guardMembers(prototype, `\`${place}\``, remedy);
}

/** Generates the view class of the schema with this `id`. */
export function viewClass(id: number, schema: Schema, tools: ViewTools): ViewClass {
  let end = 0;
  const slots = schema.fields.map((field): Slot => {
    const offset = end;
    end += axesOf(field)?.length ?? 1;
    return { schema: id, field, offset, place: `${schema.name}.${field.name}` };
  });
  const vectors = slots.map((slot, index) => {
    const axes = axesOf(slot.field);
    return axes ? vectorClass(slot, index, axes) : "";
  });
  const accessors = slots.map((slot) =>
    slot.field.kind === "f32" || axesOf(slot.field) ? undefined : accessorOf(slot, tools.link),
  );
  const refusals = { badNumber, badRotation, readOnly, guardVector };
  const scope = { slots, accessors, math: tools.math, sqrt: Math.sqrt, numbers, ...refusals };
  const source = `(function ({ ${Object.keys(scope)} }) { ${vectors.join("\n")}
    return class View { ${CONSTRUCTOR}
      toJSON() { return Object.fromEntries(slots.map(({ field }) => [field.name, this[field.name]])); }
      ${slots.map(member).join("\n")} }; })`;
  const View = (tools.evaluate(source) as (given: typeof scope) => ViewClass)(scope);
  guardMembers(View.prototype, `\`${schema.name}\``);
  return View;
}
