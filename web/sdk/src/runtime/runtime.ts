// Loads compiled scripts and runs their systems. Both hosts use this and differ only in their port.

import { type Contexts, createContexts } from "../context/index.ts";
import { Op, type Port, TextOp } from "../host/port.ts";
import { createMaths } from "../maths/index.ts";
import { Layouts } from "../world/layouts.ts";
import { Link, request } from "../world/link.ts";
import type { Registry } from "../world/schema.ts";
import { Budget } from "./budget.ts";
import { Declarations } from "./define.ts";
import { describeFailure, type Failure } from "./failure.ts";
import { Fault } from "./fault.ts";
import { createMath } from "./math.ts";
import { Support } from "./support.ts";

/** The engine's reply to the request "program". */
export interface Program {
  readonly code: string;
  readonly registry: Registry;
  /** How many of the schemas are the engine's own. */
  readonly builtIn: number;
  /** Ticks in a second. */
  readonly tickRate: number;
}

/** One evaluation of a bundle. A swap makes a new one, and nothing of the old one survives. */
class Loaded {
  readonly declarations = new Declarations();
  readonly support: Support;
  readonly link: Link;
  readonly failure: Failure | undefined;
  readonly contexts: Contexts;
  readonly tickRate: number;
  tick = 0;
  elapsed = 0;
  delta = 0;
  isInSystem = false;

  /** With no `beforePrint`, there is no game to print to. */
  constructor(
    port: Port,
    { code, registry, builtIn, tickRate }: Program,
    beforePrint?: () => void,
  ) {
    const budget = new Budget();
    const link = new Link(port, budget);
    const math = createMath(port, () => this.#random());
    const layouts = new Layouts(registry, { link, math: port.math, evaluate: port.evaluate });
    this.link = link;
    this.tickRate = tickRate;
    this.contexts = createContexts(link, layouts, registry.calls, this);
    this.support = new Support({
      budget,
      math,
      sdk: this.declarations.exports(registry.schemas.slice(0, builtIn), createMaths(math, port)),
      print(line) {
        if (!beforePrint) return;
        beforePrint();
        link.askText(TextOp.Print, line);
      },
      suggest: (name, known) => request(port, { op: "suggest", name, known }) as string,
    });
    let declaredAt = "";
    try {
      if (code) this.support.load(port.evaluate(code));
      for (const { receiver, stack } of this.declarations.receivers) {
        declaredAt = stack;
        this.support.seal(receiver, "this");
      }
    } catch (error) {
      this.failure = describeFailure(error, this.support, port, declaredAt);
    }
    this.declarations.isOpen = false;
  }

  /** Modules run again on every swap and restore, which must not move the random stream. */
  #random(): number {
    if (this.isInSystem) return this.link.ask(Op.Random);
    // Nor must a view script, whose copies of fields are made by the scripts' maths library.
    if (!this.declarations.isOpen) return Math.random();
    const remedy =
      "Draw the number in a system, and keep it in a resource or a component. For a table or a " +
      "noise that is the same on every load, draw from `seededRandom(seed).next`.";
    throw new Fault("T0304", "`Math.random` is called while the scripts load.", remedy);
  }
}

/** Runs the modules of `program` with no game, to learn what they declare. */
export function declare(port: Port, program: Program): object {
  const { declarations, failure } = new Loaded(port, program);
  return { schemas: declarations.schemas, systems: declarations.systems, failure };
}

/** The scripts of a running game. */
export class Runtime {
  /** It is joined to the code only here, so that no snapshot or replay has it. */
  sourceMap: string | undefined;
  onPrint: (() => void) | undefined;
  readonly #port: Port;
  #loaded: Loaded | undefined;

  constructor(port: Port) {
    this.#port = port;
  }

  load(): void {
    const port = this.#port;
    this.#loaded?.link.storage.expire();
    const program = request(port, { op: "program" }) as Program;
    const map = this.sourceMap ? `//# sourceMappingURL=${this.sourceMap}\n` : "";
    const loaded = new Loaded(port, { ...program, code: program.code + map }, () =>
      this.onPrint?.(),
    );
    this.#loaded = loaded.failure ? undefined : loaded;
    if (loaded.failure) request(port, { op: "fail", system: null, failure: loaded.failure });
  }

  run(index: number): void {
    const port = this.#port;
    const loaded = this.#loaded;
    const system = loaded?.declarations.systems[index];
    if (!loaded || !system) return;
    const tick = port.ask(Op.Begin, index);
    if (tick < 0) return;
    loaded.tick = tick;
    const { group } = system;
    const ticks = group === undefined ? tick : port.askText(TextOp.GroupElapsed, group, 0);
    loaded.elapsed = ticks / loaded.tickRate;
    if (group !== undefined) {
      loaded.delta = port.askText(TextOp.GroupScale, group, 0) / loaded.tickRate;
    }
    loaded.link.storage.begin(port.ask(Op.LayoutEpoch, 0));
    loaded.support.rewind();
    loaded.isInSystem = true;
    try {
      system.run(group === undefined ? loaded.contexts.plain : loaded.contexts.grouped);
    } catch (error) {
      this.#fail(loaded, index, error);
    }
    // This comes last, because describing what was thrown can read an array too.
    try {
      loaded.link.arrays.close();
    } catch (refusal) {
      this.#fail(loaded, index, refusal);
    }
    loaded.isInSystem = false;
  }

  #fail({ support, link, declarations }: Loaded, system: number, error: unknown): void {
    const failure = describeFailure(error, support, this.#port, declarations.systems[system].stack);
    link.consult({ op: "fail", system, failure });
  }
}
