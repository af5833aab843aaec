// Runs scripts in the page's own JavaScript engine, against the engine's WebAssembly build.

import { Runtime } from "../runtime/runtime.ts";
import type { Port } from "./port.ts";

/** The methods that crates/wasm/src/bridge.rs and flats.rs add to the engine. */
export interface WasmEngine {
  scriptAsk(op: number, argument: number): number;
  scriptAskText(op: number, text: string, argument: number): number;
  scriptAskSlate(op: number, length: number, argument: number): number;
  scriptText(handle: number): string;
  scriptRequest(json: string): string;
  scriptRegionAddress(region: number, table: number, schema: number): number;
  scriptRegionLength(region: number, table: number, schema: number): number;
  mark(numbers: Float64Array, text: string): void;
}

/** The raw exports of the WebAssembly instance. */
export interface WasmExports {
  readonly memory: { readonly buffer: ArrayBufferLike };
  scriptMath(name: number, x: number, y: number): number;
  scriptSin(x: number): number;
  scriptCos(x: number): number;
  scriptSlate(): number;
}

/** The length of the slate in crates/wasm/src/bridge.rs. */
const SLATE_BYTES = 64;

/** Carries out the steps of a tick that the engine hands to its host. Neither method throws. */
export interface ScriptHost {
  /** The URL of the source map of the scripts that load next. */
  sourceMap: string | undefined;
  /** Called before each line that a script prints, while that script is on the stack. */
  onPrint: (() => void) | undefined;
  /** Evaluates the engine's current scripts, in place of any earlier ones. */
  load(): void;
  /** Runs the system with this index. */
  run(system: number): void;
}

/** Makes the script host of one engine. */
export function createScriptHost(engine: WasmEngine, exports: WasmExports): ScriptHost {
  // When the memory grows, every array over it becomes empty, this one too.
  let canary = new Uint8Array(exports.memory.buffer);
  const address = exports.scriptSlate() >>> 0;
  let slate: Uint8Array = new Uint8Array(0);
  /** Writes `text` on the slate, if it is short and ASCII. */
  function chalk(text: string): boolean {
    if (text.length > SLATE_BYTES) return false;
    if (slate.length === 0) slate = new Uint8Array(exports.memory.buffer, address, SLATE_BYTES);
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) return false;
      slate[index] = code;
    }
    return true;
  }
  const port: Port = {
    // biome-ignore lint/security/noGlobalEval: running the game's compiled scripts is the purpose.
    evaluate: (code) => globalThis.eval(code),
    math: exports.scriptMath,
    sin: exports.scriptSin,
    cos: exports.scriptCos,
    ask: (op, argument) => engine.scriptAsk(op, argument),
    askText: (op, text, argument) =>
      chalk(text)
        ? engine.scriptAskSlate(op, text.length, argument)
        : engine.scriptAskText(op, text, argument),
    text: (handle) => engine.scriptText(handle),
    request: (json) => engine.scriptRequest(json),
    mark: (numbers, text) => engine.mark(numbers, text),
    region(region, table, schema) {
      const length = engine.scriptRegionLength(region, table, schema);
      if (length < 0) return undefined;
      const address = engine.scriptRegionAddress(region, table, schema);
      return new Int32Array(exports.memory.buffer, address, length);
    },
    detached() {
      if (canary.length > 0) return false;
      canary = new Uint8Array(exports.memory.buffer);
      return true;
    },
  };
  return new Runtime(port);
}
