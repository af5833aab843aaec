// Reading and writing the fields that are not plain floats, and the refusals of all fields.

import { TextOp } from "../host/port.ts";
import { badValue, expectText, Fault } from "../runtime/fault.ts";
import type { Cursor } from "./cursor.ts";
import type { Link } from "./link.ts";
import type { FieldAt } from "./parcel.ts";
import { colorText, type Field, fromEngine, hexOf, toEngine } from "./schema.ts";

const MAX_I32 = 2 ** 31 - 1;
/** How many lists of one field are kept decoded. */
const RECENT_LISTS = 64;

/** A field, and where it is. */
export interface Slot extends FieldAt {
  readonly field: Field;
  /** "Component.field", for messages. */
  readonly place: string;
}

/** A slot as it goes in a request. */
export function fieldAt({ schema, offset, depth }: Slot): FieldAt {
  return { schema, offset, depth };
}

export interface Accessor {
  /** Undefined for the kinds that view.ts reads by itself. */
  readonly get: ((cursor: Cursor) => unknown) | undefined;
  set(cursor: Cursor, value: unknown): void;
}

/** The fault for a value that a numeric field does not accept. */
export function badNumber({ field, place }: Slot, value: unknown): Fault {
  const { min, max, unit } = field;
  if (field.kind === "quat" && !Number.isFinite(value)) {
    const turns = "`setYaw(radians)`, `setAxisAngle(x, y, z, radians)` or `setFromEuler(euler)`";
    const expected = `the four finite numbers of a quaternion. For an angle, call ${turns}`;
    return badValue(place, value, expected);
  }
  const noun = field.kind === "i32" ? "a whole 32-bit number" : "a finite number";
  const bounds = [
    min === undefined ? "" : `at least ${min}`,
    max === undefined ? "" : `at most ${max}`,
  ];
  const range = bounds.filter(Boolean).join(" and ");
  return badValue(place, value, range ? `${noun} of ${range}${unit ? ` ${unit}` : ""}` : noun);
}

/** The fault for writing a field that only the engine writes. */
export function readOnly({ place }: Slot): Fault {
  return new Fault(
    "T0311",
    `${place} is written only by the engine.`,
    "Read it, but do not assign to it.",
  );
}

/** An entity from a script as a word: -1 for none. */
export function entityWord(place: string, value: unknown): number {
  if (typeof value === "number" && (value & MAX_I32) === value) return value;
  if (value === null || value === undefined) return -1;
  throw badValue(place, value, "an entity, such as `world.find(id)` gives, or null");
}

export function isWhole(value: unknown, min: number, max: number): value is number {
  return typeof value === "number" && (value | 0) === value && value >= min && value <= max;
}

/** A colour from a script as a word, if it is one. */
export function colorWord(value: unknown): number | undefined {
  if (typeof value !== "string") return hexOf(value);
  if (!/^#([\da-f]{3}){1,2}$/i.test(value)) return undefined;
  const digits = value.slice(1);
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}

/** The words of a value that only the engine can encode. */
function encodeWhole(slot: Slot, value: unknown, link: Link): number[] {
  const given = toEngine(slot.field, value, slot.place) ?? null;
  return link.request({ op: "encode", at: fieldAt(slot), value: given }) as number[];
}

/**
 * Decodes a list or a map once, so that `view.items[i]` in a loop is not quadratic. Lists are remembered for
 * one run: handles are reused between ticks, and a restored game must spend the same steps.
 */
function listReader(slot: Slot, link: Link): (handle: number) => unknown {
  const recent = new Map<number, unknown>();
  let run = -1;
  return (handle) => {
    if (run !== link.storage.runs) recent.clear();
    run = link.storage.runs;
    let list = recent.get(handle);
    if (list) {
      link.pay();
    } else {
      list = fromEngine(slot.field, link.request({ op: "decode", at: fieldAt(slot), handle }));
      if (recent.size === RECENT_LISTS) recent.clear();
      recent.set(handle, list);
    }
    return list;
  };
}

/** The accessor of a field that is neither an "f32" nor a vector. */
export function accessorOf(slot: Slot, link: Link): Accessor {
  const { field, offset, place, schema } = slot;
  const word = (
    decode: ((word: number) => unknown) | undefined,
    encode: (value: unknown) => number,
  ): Accessor => ({
    get: decode && ((cursor) => decode(cursor.read(offset))),
    set: (cursor, value) => cursor.write(offset, encode(value)),
  });
  switch (field.kind) {
    case "i32":
      return word(undefined, (value) => {
        if (isWhole(value, field.min ?? -Infinity, field.max ?? Infinity)) return value;
        throw badNumber(slot, value);
      });
    case "bool":
      return word(undefined, (value) => {
        if (typeof value === "boolean") return value ? 1 : 0;
        throw badValue(place, value, "true or false");
      });
    case "color":
      return word(colorText, (value) => {
        const hex = colorWord(value);
        if (hex !== undefined) return hex;
        throw badValue(place, value, 'a colour such as "#ff8800", 0xff8800 or a `Color`');
      });
    case "enum": {
      const options: readonly unknown[] = field.options ?? [];
      return word(
        (index) => options[index],
        (value) => {
          if (options.includes(value)) return options.indexOf(value);
          throw badValue(place, value, `one of: ${options.join(", ")}`);
        },
      );
    }
    case "entity":
      return word(undefined, (value) => entityWord(place, value));
    case "list":
    case "map":
      return word(listReader(slot, link), (value) => encodeWhole(slot, value, link)[0]);
    case "array":
    case "record":
      return {
        get: field.fields ? undefined : (cursor) => link.arrays.get(slot, cursor),
        set(cursor, value) {
          const handle = field.fields ? undefined : link.arrays.encode(slot, value);
          const words = handle === undefined ? encodeWhole(slot, value, link) : [handle];
          for (const [index, word] of words.entries()) cursor.write(offset + index, word);
          link.arrays.forget(cursor.entity, schema, offset, words.length);
        },
      };
    default:
      return word(
        (handle) => link.text(handle),
        (value) => link.askText(TextOp.Store, expectText(place, value)),
      );
  }
}
