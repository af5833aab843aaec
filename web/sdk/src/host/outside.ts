// The module "trefoil" for code outside the simulation: handles and maths, with no game behind them.

import type { Library } from "../maths/library.ts";
import { addRotations } from "../maths/rotations.ts";
import { declare } from "../runtime/runtime.ts";
import type { Support } from "../runtime/support.ts";
import type { Json } from "../world/schema.ts";
import type { Port } from "./port.ts";

export type Program = Parameters<typeof declare>[1];

/** Stands for a bundle, whose argument has the exports. */
const PROBE = "probe";

/**
 * The exports of "trefoil". Declaring a schema gives its handle, and a system is ignored. The maths
 * classes are those of `three`, since the simulation's copies draw from its random stream.
 */
export function sdkOutsideTheGame(program: Program, math: Port["math"], three: Library): Json {
  let exported: Json = {};
  const probe = ({ sdk, budget }: Support) => {
    exported = sdk;
    budget.steps = Infinity;
  };
  const port: Port = {
    // biome-ignore lint/security/noGlobalEval: the SDK generates some of its own code.
    evaluate: (code) => (code === PROBE ? probe : globalThis.eval(code)),
    math,
    // Only `Math.random` asks, and it must not move the game's stream.
    ask: Math.random,
    askText: () => Number.NaN,
    text: () => "",
    request: () => '{"Ok":null}',
    region: () => undefined,
  };
  declare(port, { ...program, code: PROBE });
  const handle = (kind: string) => (name: string) => Object.freeze({ kind, name });
  const classes = { ...three, Quaternion: class extends three.Quaternion {} };
  addRotations(classes, Math);
  // A component, such as `Camera`, may have the name of a class.
  const isMaths = (name: string) => name === "MathUtils" || typeof exported[name] === "function";
  const mirrored = Object.entries(classes).filter(([name]) => /^[A-Z]/.test(name) && isMaths(name));
  return {
    ...exported,
    ...Object.fromEntries(mirrored),
    defineComponent: handle("component"),
    defineResource: handle("resource"),
    defineEvent: handle("event"),
    defineSystem() {},
  };
}
