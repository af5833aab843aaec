// One field of all the rows of a query, as a packed typed array. It is a copy, so that the engine
// can check every number on the way back, and so that no growth of its memory empties the array.

import { badValue } from "../runtime/fault.ts";
import { readOnly, type Slot } from "./accessors.ts";
import type { Layout } from "./layouts.ts";
import type { Link } from "./link.ts";
import { BODY, type Numbers, type Parcel, Verb } from "./parcel.ts";
import { axesOf, type Field, wordsOf } from "./schema.ts";
import type { Column, Table } from "./storage.ts";

const isNumeric = (field: Field) => field.kind === "f32" || field.kind === "i32" || axesOf(field);
const classOf = ({ field }: Slot) => (field.kind === "i32" ? Int32Array : Float32Array);

function slotOf({ slots, schema }: Layout, name: string): Slot {
  const slot = slots[name];
  if (slot && isNumeric(slot.field)) return slot;
  const names = schema.fields.filter(isNumeric).map((field) => field.name);
  const expected = `a field of ${schema.name} that holds numbers: ${names.join(", ") || "it has none"}`;
  throw badValue("The column", name, expected);
}

function lengthOf(tables: readonly Table[], { field }: Slot): number {
  let rows = 0;
  for (let index = 0; index < tables.length; index++) rows += tables[index].entities.length;
  return rows * wordsOf(field);
}

export class Columns {
  readonly #link: Link;
  /** The array that each field was last read into, and in which run. A later run fills it again. */
  readonly #spares = new Map<Slot, { numbers: Numbers; run: number }>();

  constructor(link: Link) {
    this.#link = link;
  }

  read(tables: readonly Table[], layout: Layout, name: string): Numbers {
    const slot = slotOf(layout, name);
    const length = lengthOf(tables, slot);
    if (layout.stride === wordsOf(slot.field)) return this.#readWhole(tables, slot, length);
    this.#link.deliver(this.#parcel(Verb.ReadColumn, tables, slot, length));
    return this.#link.storage.parcel(length + tables.length).unpack(this.#array(slot, length));
  }

  write(tables: readonly Table[], layout: Layout, name: string, numbers: unknown): void {
    const slot = slotOf(layout, name);
    const [length, Class] = [lengthOf(tables, slot), classOf(slot)];
    if (slot.field.readOnly) throw readOnly(slot);
    if (!(numbers instanceof Class) || numbers.length !== length) {
      const given = ArrayBuffer.isView(numbers)
        ? "an array of that type and length"
        : typeof numbers;
      throw badValue(`The column ${slot.place}`, given, `a ${Class.name} of ${length} numbers`);
    }
    this.#link.deliver(this.#parcel(Verb.WriteColumn, tables, slot, length).pack(numbers));
  }

  /** The only field of a component lies packed already. */
  #readWhole(tables: readonly Table[], slot: Slot, length: number): Numbers {
    this.#link.pay(length);
    const numbers = this.#array(slot, length);
    for (let index = 0, at = 0; index < tables.length; index++) {
      const { words, floats } = this.#link.storage.column(tables[index], slot.schema) as Column;
      numbers.set(numbers instanceof Float32Array ? floats : words, at);
      at += words.length;
    }
    return numbers;
  }

  #parcel(verb: Verb, tables: readonly Table[], slot: Slot, length: number): Parcel {
    this.#link.pay(length);
    const parcel = this.#link.storage.parcel(length + tables.length);
    for (let at = 0; at < tables.length; at++) parcel.words[BODY + length + at] = tables[at].id;
    return parcel.address(verb, length, tables.length, 0, slot);
  }

  #array(slot: Slot, length: number): Numbers {
    const { runs } = this.#link.storage;
    let spare = this.#spares.get(slot);
    if (!spare || spare.run === runs || spare.numbers.length !== length) {
      spare = { numbers: Object.preventExtensions(new (classOf(slot))(length)), run: runs };
      this.#spares.set(slot, spare);
    }
    spare.run = runs;
    return spare.numbers;
  }
}
