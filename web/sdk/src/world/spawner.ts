// Spawning. Values that are plain words go to the engine as patches on a prefab's rows. Anything
// else, and anything that may be wrong, goes as JSON, for the engine to encode or to explain.

import { TextOp } from "../host/port.ts";
import { colorWord, isWhole, type Slot } from "./accessors.ts";
import { MAX_F32 } from "./floats.ts";
import type { Layouts } from "./layouts.ts";
import type { Link } from "./link.ts";
import { BODY, Verb } from "./parcel.ts";
import { type Field, type Json, recordToEngine } from "./schema.ts";

/** A schema, a word of its row or -1 for none, and the value of that word. */
const PATCH = 3;
const MAX_WORDS = 512 * PATCH;
/** Longer strings go as JSON, where the engine can name the field that they do not fit in. */
const MAX_TEXT = 1024;

function isPlain(value: unknown): value is Json {
  return (
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

export class Spawner {
  readonly #link: Link;
  readonly #layouts: Layouts;
  /** The number of each prefab, from 1. */
  #prefabs: Map<string, number> | undefined;
  /** Gathered here first: storing a text can detach the parcel. */
  readonly #words = new Int32Array(MAX_WORDS);
  readonly #floats = new Float32Array(this.#words.buffer);
  /** -1 unless patches are being gathered. */
  #length = -1;

  constructor(link: Link, layouts: Layouts) {
    this.#link = link;
    this.#layouts = layouts;
  }

  /** `parent` is -1 for none. */
  spawn(prefab: string | null, given: object, name: string, parent: number): number {
    const link = this.#link;
    const number = prefab === null ? 0 : this.#number(prefab);
    // A getter among the values can itself spawn.
    const length = number === undefined || this.#length >= 0 ? -1 : this.#gather(given, name);
    if (length < 0) return this.#spawnFromJson(prefab, given, name, parent);
    link.pay();
    const parcel = link.storage.parcel(length);
    const from = this.#words;
    for (let at = 0; at < length; at++) parcel.words[BODY + at] = from[at];
    return link.deliver(parcel.address(Verb.Spawn, length, number as number, parent));
  }

  #spawnFromJson(prefab: string | null, given: object, name: string, parent: number): number {
    const components: Json = {};
    for (const [name, values] of Object.entries(given)) {
      components[name] = recordToEngine(this.#layouts.schema(name), values);
    }
    const spawn = { op: "spawn", prefab, components, name, parent: parent < 0 ? null : parent };
    return this.#link.request(spawn) as number;
  }

  #number(prefab: string): number | undefined {
    if (!this.#prefabs) {
      const paths = this.#link.consult({ op: "prefabs" }) as string[];
      this.#prefabs = new Map(paths.map((path, index) => [path, index + 1]));
    }
    return this.#prefabs.get(prefab);
  }

  /** How many words of patches there are; -1 if some value needs JSON. */
  #gather(given: object, name: string): number {
    this.#length = 0;
    try {
      const naming = name ? this.#layouts.named("Name")?.slots.name : undefined;
      return this.#components(given) && (!naming || this.#field(naming, name)) ? this.#length : -1;
    } finally {
      this.#length = -1;
    }
  }

  #components(given: object): boolean {
    if (!isPlain(given)) return false;
    for (const name in given) {
      const layout = this.#layouts.named(name);
      const values = given[name];
      if (layout?.schema.role !== "component" || layout.schema.internal) return false;
      if (!isPlain(values) || !this.#word(layout.id, -1, 0)) return false;
      for (const key in values) {
        const slot = layout.slots[key];
        if (!slot || !this.#field(slot, values[key])) return false;
      }
    }
    return true;
  }

  #field(slot: Slot, value: unknown): boolean {
    switch (slot.field.kind) {
      case "f32":
        return this.#float(slot, 0, value);
      case "vec2":
        return this.#vector(slot, 2, value);
      case "vec3":
        return this.#vector(slot, 3, value);
      case "quat":
        return this.#vector(slot, 4, value) && this.#isRotation();
      default: {
        const word = this.#encode(slot.field, value);
        return word !== undefined && this.#word(slot.schema, slot.offset, word);
      }
    }
  }

  #encode(field: Field, value: unknown): number | undefined {
    switch (field.kind) {
      case "i32":
        return isWhole(value, field.min ?? -Infinity, field.max ?? Infinity) ? value : undefined;
      case "bool":
        return typeof value === "boolean" ? Number(value) : undefined;
      case "color":
        return colorWord(value);
      case "entity":
        return value === null ? -1 : isWhole(value, 0, Infinity) ? value : undefined;
      case "enum": {
        const index = field.options?.indexOf(value as string) ?? -1;
        return index < 0 ? undefined : index;
      }
      case "text":
      case "asset":
        if (typeof value !== "string" || value.length > MAX_TEXT) return undefined;
        return this.#link.askText(TextOp.Store, value);
      default:
        return undefined;
    }
  }

  #vector(slot: Slot, width: number, value: unknown): boolean {
    if (typeof value !== "object" || value === null) return false;
    if (Array.isArray(value)) {
      for (let at = 0; at < width; at++) if (!this.#float(slot, at, value[at])) return false;
      return value.length === width;
    }
    const named = value as Json;
    return (
      this.#float(slot, 0, named.x) &&
      this.#float(slot, 1, named.y) &&
      (width < 3 || this.#float(slot, 2, named.z)) &&
      (width < 4 || this.#float(slot, 3, named.w))
    );
  }

  /** Whether the last four patches are not all zero. */
  #isRotation(): boolean {
    const floats = this.#floats;
    const last = this.#length - 1;
    return !!(
      floats[last] ||
      floats[last - PATCH] ||
      floats[last - 2 * PATCH] ||
      floats[last - 3 * PATCH]
    );
  }

  #float({ schema, offset, field }: Slot, axis: number, value: unknown): boolean {
    const fits =
      typeof value === "number" &&
      value >= (field.min ?? -MAX_F32) &&
      value <= (field.max ?? MAX_F32) &&
      Math.abs(value) <= MAX_F32;
    if (!fits || !this.#word(schema, offset + axis, 0)) return false;
    this.#floats[this.#length - 1] = value;
    return true;
  }

  #word(schema: number, offset: number, word: number): boolean {
    const at = this.#length;
    if (at === MAX_WORDS) return false;
    this.#words[at] = schema;
    this.#words[at + 1] = offset;
    this.#words[at + 2] = word;
    this.#length = at + PATCH;
    return true;
  }
}
