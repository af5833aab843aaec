// The host of the simulation's scripts, with a source map on the code that it evaluates. The map is
// joined to the code only here, so that no snapshot or replay has it.

import { createScriptHost, type ScriptHost } from "trefoil/host";
import type { Engine, InitOutput } from "../generated/trefoil_wasm.js";

const PROGRAM = JSON.stringify({ op: "program" });

export class Scripts {
  readonly host: ScriptHost;

  /** `sourceMap` is a URL, and is for the scripts that load next. */
  constructor(
    engine: Engine,
    exports: InitOutput,
    public sourceMap: string | undefined,
  ) {
    const scriptRequest = (request: string) => {
      const reply = engine.scriptRequest(request);
      if (request !== PROGRAM || !this.sourceMap) return reply;
      const program = JSON.parse(reply).Ok as { code: string };
      program.code += `//# sourceMappingURL=${this.sourceMap}\n`;
      return JSON.stringify({ Ok: program });
    };
    const annotating = Object.create(engine, { scriptRequest: { value: scriptRequest } });
    this.host = createScriptHost(annotating, exports);
  }
}
