// Source text that reads and writes the floats of a row, for the generated views.

import type { Slot } from "./accessors.ts";
import { SLOTS } from "./cursor.ts";

export const MAX_F32 = 3.4028234663852886e38;

/** Views are reused, so nothing can be kept on one. */
export const CONSTRUCTOR = "#c; constructor(c) { this.#c = c; Object.preventExtensions(this); }";

export function load(offset: number): string {
  return `var c = this.#c; return c.column.floats[c.at + ${offset}];`;
}

/** Checks the variables `names`, and only then stores them from `offset` on. */
export function store(
  { field }: Slot,
  index: number,
  offset: number,
  names: readonly string[],
): string {
  if (field.readOnly) return `throw readOnly(slots[${index}]);`;
  // A bound that was read back from a column is rounded, and must be accepted too.
  const { min = -MAX_F32, max = MAX_F32 } = field;
  const low = Math.max(Math.min(min, Math.fround(min)), -MAX_F32);
  const high = Math.min(Math.max(max, Math.fround(max)), MAX_F32);
  const checks = names.map(
    (name) => `if (!(typeof ${name} === "number" && ${name} >= ${low} && ${name} <= ${high}))
      throw badNumber(slots[${index}], ${name});`,
  );
  // With no range, one comparison clears all the numbers but the very largest.
  const areNumbers = names.map((name) => `typeof ${name} === "number"`).join(" && ");
  const areSmall = `${names.map((name) => `${name} * ${name}`).join(" + ")} < 1e76`;
  const isFree = low === -MAX_F32 && high === MAX_F32;
  const range = `${isFree ? `if (!(${areNumbers} && ${areSmall}))` : ""} { ${checks.join("")} }`;
  const rotation = `if (!(x || y || z || w)) throw badRotation(slots[${index}]);`;
  return range + (names.length === 4 ? rotation : "") + storeUnchecked(offset, names);
}

/** `var`, because QuickJS tests at every use whether a `const` has been initialised. */
export function storeUnchecked(offset: number, names: readonly string[]): string {
  const stores = names.map((name, index) => `floats[at + ${offset + index}] = ${name};`);
  return `var c = this.#c, column = c.column, floats = column.floats, at = c.at, entity = c.entity;
    ${stores.join("")} column.dirty[(entity & ${SLOTS - 1}) >> 5] |= 1 << entity;`;
}
