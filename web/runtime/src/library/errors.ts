// What the library throws at the app that uses it.

import { Fault } from "../../../sdk/src/runtime/fault.ts";
import { type Problem, ProblemError, toProblem } from "../problem.js";

export { ProblemError as TrefoilError };

export function misuse(cause: string, remedy: string): ProblemError {
  return new ProblemError({ code: "T0820", severity: "error", cause, remedy });
}

/** Whatever the engine or the script API threw, as the one kind of error that an app meets. */
export function toError(thrown: unknown): ProblemError {
  if (thrown instanceof ProblemError) return thrown;
  const problem: Problem =
    thrown instanceof Fault
      ? { code: thrown.code, severity: "error", cause: thrown.message, remedy: thrown.remedy }
      : toProblem(thrown);
  return new ProblemError(problem, { cause: thrown });
}

export function logProblem(problem: Problem): void {
  console[problem.severity === "error" ? "error" : "warn"]("%s", new ProblemError(problem).message);
}
