// Freezes what modules hold once they have loaded, so that no state can hide from a snapshot.

import { measureCurve, Scratch } from "../maths/scratch.ts";
import { Fault } from "./fault.ts";

const REMEDY = "Keep what changes in a resource or a component, and use a plain array for a table.";
/** A collection of more items is a table: its maths objects are frozen, and cost a run nothing. */
const MAX_SCRATCH_ITEMS = 16;

/** Freezes the values of one set of scripts. */
export class Sealer {
  readonly #seen = new Set<unknown>();
  readonly #patterns: RegExp[] = [];
  readonly #scratch = new Scratch();

  /** Freezes everything that can be reached from `root`, the module-level variable `name`. */
  seal(root: unknown, name: string): void {
    const [loose, inTables]: unknown[][] = [[root], []];
    while (loose.length + inTables.length > 0) {
      const isInTable = loose.length === 0;
      const value = (isInTable ? inTables : loose).pop();
      if (!isOwnObject(value) || this.#seen.has(value)) continue;
      this.#seen.add(value);
      if (value instanceof RegExp) {
        if (value.global || value.sticky) this.#patterns.push(value);
        continue;
      }
      if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer || isGenerator(value)) {
        throw new Fault("T0304", `\`${name}\` holds module state that cannot be frozen.`, REMEDY);
      }
      measureCurve(value);
      const pending = isInTable || sizeOf(value) > MAX_SCRATCH_ITEMS ? inTables : loose;
      for (const key of Reflect.ownKeys(value)) {
        if (key !== "prototype") pending.push(Object.getOwnPropertyDescriptor(value, key)?.value);
      }
      if (value instanceof Map || value instanceof Set) {
        for (const entry of value.entries()) pending.push(...entry);
        lockCollection(value, name);
      }
      if (isInTable || !this.#scratch.keep(value)) Object.freeze(value);
    }
  }

  /** Rewinds what is not frozen: maths objects, and regular expressions that remember a match. */
  rewind(): void {
    this.#scratch.rewind();
    for (let index = 0; index < this.#patterns.length; index++) {
      (this.#patterns[index] as RegExp).lastIndex = 0;
    }
  }
}

function sizeOf(value: object): number {
  if (value instanceof Map || value instanceof Set) return value.size;
  return Array.isArray(value) ? value.length : 0;
}

/** In a browser the language's own objects and prototypes belong to the page too, so must stay open. */
export function isOwnObject(value: unknown): value is object {
  if (typeof value === "function") {
    return !/\[native code\]\s*}$/.test(Function.prototype.toString.call(value));
  }
  if (typeof value !== "object" || value === null) return false;
  const Class = Object.getOwnPropertyDescriptor(value, "constructor")?.value;
  return value !== JSON && value !== Reflect && Class?.prototype !== value;
}

export function isGenerator(value: object): boolean {
  return Object.prototype.toString.call(value) === "[object Generator]";
}

function lockCollection(collection: object, name: string): void {
  if (!Object.isExtensible(collection)) {
    throw new Fault(
      "T0304",
      `\`${name}\` holds a Map or a Set that \`Object.freeze\` leaves open to change.`,
      "Remove the `Object.freeze`: collections are locked once the scripts have loaded.",
    );
  }
  const refuse = () => {
    throw new Fault("T0304", `\`${name}\` is module state, which a system cannot change.`, REMEDY);
  };
  for (const method of ["add", "set", "delete", "clear"]) {
    if (method in collection) Reflect.defineProperty(collection, method, { value: refuse });
  }
}
