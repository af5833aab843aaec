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

  /** Makes QuickJS's running out of memory or stack as final as the other limits. */
  screen(error: unknown): unknown {
    if (isHostLimit(error)) {
      this.reached ??= error;
      this.steps = -1;
    }
    return error;
  }
}

function isHostLimit(error: unknown): error is Error {
  if (!(error instanceof Error)) return false;
  return error.name === "InternalError" || error.message.startsWith("Maximum call stack");
}
