// Describes what a script threw, for the engine to turn into a diagnostic.

import type { Port } from "../host/port.ts";
import { Fault, show } from "./fault.ts";
import type { Support } from "./support.ts";

export interface Failure {
  readonly code: string;
  readonly cause: string;
  readonly remedy: string;
  /** In the host's own form; the engine looks for the first frame that is in a script. */
  readonly stack: string;
  /** Whether a limit was reached, after which the system is switched off. */
  readonly isLimit: boolean;
}

/** `declaredAt` is the stack to fall back on. */
export function describeFailure(
  thrown: unknown,
  support: Support,
  port: Port,
  declaredAt = "",
): Failure {
  support.budget.screen(thrown);
  const limit = support.budget.reached;
  const error = limit ?? thrown;
  // Describing a value can run script code, such as its `toJSON`.
  support.budget.reset();
  const stack = `${error instanceof Error ? error.stack : support.lastThrow}\n${declaredAt}`;
  const describe = (code: string, cause: string, remedy: string) => ({
    code,
    cause: wellFormed(cause),
    remedy: wellFormed(remedy),
    stack: wellFormed(stack),
    isLimit: limit !== undefined,
  });
  if (error instanceof Fault) return describe(error.code, error.message, error.remedy);
  if (limit?.message === "out of memory") {
    const cause = `The scripts need more than ${port.memoryLimit} MiB of memory.`;
    return describe("T0314", cause, "Look for an array or a string that grows without end.");
  }
  if (limit) return describe("T0313", "The call stack is full.", "Give the recursion an end.");
  const sentence = show(error).replace(/[^.!?]$/, "$&.");
  return describe("T0310", sentence, "Fix the script at this line, or catch the error there.");
}

/** Replaces half a surrogate pair, which the engine's JSON cannot hold. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
