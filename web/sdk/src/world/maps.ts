// Map fields, which scripts use as they would a `Map`. Every change goes to the engine at once.

import { expectText } from "../runtime/fault.ts";
import { guardMembers } from "../runtime/guard.ts";
import { type Accessor, fieldAt, type Slot } from "./accessors.ts";
import type { Cursor } from "./cursor.ts";
import type { Link } from "./link.ts";
import { frozen, type Json, type Kind, toEngine } from "./schema.ts";

export class LiveMap {
  readonly #cursor: Cursor;
  readonly #slot: Slot;
  /** Reads and writes the whole map. */
  readonly #whole: Accessor;
  readonly #link: Link;

  constructor(cursor: Cursor, slot: Slot, whole: Accessor, link: Link) {
    this.#cursor = cursor;
    this.#slot = slot;
    this.#whole = whole;
    this.#link = link;
    Object.preventExtensions(this);
  }

  get size(): number {
    return Object.keys(this.toJSON()).length;
  }

  get(key: string): unknown {
    const found = this.#ask("mapGet", key) as unknown[];
    return found.length > 0 ? frozen(this.#slot.field.item as Kind, found[0]) : undefined;
  }

  has(key: string): boolean {
    return (this.#ask("mapGet", key) as unknown[]).length > 0;
  }

  set(key: string, value: unknown): this {
    const { field, place, offset } = this.#slot;
    const given = toEngine(field.item as Kind, value, place) ?? null;
    this.#cursor.write(offset, this.#ask("mapSet", key, given) as number);
    return this;
  }

  delete(key: string): boolean {
    if (!this.has(key)) return false;
    this.#cursor.write(this.#slot.offset, this.#ask("mapDelete", key) as number);
    return true;
  }

  clear(): void {
    this.#whole.set(this.#cursor, {});
  }

  keys(): string[] {
    return Object.keys(this.toJSON()).sort();
  }

  values(): unknown[] {
    return this.entries().map(([, value]) => value);
  }

  entries(): [string, unknown][] {
    return Object.entries(this.toJSON()).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  [Symbol.iterator](): Iterator<[string, unknown]> {
    return this.entries().values();
  }

  toJSON(): Json {
    return this.#whole.get?.(this.#cursor) as Json;
  }

  #ask(op: string, key: string, value?: unknown): unknown {
    const slot = this.#slot;
    expectText(`A key of ${slot.place}`, key);
    const handle = this.#cursor.read(slot.offset);
    return this.#link.request({ op, at: fieldAt(slot), handle, key, value });
  }
}

guardMembers(LiveMap.prototype, "A map");
