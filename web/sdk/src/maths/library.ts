// Three.js's own maths classes, evaluated against the scripts' `Math`.
//
// This copy shares nothing with the Three.js that draws. It is kept as text until something needs
// it, since QuickJS would otherwise compile it on every start. It is frozen, and outlives a swap.

import { Fault } from "../runtime/fault.ts";
import SOURCE from "./generated/three.txt"; // Made by `cargo xtask bundle --sdk`.
import { addRotations } from "./rotations.ts";
import type * as Three from "./three.ts";

export type Library = typeof Three;

/** What the library takes from the scripts that are running. */
export interface Owner {
  readonly math: Math;
  evaluate(code: string): unknown;
}

let owner: Owner;
let loaded: Library | undefined;
const prototypes = new Set<object>();
/** Whether this run has given `MathUtils.seededRandom` a seed. */
let isSeeded = false;

/** Begins a run of the scripts of `next`. A page can have several games, each with its own dice. */
export function lendLibrary(next: Owner): void {
  owner = next;
  isSeeded = false;
}

export function libraryOwner(): Owner {
  return owner;
}

export function library(): Library {
  loaded ??= load();
  return loaded;
}

/** Whether `value` is an instance of one of the library's classes. Never loads the library. */
export function isMathsObject(value: object): boolean {
  const prototype: object | null = Object.getPrototypeOf(value);
  return prototype !== null && (prototypes.has(prototype) || isMathsObject(prototype));
}

function load(): Library {
  const math = { ...owner.math, random: () => owner.math.random() };
  const console = { warn: (_: string): void => {} };
  const three = (owner.evaluate(SOURCE) as (...globals: object[]) => Library)(math, console);
  // These warn only the first time, which a restored game could tell.
  new three.Matrix3().scale(1, 1).rotate(0).translate(0, 0);
  console.warn = refuseArgument;

  addRotations(three, math);
  guardSeed(three.MathUtils);
  // As in a component, so that the engine takes them and `console.log` shows them alike.
  Object.assign(three.Color.prototype, {
    toJSON(this: Three.Color) {
      return `#${this.getHexString()}`;
    },
  });
  Object.assign(three.Quaternion.prototype, {
    toJSON(this: Three.Quaternion) {
      return { x: this.x, y: this.y, z: this.z, w: this.w };
    },
  });

  for (const member of Object.values(three)) {
    if (typeof member === "function") prototypes.add(Object.freeze(member.prototype));
    Object.freeze(member);
  }
  Object.freeze(three.Color.NAMES);
  return { ...three };
}

/** Three.js warns of a bad argument and goes on. A script is told its line instead. */
function refuseArgument(warning: string): never {
  const cause = warning.replace(/^THREE\./, "").replace(/\.?$/, ".");
  throw new Fault("T0311", cause, "Pass a value that https://threejs.org/docs lists for it.");
}

/** `seededRandom` keeps its place in a variable that no snapshot holds. */
function guardSeed(utilities: Library["MathUtils"]): void {
  const draw = utilities.seededRandom;
  utilities.seededRandom = (seed) => {
    isSeeded ||= seed !== undefined;
    if (isSeeded) return draw(seed);
    throw new Fault(
      "T0304",
      "`MathUtils.seededRandom` cannot go on from an earlier run of a system.",
      "Give it a seed first, or draw from `random.stream(name)`, which the engine keeps.",
    );
  };
}
