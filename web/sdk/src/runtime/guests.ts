// Holds npm packages to the rules of the simulation as they run. The calls come from
// crates/script/src/compiler/packages/adapt.rs.
//
// Packages keep tables and scratch in typed arrays, which cannot be frozen, and in plain arrays and
// vectors, which they write. Those are put back before each run of a system; the rest is frozen.

import { Fault } from "./fault.ts";
import { isGenerator, isOwnObject, type Sealer } from "./seal.ts";

const REMEDY =
  "Use another function of the package, or import it in a view script and `send` the result.";

/** What `globalThis` has for a package, beside `Math`. */
const GLOBALS = {
  ...{ Array, ArrayBuffer, Boolean, DataView, Error, JSON, Map, Number, Object, RegExp, Set },
  ...{ String, Symbol, Float32Array, Float64Array, Int32Array, Uint8Array, Uint32Array },
  ...{ isFinite, parseFloat, parseInt },
};

function refuse(_: object, what: string | symbol): never {
  const cause = `This package needs \`${String(what)}\`, which the simulation does not have.`;
  throw new Fault("T0343", cause, REMEDY);
}

function refuseChange(what: string): never {
  throw new Fault(
    "T0304",
    `The package changes ${what}, which is module state: a snapshot or a reload would lose it.`,
    "Make the package's object inside the system, from values that a resource keeps.",
  );
}

const pass = (value: unknown) => value;

export class Guests {
  isLoading = true;
  readonly globals: object;
  /** Every member throws. */
  readonly absent = new Proxy({}, { get: refuse, set: refuse });
  readonly #held: (() => unknown)[] = [];
  readonly #resets: (() => void)[] = [];

  constructor(math: Math) {
    this.globals = Object.freeze({ ...GLOBALS, Math: math });
  }

  /** `Date.now`. Some packages read it as they load, with no effect on what they compute. */
  readonly now = () => (this.isLoading ? 0 : refuse({}, "Date"));

  /** Notes variables that outlast the loading. */
  hold(...variables: (() => unknown)[]): true {
    this.#held.push(...variables);
    return true;
  }

  /** Comes before an assignment to `name`, and gives a function that passes its value on. */
  write(lasts: boolean, name: string): typeof pass {
    return !lasts || this.isLoading ? pass : refuseChange(`\`${name}\``);
  }

  /** Ends the loading, and freezes or remembers all that is held. */
  settle(sealer: Sealer): void {
    this.isLoading = false;
    const pending = this.#held.splice(0).map(valueOrNothing);
    const seen = new Set<unknown>();
    while (pending.length > 0) {
      const value = pending.pop();
      if (!isOwnObject(value) || seen.has(value)) continue;
      seen.add(value);
      if (value instanceof RegExp || value instanceof Map || value instanceof Set) {
        if (Object.isExtensible(value)) sealer.seal(value, "A package's collection");
      } else if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
        this.#resets.push(resetBytes(value));
      } else if (isGenerator(value)) {
        for (const method of ["next", "return", "throw"]) {
          Reflect.defineProperty(value, method, { value: () => refuseChange("a generator") });
        }
      } else {
        const keys = Reflect.ownKeys(value).filter((key) => key !== "prototype");
        const fields = keys.map((key) => Object.getOwnPropertyDescriptor(value, key)?.value);
        for (const field of fields) pending.push(field);
        if (Object.isFrozen(value)) continue;
        if (Array.isArray(value)) this.#resets.push(resetItems(value));
        else if (isVector(value, fields)) this.#resets.push(resetFields(value));
        else Object.freeze(value);
      }
    }
  }

  /** Puts back what the packages held when they had loaded. */
  rewind(): void {
    for (let index = 0; index < this.#resets.length; index++) this.#resets[index]();
  }
}

/** A function may have returned before it declared the variable. */
function valueOrNothing(variable: () => unknown): unknown {
  try {
    return variable();
  } catch {
    return undefined;
  }
}

function isVector(value: object, fields: unknown[]): boolean {
  return typeof value === "object" && fields.every((field) => typeof field === "number");
}

function resetBytes(held: ArrayBuffer | ArrayBufferView): () => void {
  const bytes = ArrayBuffer.isView(held)
    ? new Uint8Array(held.buffer, held.byteOffset, held.byteLength)
    : new Uint8Array(held);
  const saved = bytes.slice();
  // A system may have transferred the buffer since.
  return () => {
    if (bytes.length > 0) bytes.set(saved);
  };
}

function resetItems(items: unknown[]): () => void {
  const saved = items.slice();
  return () => {
    // `Reflect`, because a system may have frozen the array since.
    if (items.length !== saved.length) Reflect.set(items, "length", saved.length);
    for (let index = 0; index < saved.length; index++) {
      if (!Object.is(items[index], saved[index])) Reflect.set(items, index, saved[index]);
    }
  };
}

function resetFields(vector: object): () => void {
  const saved = Object.entries(Object.seal(vector));
  return () => {
    for (const [key, value] of saved) Reflect.set(vector, key, value);
  };
}
