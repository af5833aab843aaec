// Problems in the form that the engine reports them: `Diagnostic` in crates/core.

export interface Problem {
  code: string;
  severity: "error" | "warning";
  file?: string | null;
  line?: number | null;
  column?: number | null;
  cause: string;
  remedy: string;
}

/** A problem that stops whatever was being done. */
export class ProblemError extends Error {
  constructor(
    readonly problem: Problem,
    options?: ErrorOptions,
  ) {
    super(`${problem.code} ${problem.cause} ${problem.remedy}`, options);
  }
}

/** Anything thrown, as a problem. The engine throws its diagnostics as JSON strings. */
export function toProblem(thrown: unknown): Problem {
  if (typeof thrown === "string") return JSON.parse(thrown) as Problem;
  if (thrown instanceof ProblemError) return thrown.problem;
  const crashed = thrown instanceof WebAssembly.RuntimeError;
  return {
    code: crashed ? "T0608" : "T0609",
    severity: "error",
    cause: crashed ? "The engine crashed, which is a bug in Trefoil." : messageOf(thrown),
    remedy: crashed ? "The browser's console has the details. Reload the page to start again." : "",
  };
}

/** `file:line:column`, as far as they are known. */
export function placeOf({ file, line, column }: Problem): string {
  return [file, line, column].filter((part) => part != null).join(":");
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
