// Typed-array fields. A script gets a real typed array, which is its own copy: one over the engine's
// memory would be emptied whenever that grew. What it has changed is stored when the system returns.

import type { Slot } from "./accessors.ts";
import type { Cursor } from "./cursor.ts";
import type { Link } from "./link.ts";
import { type Numbers, Verb } from "./parcel.ts";

const CLASSES: Record<string, new (length: number) => Numbers> = {
  Int8: Int8Array,
  Uint8: Uint8Array,
  Int16: Int16Array,
  Uint16: Uint16Array,
  Int32: Int32Array,
  Float32: Float32Array,
};

/** The most numbers that a field holds. */
const MAX_LENGTH = 1 << 20;

interface Open {
  readonly cursor: Cursor;
  readonly numbers: Numbers;
}

/** The arrays that the running system has read. */
export class OpenArrays {
  readonly #link: Link;
  /** By field, and then by entity. */
  readonly #open = new Map<Slot, Map<number, Open>>();

  constructor(link: Link) {
    this.#link = link;
  }

  /** The same array on every read of one run. */
  get(slot: Slot, cursor: Cursor): Numbers {
    // This comes first, so that a row that was kept too long is refused.
    const handle = cursor.read(slot.offset);
    const open = this.#open.get(slot)?.get(cursor.entity);
    if (open) return open.numbers;
    const numbers = this.#read(slot, handle);
    const ofField = this.#open.get(slot) ?? new Map<number, Open>();
    this.#open.set(slot, ofField.set(cursor.entity, { cursor: cursor.copy(), numbers }));
    return numbers;
  }

  /** The handle of `value`, if that is an array of the field's own class; else JSON must carry it. */
  encode(slot: Slot, value: unknown): number | undefined {
    const isOwn = value instanceof CLASSES[slot.field.element as string];
    if (!isOwn || value.length > MAX_LENGTH) return undefined;
    this.#link.pay(value.length);
    return this.#store(slot, value, 0);
  }

  /** Lets go of the arrays in some `words` of a row, because those are being replaced. */
  forget(entity: number, schema: number, offset: number, words: number): void {
    for (const [slot, ofField] of this.#open) {
      const isWithin = slot.offset >= offset && slot.offset < offset + words;
      if (slot.schema === schema && isWithin) ofField.delete(entity);
    }
  }

  /** Stores every open array. One that is refused keeps its old numbers, and is thrown for. */
  close(): void {
    if (this.#open.size === 0) return;
    const refusals = [];
    for (const [slot, ofField] of this.#open) {
      for (const { cursor, numbers } of ofField.values()) {
        const old = cursor.read(slot.offset);
        try {
          const handle = this.#store(slot, numbers, old);
          if (handle !== old) cursor.write(slot.offset, handle);
        } catch (refusal) {
          refusals.push(refusal);
        }
      }
    }
    this.#open.clear();
    if (refusals.length > 0) throw refusals[0];
  }

  #read({ field }: Slot, handle: number): Numbers {
    const link = this.#link;
    const fetch = (room: number) =>
      link.deliver(link.storage.parcel(room).address(Verb.ReadArray, 0, handle));
    const length = field.length ?? fetch(0);
    link.pay(length);
    fetch(length);
    const numbers = new CLASSES[field.element as string](length);
    return Object.preventExtensions(link.storage.parcel(length).unpack(numbers));
  }

  #store(slot: Slot, numbers: Numbers, old: number): number {
    const parcel = this.#link.storage.parcel(numbers.length).pack(numbers);
    return this.#link.deliver(parcel.address(Verb.StoreArray, numbers.length, old, 0, slot));
  }
}
