// Source text for the views of vector and rotation fields, and what that text calls.

import { MATH_FUNCTIONS } from "../host/port.ts";
import { type ClassName, inheritMaths } from "../maths/fields.ts";
import { badValue } from "../runtime/fault.ts";
import type { Slot } from "./accessors.ts";
import { CONSTRUCTOR, load, store, storeUnchecked } from "./floats.ts";
import { axesOf, badVector } from "./schema.ts";

const CLASSES: Record<number, ClassName> = { 2: "Vector2", 3: "Vector3", 4: "Quaternion" };

/** The methods that make a rotation from an angle, and the names by which Three.js reads one. */
function rotations({ field, offset }: Slot): string {
  const half = (name: string) => `math(${MATH_FUNCTIONS.indexOf(name)}, radians / 2, 0)`;
  const isFree = !field.readOnly && field.min === undefined && field.max === undefined;
  // The parts are numbers within 1 unless one is NaN, so one test stands for the checks of `set`.
  const finish = `if (${isFree} && x * x + y * y + z * z + w * w < 2) {
      ${storeUnchecked(offset, ["x", "y", "z", "w"])}
    } else this.set(x, y, z, w);
    return this;`;
  return `${[..."xyzw"].map((axis, at) => `get _${axis}() { ${load(offset + at)} }`).join("")}
    setYaw(radians) { var x = 0, y = ${half("sin")}, z = 0, w = ${half("cos")}; ${finish} }
    setAxisAngle(x, y, z, radians) {
      var scale = ${half("sin")} / sqrt(x * x + y * y + z * z), w = ${half("cos")};
      x *= scale; y *= scale; z *= scale; ${finish}
    }`;
}

/**
 * The methods that loops over entities lean on, with Three.js's arithmetic. With text of their own
 * they are inlined and make no garbage; maths/fields.ts supplies the rest.
 */
function arithmetic({ offset }: Slot, axes: readonly string[]): string {
  const method = (head: string, part: (old: string, axis: string) => string) =>
    `${head} { var c = this.#c, floats = c.column.floats, at = c.at;
      return this.set(${axes.map((axis, at) => part(`floats[at + ${offset + at}]`, axis))}); }`;
  return [
    method("add(v)", (old, axis) => `${old} + v.${axis}`),
    method("sub(v)", (old, axis) => `${old} - v.${axis}`),
    method("addScaledVector(v, s)", (old, axis) => `${old} + v.${axis} * s`),
    method("multiplyScalar(s)", (old) => `${old} * s`),
    method("lerp(v, t)", (old, axis) => `${old} + (v.${axis} - ${old}) * t`),
  ].join("\n");
}

export function vectorClass(slot: Slot, index: number, axes: readonly string[]): string {
  const accessors = axes.map(
    (axis, at) => `get ${axis}() { ${load(slot.offset + at)} }
      set ${axis}(value) { ${store(slot, index, slot.offset + at, ["value"])} }`,
  );
  return `class Vector${index} { ${CONSTRUCTOR} ${accessors.join("\n")}
    set(${axes}) { ${store(slot, index, slot.offset, axes)} return this; }
    copy(from) {
      return typeof from === "object" && from !== null && !isArray(from)
        ? this.set(${axes.map((axis) => `from.${axis}`)})
        : this.set(...numbers(slots[${index}], from));
    }
    toJSON() { return { ${axes.map((axis) => `${axis}: this.${axis}`)} }; }
    ${axes.length === 4 ? rotations(slot) : arithmetic(slot, axes)} }
    inheritMaths(Vector${index}.prototype, "${CLASSES[axes.length]}", slots[${index}].place);`;
}

/** The numbers of a vector that is assigned as a list. */
function numbers({ field, place }: Slot, value: unknown): unknown[] {
  const axes = axesOf(field) ?? [];
  if (Array.isArray(value) && value.length === axes.length) return value;
  throw badVector(field, value, place);
}

function badRotation({ place }: Slot): Error {
  return badValue(place, [0, 0, 0, 0], "a rotation; none is [0, 0, 0, 1]");
}

/** What the source text refers to. */
export const VECTOR_SCOPE = {
  sqrt: Math.sqrt,
  isArray: Array.isArray,
  numbers,
  badRotation,
  inheritMaths,
};
