// The `debug` of a system. Marks go straight to whoever draws them, not through the simulation, and
// every host checks and charges them alike, so a script cannot tell whether anyone does.

import type { Debug, DebugBoxOptions } from "../index.d.ts";
import { badValue, show } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import { colorWord } from "../world/accessors.ts";
import type { Parts } from "./parts.ts";

/** These two are read by crates/wasm/src/flats.rs. */
enum Kind {
  Line,
  Arrow,
  Box,
  Sphere,
  Label,
}

/** Offsets into a mark. */
enum Mark {
  Kind,
  Color,
  Seconds,
  Entity,
  At,
  Span = 7,
  Rotation = 10,
  Length = 14,
}

const OPTIONS = ["color", "seconds"] as const;
const BOX_OPTIONS = [...OPTIONS, "rotation"] as const;
const DEFAULT_COLOR = 0xffe14d;
/** In UTF-16 units: at least all that is shown. */
const MAX_LABEL_LENGTH = 8192;

function colorOf(place: string, color: unknown): number {
  const hex = colorWord(color ?? DEFAULT_COLOR);
  if (hex !== undefined) return hex;
  throw badValue(`The color of ${place}`, color, '"#rgb" or "#rrggbb"');
}

function sizeOf(what: string, place: string, size: unknown): number {
  if (typeof size === "number" && size >= 0) return size;
  throw badValue(`The ${what} of ${place}`, size, "a number that is 0 or more");
}

export function createDebug({ link }: Parts): Debug {
  const mark = new Float64Array(Mark.Length);

  const put = (place: string, at: Mark, value: unknown, count = 3) => {
    const given = Object(value) as Record<string | number, unknown>;
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    for (let axis = 0; axis < count; axis++) {
      const number = isList ? given.length === count && given[axis] : given["xyzw"[axis]];
      if (!Number.isFinite(number)) {
        const names = [..."xyzw".slice(0, count)].join(", ");
        const expected = `finite numbers, as [${names}] or { ${names} }`;
        throw badValue(`A vector of ${place}`, value, expected);
      }
      mark[at + axis] = number as number;
    }
  };

  const send = (place: string, kind: Kind, options: DebugBoxOptions = {}, text = "") => {
    expectOptions(place, options, kind === Kind.Box ? BOX_OPTIONS : OPTIONS);
    mark[Mark.Kind] = kind;
    mark[Mark.Color] = colorOf(place, options.color);
    mark[Mark.Seconds] = sizeOf("seconds", place, options.seconds ?? 0);
    link.mark(mark, text);
  };

  const between = (place: string, kind: Kind): Debug["line"] => {
    return (from, to, options) => {
      put(place, Mark.At, from);
      put(place, Mark.Span, to);
      for (let axis = 0; axis < 3; axis++) mark[Mark.Span + axis] -= mark[Mark.At + axis];
      send(place, kind, options);
    };
  };

  return {
    line: between("debug.line", Kind.Line),
    arrow: between("debug.arrow", Kind.Arrow),
    ray(origin, vector, options) {
      put("debug.ray", Mark.At, origin);
      put("debug.ray", Mark.Span, vector);
      send("debug.ray", Kind.Arrow, options);
    },
    box(center, size, options) {
      put("debug.box", Mark.At, center);
      put("debug.box", Mark.Span, size);
      put("debug.box", Mark.Rotation, options?.rotation ?? [0, 0, 0, 1], 4);
      send("debug.box", Kind.Box, options);
    },
    sphere(center, radius, options) {
      put("debug.sphere", Mark.At, center);
      mark[Mark.Span] = sizeOf("radius", "debug.sphere", radius);
      send("debug.sphere", Kind.Sphere, options);
    },
    label(at, text, options) {
      if (at === null) return;
      // This can run a script's `toJSON`, which could draw, so it comes before the mark is filled.
      const shown = show(text).slice(0, MAX_LABEL_LENGTH);
      if (typeof at !== "number") put("debug.label", Mark.At, at);
      mark[Mark.Entity] = typeof at === "number" ? sizeOf("entity", "debug.label", at) : -1;
      send("debug.label", Kind.Label, options, shown);
    },
  };
}
