// Module-level maths objects, such as `const tmp = new Vector3()`. Systems may change them, and
// find them as the modules left them, so they carry nothing from one run to the next.

import { isMathsObject, lendLibrary, library, libraryOwner } from "./library.ts";

type Properties = Record<PropertyKey, unknown>;

export class Scratch {
  readonly #owner = libraryOwner();
  /** Three lists of one length: an object, one of its keys, and the value to put back. */
  readonly #objects: Properties[] = [];
  readonly #keys: PropertyKey[] = [];
  readonly #values: unknown[] = [];
  /** The `elements` of the matrices that have been kept. */
  readonly #elements = new Set<unknown>();

  /** Remembers `value` as it is now, if it is a maths object, and says whether it was. */
  keep(value: object): boolean {
    if (!this.#elements.has(value) && !isMathsObject(value)) return false;
    for (const key of Reflect.ownKeys(value)) {
      const property = Object.getOwnPropertyDescriptor(value, key);
      if (key === "elements") this.#elements.add(property?.value);
      if (!property?.writable || key === "length") continue;
      this.#objects.push(value as Properties);
      this.#keys.push(key);
      this.#values.push(property.value);
    }
    Object.seal(value);
    return true;
  }

  /** Puts every value back. */
  rewind(): void {
    lendLibrary(this.#owner);
    const objects = this.#objects;
    for (let index = 0; index < objects.length; index++) {
      // `Reflect`, because a system may have frozen the object since.
      Reflect.set(objects[index], this.#keys[index], this.#values[index]);
    }
  }
}

/** Fills the caches of a curve, which it would otherwise do again in every run, or fail to. */
export function measureCurve(value: object): void {
  if (!isMathsObject(value) || !(value instanceof library().Curve)) return;
  try {
    value.getLength();
    value.getLengths();
  } catch {
    // It has too few points as yet. A system that gives it more also measures it.
  }
}
