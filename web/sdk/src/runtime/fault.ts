// The errors that the SDK raises. Their text is the same in both hosts.

import { inspect } from "./inspect.ts";

/** A mistake in a script, with the code and the remedy of its diagnostic. */
export class Fault extends Error {
  readonly code: string;
  readonly remedy: string;

  constructor(code: string, cause: string, remedy: string) {
    // Hosts keep ten frames, and the script's own may lie below that many of the SDK's.
    const errors: object & { stackTraceLimit?: number } = Error;
    const usual = errors.stackTraceLimit;
    errors.stackTraceLimit = 64;
    super(cause);
    errors.stackTraceLimit = usual;
    this.code = code;
    this.remedy = remedy;
  }
}

/** A value as `console.log` writes it, for a message. Never throws. */
export function show(value: unknown): string {
  try {
    return inspect(value);
  } catch {
    return "an object that cannot be shown";
  }
}

/** A fault for an argument or a field value that is not `expected`. */
export function badValue(place: string, value: unknown, expected: string): Fault {
  const shown = typeof value === "string" ? JSON.stringify(value) : show(value);
  return new Fault("T0311", `${place} cannot be ${shown}.`, `Give it ${expected}.`);
}

/** Passes a string on, and refuses anything else. */
export function expectText(place: string, value: unknown): string {
  if (typeof value !== "string") throw badValue(place, value, "a string");
  return value;
}
