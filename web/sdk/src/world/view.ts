// Makes the class through which scripts see a schema's rows.
//
// The classes are generated as source text. Closures would be shorter, but V8 shares type feedback
// between all closures of one function, so every field of every component would go through the
// same megamorphic accessor; with its own text, `transform.position.y = 1` is inlined to a store.

import type { Port } from "../host/port.ts";
import { guardMembers } from "../runtime/guard.ts";
import { accessorOf, badNumber, readOnly, type Slot } from "./accessors.ts";
import type { Cursor } from "./cursor.ts";
import { CONSTRUCTOR, load, store } from "./floats.ts";
import type { Link } from "./link.ts";
import { LiveMap } from "./maps.ts";
import { axesOf, type Field, type Schema, wordsOf } from "./schema.ts";
import { VECTOR_SCOPE, vectorClass } from "./vector.ts";

export type ViewClass = new (cursor: Cursor) => object;

/** What generating a class needs. */
export interface ViewTools {
  readonly link: Link;
  readonly math: Port["math"];
  evaluate(code: string): unknown;
}

/** Reads of the words that need no lookup, written out because every call counts in QuickJS. */
const DECODE: Record<string, string | undefined> = {
  i32: "word",
  bool: "word !== 0",
  entity: "word < 0 ? null : word",
};

/** Source text for the object that a field reads as, if it is one that follows the view's cursor. */
function part({ field }: Slot, index: number): string | undefined {
  if (axesOf(field)) return `new Vector${index}(this.#c)`;
  if (field.fields) return `new Record${index}(this.#c)`;
  return field.kind === "map"
    ? `new LiveMap(this.#c, slots[${index}], accessors[${index}], link)`
    : undefined;
}

function member(slot: Slot, index: number): string {
  const { field, offset } = slot;
  const key = `[${JSON.stringify(field.name)}]`;
  const [made, decode] = [part(slot, index), DECODE[field.kind]];
  let get = `return accessors[${index}].get(this.#c);`;
  let set = `accessors[${index}].set(this.#c, value);`;
  if (made) get = `return this.#v${index} ??= ${made};`;
  if (decode) get = `var c = this.#c, word = c.column.words[c.at + ${offset}]; return ${decode};`;
  if (axesOf(field)) set = `this${key}.copy(value);`;
  if (field.kind === "f32") [get, set] = [load(offset), store(slot, index, offset, ["value"])];
  if (field.readOnly) set = `throw readOnly(slots[${index}]);`;
  return `${made ? `#v${index};` : ""} get ${key}() { ${get} } set ${key}(value) { ${set} }`;
}

/** Source text for the class `name`, and those of its fields, which it adds to `slots`. */
function recordClass(name: string, fields: readonly Field[], owner: Owner, slots: Slot[]): string {
  const { schema, depth } = owner;
  const [parts, members]: string[][] = [[], []];
  let { offset } = owner;
  for (const field of fields) {
    const slot = { schema, field, offset, depth, place: `${owner.place}.${field.name}` };
    const [index, axes] = [slots.push(slot) - 1, axesOf(field)];
    if (axes) parts.push(vectorClass(slot, index, axes));
    if (field.fields) {
      parts.push(recordClass(`Record${index}`, field.fields, { ...slot, depth: depth + 1 }, slots));
    }
    members.push(member(slot, index));
    offset += wordsOf(field);
  }
  const names = JSON.stringify(fields.map((field) => field.name));
  return `${parts.join("\n")}
    class ${name} { ${CONSTRUCTOR}
      toJSON() { return Object.fromEntries(${names}.map((name) => [name, this[name]])); }
      ${members.join("\n")} }
    guardMembers(${name}.prototype, ${JSON.stringify(`\`${owner.place}\``)});`;
}

/** Where the fields of a record begin. */
type Owner = Omit<Slot, "field">;

/** Generates the view class of the schema with this `id`. */
export function viewClass(id: number, schema: Schema, tools: ViewTools): ViewClass {
  const { link, math } = tools;
  const slots: Slot[] = [];
  const owner = { schema: id, offset: 0, depth: 0, place: schema.name };
  const classes = recordClass("View", schema.fields, owner, slots);
  const accessors = slots.map((slot) =>
    slot.field.kind === "f32" || axesOf(slot.field) ? undefined : accessorOf(slot, link),
  );
  const helpers = { badNumber, readOnly, guardMembers, LiveMap, ...VECTOR_SCOPE };
  const scope = { slots, accessors, link, math, ...helpers };
  const source = `(function ({ ${Object.keys(scope)} }) { ${classes} return View; })`;
  return (tools.evaluate(source) as (given: typeof scope) => ViewClass)(scope);
}
