// The limits on one run of a system. They count steps, not time, so both hosts stop at one place.

import { Fault } from "./fault.ts";

/** Loop iterations and function calls in one run of a system, or in loading the scripts. */
export const MAX_STEPS = 10_000_000;
/** Script functions in progress at once; far below what either host's stack holds. */
export const MAX_DEPTH = 200;
/** What a call that makes the engine work or store something costs, in steps. */
export const ENGINE_CALL_STEPS = 100;

/** The meter that compiled scripts count down (crates/script/src/compiler/instrument.rs). */
export class Budget {
  steps = MAX_STEPS;
  depth = MAX_DEPTH;
  /** The limit that this run has reached. From then on every step throws it again. */
  reached: Error | undefined = undefined;

  reset(): void {
    this.steps = MAX_STEPS;
    this.depth = MAX_DEPTH;
    this.reached = undefined;
  }

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) this.trip();
  }

  trip(): never {
    this.reached ??=
      this.depth < 0
        ? new Fault(
            "T0313",
            `Calls are nested more than ${MAX_DEPTH} deep.`,
            "Give the recursion an end, or write it as a loop.",
          )
        : new Fault(
            "T0312",
            `One run took more than ${MAX_STEPS} steps (loop iterations and calls).`,
            "Give the loop an end, or spread the work over several ticks.",
          );
    this.steps = -1;
    throw this.reached;
  }

  /** Pays for the call of a generator, and gives what counts its depth. */
  generator(): GeneratorFrame {
    this.spend(1);
    return new GeneratorFrame(this);
  }

  /** Makes a host's own limits as final as the others. */
  screen(error: unknown): unknown {
    if (hostLimit(error)) {
      this.reached ??= error as Error;
      this.steps = -1;
    }
    return error;
  }
}

/** What a host has run out of, if `error` says that it has. Never throws. */
export function hostLimit(error: unknown): "memory" | "string" | "stack" | undefined {
  try {
    if (!(error instanceof Error)) return undefined;
    const { name, message } = error;
    if (name !== "InternalError" && name !== "RangeError") return undefined;
    if (message === "out of memory") return "memory";
    if (/^(invalid string length|string too long)/i.test(message)) return "string";
    return name === "InternalError" || /^Maximum call stack/.test(message) ? "stack" : undefined;
  } catch {
    // A script's own error class can have any getters.
    return undefined;
  }
}

/** One call of a generator. It counts as a nested call while it runs, and not while it waits. */
class GeneratorFrame {
  readonly #budget: Budget;
  #isRunning = false;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  enter(sent?: unknown): unknown {
    if (this.#isRunning) return sent;
    this.#isRunning = true;
    if (--this.#budget.depth < 0) this.#budget.trip();
    return sent;
  }

  leave(yielded?: unknown): unknown {
    if (this.#isRunning) this.#budget.depth += 1;
    this.#isRunning = false;
    return yielded;
  }

  /** The operand of a `yield*`. The generator counts as running whenever its operand is. */
  delegate(iterable: Iterable<unknown>): Iterable<unknown> {
    const inner = iterable[Symbol.iterator]();
    const forward = (method: Iterator<unknown>["throw"]) =>
      method &&
      ((sent: unknown) => {
        try {
          return method.call(inner, this.enter(sent));
        } finally {
          this.leave();
        }
      });
    const outer = {
      next: forward(inner.next),
      return: forward(inner.return),
      throw: forward(inner.throw),
    };
    return { [Symbol.iterator]: () => outer as Iterator<unknown> };
  }
}
