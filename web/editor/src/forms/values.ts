// Values and names of fields, apart from any control.

import { createContext, useContext } from "react";
import type { Field, FieldKind, Fields, Json } from "../api/index.js";

/** A new value, or a change to a part of the old one, which keeps the rest of each of several. */
export type Update = Json | ((old: Json) => Json);

export function applyUpdate(update: Update, old: Json): Json {
  return typeof update === "function" ? update(old) : update;
}

export interface Editing {
  /** Called all through a drag, and with `undefined` if that is given up. */
  preview(update: Update | undefined): void;
  commit(update: Update): void;
}

export interface ControlProps<Value = Json> {
  field: Field;
  /** Its accessible name. */
  label: string;
  /** Where it is in the form, such as `stats.level`. */
  place: string;
  value: Value;
  disabled: boolean;
  edit: Editing;
}

/** The places at which the things that a form stands for differ. */
export const Mixed = createContext<readonly string[]>([]);

/** Tells whether a place, or anything in it, differs. */
export function useMixed(): (place: string) => boolean {
  const mixed = useContext(Mixed);
  return (place) => mixed.some((it) => it === place || it.startsWith(`${place}.`));
}

/** Edits one item of a list or one member of a record, through the editing of the whole. */
export function within(whole: Editing, key: string | number): Editing {
  const lift = (update: Update) => (old: Json) => {
    if (Array.isArray(old)) return old.map((it, at) => (at === key ? applyUpdate(update, it) : it));
    const members = old as Fields;
    // An entry may have been removed while it was being typed in.
    if (!Object.hasOwn(members, key)) return old;
    return { ...members, [key]: applyUpdate(update, members[key]) };
  };
  return {
    preview: (update) => whole.preview(update === undefined ? undefined : lift(update)),
    commit: (update) => whole.commit(lift(update)),
  };
}

/** A value with what files leave out filled in: members at their defaults, and trailing zeros. */
export function spelled(kind: FieldKind, value: Json): Json {
  switch (kind.kind) {
    case "record": {
      const given = (value ?? {}) as Fields;
      return Object.fromEntries(kind.fields.map((it) => [it.name, memberOf(given, it)]));
    }
    case "list":
      return isPlain(kind.item) ? value : (value as Json[]).map((it) => spelled(kind.item, it));
    case "map": {
      const entries = Object.entries(value as Fields);
      return Object.fromEntries(entries.map(([key, it]) => [key, spelled(kind.item, it)]));
    }
    case "array": {
      const [given, length = 0] = [value as number[], kind.length];
      return given.length >= length ? given : Array.from({ length }, (_, at) => given[at] ?? 0);
    }
    default:
      return value;
  }
}

/** A field's value among `values`, or else its default, spelled out. */
export function memberOf(values: Fields, field: Field): Json {
  return spelled(field, Object.hasOwn(values, field.name) ? values[field.name] : field.default);
}

/** Whether a value of this kind fits on one line. */
export function isPlain({ kind }: FieldKind): boolean {
  return kind !== "record" && kind !== "list" && kind !== "map" && kind !== "array";
}

export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  if (Array.isArray(a) || Array.isArray(b)) {
    const isAlike = Array.isArray(a) && Array.isArray(b) && a.length === b.length;
    return isAlike && a.every((it, at) => isSame(it, b[at]));
  }
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}

export const clamp = (value: number, min = -Infinity, max = Infinity): number =>
  Math.min(max, Math.max(min, value));

/** What a new item of a list or a map starts as. */
export function blank(field: Field): Json {
  const zero = clamp(0, field.min, field.max);
  switch (field.kind) {
    case "f32":
      return zero;
    case "i32":
      return zero > 0 ? Math.ceil(zero) : Math.floor(zero);
    case "bool":
      return false;
    case "vec2":
      return [zero, zero];
    case "vec3":
      return [zero, zero, zero];
    case "quat":
      return [0, 0, 0, 1];
    case "color":
      return "#ffffff";
    case "text":
    case "asset":
      return "";
    case "entity":
      return null;
    case "enum":
      return field.options[0];
    default:
      return spelled(field, field.kind === "list" || field.kind === "array" ? [] : {});
  }
}

const INITIALS = new Set([
  "ccd",
  "fov",
  "fxaa",
  "hud",
  "id",
  "lod",
  "midi",
  "ui",
  "url",
  "x",
  "y",
  "z",
]);

/** A name in code as words: `jumpHeight` and `JumpHeight` are "Jump height". */
export function words(name: string): string {
  const parts = name.split(/_+|(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u);
  const cased = parts.map((part) => {
    const lower = part.toLowerCase();
    const isInitials = INITIALS.has(lower) || (part.length > 1 && part === part.toUpperCase());
    return isInitials ? part.toUpperCase() : lower;
  });
  const text = cased.join(" ").trim();
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A field's label. It leaves out a unit that the control shows. */
export function labelOf({ name, unit }: Field): string {
  return words(unit ? name.replace(/(?<=.)Degrees$/, "") : name);
}
