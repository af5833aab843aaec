// Type errors, from the project's own TypeScript compiler. One check runs at a time.

import { createStore } from "zustand";
import { type Problem, problemsOf, project } from "../../api/index.js";

export interface TypeCheck {
  /** `skipped` has a `reason`, such as that TypeScript is not installed. */
  status: "none" | "running" | "done" | "skipped";
  problems: readonly Problem[];
  reason?: Problem;
}

export const typeCheck = createStore<TypeCheck>(() => ({ status: "none", problems: [] }));
let isWanted = false;

export async function checkTypes(): Promise<void> {
  isWanted = true;
  if (typeCheck.getState().status === "running") return;
  typeCheck.setState({ status: "running" });
  let result: TypeCheck;
  do {
    isWanted = false;
    result = await project.call<{ diagnostics?: Problem[] }>("build_typecheck").then(
      ({ diagnostics = [] }): TypeCheck => ({ status: "done", problems: diagnostics }),
      (thrown): TypeCheck => ({ status: "skipped", problems: [], reason: problemsOf(thrown)[0] }),
    );
  } while (isWanted);
  typeCheck.setState(result, true);
}

/** What was found in an earlier version of a file says nothing of this one. */
export function forgetTypeErrors(path: string): void {
  const { status, problems } = typeCheck.getState();
  if (!path.endsWith(".ts")) return;
  isWanted ||= status === "running";
  typeCheck.setState({
    status: status === "done" ? "none" : status,
    problems: problems.filter((problem) => problem.file !== path),
  });
}
