// Problems, each with its cause, its remedy and a way to its place.

import { type Problem, placeOf } from "@trefoil/runtime/internal";
import { CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { openFile } from "../api/actions.js";
import "./problems.css";

export function ProblemList({ problems }: { problems: readonly Problem[] }): ReactNode {
  return (
    <ul className="ui-problems">
      {problems.map((problem, at) => {
        const { file, severity, code, cause, remedy } = problem;
        const key = `${at}`;
        return (
          <li key={key} data-tone={severity}>
            {severity === "error" ? <CircleX /> : <TriangleAlert />}
            <div>
              <p>
                {cause} <span>{remedy}</span>
              </p>
              <code>{code}</code>
              {file && (
                <button
                  type="button"
                  onClick={() => openFile(file, { ...problem, line: problem.line ?? 1 })}
                >
                  {placeOf(problem)}
                </button>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
