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
import { axesOf, type Schema } from "./schema.ts";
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
  const scope = { slots, accessors, math: tools.math, badNumber, readOnly, ...VECTOR_SCOPE };
  const source = `(function ({ ${Object.keys(scope)} }) { ${vectors.join("\n")}
    return class View { ${CONSTRUCTOR}
      toJSON() { return Object.fromEntries(slots.map(({ field }) => [field.name, this[field.name]])); }
      ${slots.map(member).join("\n")} }; })`;
  const View = (tools.evaluate(source) as (given: typeof scope) => ViewClass)(scope);
  guardMembers(View.prototype, `\`${schema.name}\``);
  return View;
}
