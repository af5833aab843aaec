// Source text for the views of vector and rotation fields, and what that text calls.

import { MATH_FUNCTIONS } from "../host/port.ts";
import { badValue } from "../runtime/fault.ts";
import { guardMembers, listing } from "../runtime/guard.ts";
import type { Slot } from "./accessors.ts";
import { CONSTRUCTOR, load, store, storeUnchecked } from "./floats.ts";
import { axesOf, type Json } from "./schema.ts";

/** The methods that make a rotation from an angle. */
function rotations({ field, offset }: Slot): string {
  const half = (name: string) => `math(${MATH_FUNCTIONS.indexOf(name)}, radians / 2, 0)`;
  const isFree = !field.readOnly && field.min === undefined && field.max === undefined;
  // The parts are numbers within 1 unless one is NaN, so one test stands for the checks of `set`.
  const finish = `if (${isFree} && x * x + y * y + z * z + w * w < 2) {
      ${storeUnchecked(offset, ["x", "y", "z", "w"])}
    } else this.set(x, y, z, w);`;
  return `
    setYaw(radians) { var x = 0, y = ${half("sin")}, z = 0, w = ${half("cos")}; ${finish} }
    setAxisAngle(x, y, z, radians) {
      var scale = ${half("sin")} / sqrt(x * x + y * y + z * z), w = ${half("cos")};
      x *= scale; y *= scale; z *= scale; ${finish}
    }`;
}

export function vectorClass(slot: Slot, index: number, axes: readonly string[]): string {
  const accessors = axes.map(
    (axis, at) => `get ${axis}() { ${load(slot.offset + at)} }
      set ${axis}(value) { ${store(slot, index, slot.offset + at, ["value"])} }`,
  );
  return `class Vector${index} { ${CONSTRUCTOR} ${accessors.join("\n")}
    set(${axes}) { ${store(slot, index, slot.offset, axes)} }
    copy(from) { this.set(...numbers(slots[${index}], from)); }
    toJSON() { return { ${axes.map((axis) => `${axis}: this.${axis}`)} }; }
    ${axes.length === 4 ? rotations(slot) : ""} }
    guardVector(Vector${index}.prototype, slots[${index}]);`;
}

/** The numbers of a vector that is assigned as a whole. */
function numbers({ field, place }: Slot, value: unknown): unknown[] {
  const axes = axesOf(field) ?? [];
  if (Array.isArray(value)) {
    if (value.length === axes.length) return value;
  } else if (typeof value === "object" && value !== null) {
    return axes.map((axis) => (value as Json)[axis]);
  }
  throw badValue(place, value, `[${axes.join(", ")}] or { ${axes.join(", ")} }`);
}

function badRotation({ place }: Slot): Error {
  return badValue(place, [0, 0, 0, 0], "a rotation; none is [0, 0, 0, 1]");
}

function guardVector(prototype: object, { place }: Slot): void {
  const remedy = `${listing(prototype)} There is no vector maths library: work on the numbers.`;
  guardMembers(prototype, `\`${place}\``, remedy);
}

/** What the source text refers to. */
export const VECTOR_SCOPE = { sqrt: Math.sqrt, numbers, badRotation, guardVector };
