// `$$`, the object that compiled scripts call (crates/script/src/compiler/{instrument,link}.rs).

import { Matches } from "../world/query.ts";
import { numbered } from "../world/rows.ts";
import type { Json } from "../world/schema.ts";
import type { Budget } from "./budget.ts";
import { createConsole } from "./console.ts";
import { Fault } from "./fault.ts";
import { Guests } from "./guests.ts";
import { outOfLine } from "./outline.ts";
import { numeral } from "./radix.ts";
import { Sealer } from "./seal.ts";
import { sorter } from "./sort.ts";

const CONTEXT =
  "query world events input time timers tweens ghosts animation random camera debug engine".split(
    " ",
  );

/** What the support object is made of. */
export interface Parts {
  readonly budget: Budget;
  readonly math: Math;
  /** The exports of "trefoil". */
  readonly sdk: Json;
  print(line: string): void;
  /** Advice for a name that is not among `known`. */
  suggest(name: string, known: string[]): string;
}

export class Support {
  readonly budget: Budget;
  readonly Math: Math;
  readonly console: object;
  readonly sdk: Json;
  readonly sorter = sorter;
  readonly numeral = numeral;
  readonly guests: Guests;
  /** Where a script last threw something that is not an `Error` and so has no stack. */
  lastThrow: string | undefined = undefined;
  readonly #sealer = new Sealer();
  readonly #last: (() => void)[] = [];
  /** By module: the imports from it that close a cycle. */
  readonly #awaiting = new Map<number, (() => void)[]>();
  readonly #suggest: Parts["suggest"];

  constructor({ budget, math, sdk, print, suggest }: Parts) {
    this.guests = new Guests(math);
    this.budget = budget;
    this.Math = math;
    this.console = createConsole(print);
    this.sdk = sdk;
    this.#suggest = suggest;
  }

  /** Runs a compiled bundle. */
  load(bundle: unknown): void {
    (bundle as (support: Support) => void)(this);
    for (const work of this.#last) work();
    this.guests.settle(this.#sealer);
  }

  /** Gets ready for a system, which must find nothing that an earlier run has left. */
  rewind(): void {
    this.budget.reset();
    this.#sealer.rewind();
    this.guests.rewind();
  }

  /** Puts `work` off until every module has run. */
  last(work: () => void): void {
    this.#last.push(work);
  }

  /** Puts `work` off until `module` is said to have run, or else until every module has. */
  after(module: number, work: () => void): void {
    this.#awaiting.set(module, [...(this.#awaiting.get(module) ?? []), work]);
    this.last(() => this.ran(module));
  }

  ran(module: number): void {
    for (const work of this.#awaiting.get(module)?.splice(0) ?? []) work();
  }

  modules(count: number): Json[] {
    return Array.from({ length: count }, () => Object.create(null));
  }

  share(module: Json, name: string, get: () => unknown): void {
    Object.defineProperty(module, name, { get, enumerable: true, configurable: true });
  }

  shareAll(module: Json, from: Json): void {
    for (const name of Object.keys(from)) {
      if (name !== "default" && !(name in module)) this.share(module, name, () => from[name]);
    }
  }

  take(module: Json, name: string, from: string): unknown {
    if (Object.hasOwn(module, name)) return module[name];
    const remedy =
      module === this.sdk && CONTEXT.includes(name)
        ? `It is a parameter of a system: name it in \`run({ ${name} })\`.`
        : this.#suggest(name, Object.keys(module));
    throw new Fault("T0305", `"${from}" does not export \`${name}\`.`, remedy);
  }

  seal(value: unknown, name: string): void {
    this.#sealer.seal(value, name);
  }

  /** What a `for ... of` with an indexed pattern walks. A script's own `query` may give anything. */
  readonly rows = outOfLine((rows: Iterable<Iterable<unknown>>, kept?: string): object =>
    rows instanceof Matches ? Matches.loop(rows, kept) : numbered(rows),
  );

  thrown(value: unknown): unknown {
    if (!(value instanceof Error)) this.lastThrow = new Error().stack;
    return value;
  }

  /** `base ** exponent`. Whole powers of a BigInt are exact in every host. */
  power(base: number, exponent: number): number {
    return typeof base === "bigint" ? base ** exponent : this.Math.pow(base, exponent);
  }

  /** `target[key] **= exponent`. */
  raise(target: Record<string, number>, key: string, exponent: number): number {
    const power = this.power(target[key], exponent);
    target[key] = power;
    return power;
  }
}
