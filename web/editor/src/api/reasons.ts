// The stage knows only that a prefab did not load. The project knows why.

import type { Problem } from "@trefoil/runtime/internal";
import { project } from "../project/index.js";

const PREFAB = ".prefab.json";

/** Problems of the stage, after the errors in prefabs if any of them names one. */
export function withReasons(problems: readonly Problem[]): readonly Problem[] {
  if (!problems.some(({ cause }) => cause.includes(PREFAB))) return problems;
  const isReason = ({ severity, file }: Problem) => severity === "error" && file?.endsWith(PREFAB);
  return [...project.state.getState().problems.filter(isReason), ...problems];
}
