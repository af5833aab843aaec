// Turns what view scripts throw into problems with a TypeScript line, and reports each place once.

import { Fault } from "../../../sdk/src/runtime/fault.ts";
import { messageOf, type Problem } from "../problem.js";
import type { Manifest } from "./edition.js";

const FIX_IT = "Fix the script at this line, or catch the error there.";
const CHECK_IMPORTS =
  'Check the names that it imports. "three" is the WebGPU build, so it has no WebGLRenderer, ' +
  "ShaderLib or UniformsUtils, and an addon that needs them cannot load: look for its node version.";

type Place = Pick<Problem, "file" | "line">;

export class Reporter {
  isMuted = false;
  readonly #reported = new Set<string>();
  readonly #listening = new AbortController();

  /** `base` is the address under which the modules are. */
  constructor(
    private readonly base: URL,
    private readonly lines: Manifest["lines"],
    private readonly onProblem: (problem: Problem) => void,
  ) {
    // A view's own listeners, timers and promises throw past us, to the page.
    const uncaught = (thrown: unknown) => {
      const place = this.#locate(thrown);
      if (place) this.#report(thrown, "T0810", "A view failed", FIX_IT, place);
    };
    const options = { signal: this.#listening.signal };
    window.addEventListener("error", ({ error }) => uncaught(error), options);
    window.addEventListener("unhandledrejection", ({ reason }) => uncaught(reason), options);
  }

  /** `declared` is the place to fall back on. */
  failed(id: string, thrown: unknown, declared: Error): void {
    const place = this.#locate(thrown) ?? this.#locate(declared);
    this.#report(thrown, "T0810", `The view "${id}" failed`, FIX_IT, place);
  }

  unloadable(file: string, thrown: unknown): void {
    const place = this.#locate(thrown);
    const remedy = place ? FIX_IT : CHECK_IMPORTS;
    this.#report(thrown, "T0811", "The view script did not load", remedy, place ?? { file });
  }

  undrawable(thrown: unknown): void {
    const what = "The views are stopped, because a frame could not be drawn";
    const remedy = "Look at the objects and materials that they add, and save one to start again.";
    this.#report(thrown, "T0813", what, remedy, this.#locate(thrown));
  }

  stop(): void {
    this.isMuted = true;
    this.#listening.abort();
  }

  #report(thrown: unknown, code: string, what: string, remedy: string, place: Place = {}): void {
    const key = place.line ? `${place.file}:${place.line}` : `${what} ${messageOf(thrown)}`;
    if (this.isMuted || this.#reported.has(key)) return;
    this.#reported.add(key);
    const cause = `${what}: ${messageOf(thrown).replace(/[^.!?]$/, "$&.")}`;
    const known = thrown instanceof Fault ? { code: thrown.code, remedy: thrown.remedy } : {};
    this.onProblem({ code, severity: "error", cause, remedy, ...known, ...place });
  }

  /** The innermost frame that is in a script, or else in a package. */
  #locate(thrown: unknown): Place | undefined {
    const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
    const frames = stack.split(this.base.href).slice(1);
    const places = frames.flatMap((frame) => {
      const [, path, row] = /^(\S+?):(\d+):\d+/.exec(frame) ?? [];
      if (!path || path.startsWith("trefoil/")) return [];
      const file = decodeURIComponent(path);
      return [{ file, line: this.lines[file]?.[Number(row) - 1] ?? Number(row) }];
    });
    return places.find(({ file }) => file.startsWith("scripts/")) ?? places[0];
  }
}
