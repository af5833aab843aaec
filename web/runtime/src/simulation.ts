// One running game with no picture: the engine, the host of its scripts, and its companions. It owns
// no timer. Whoever has it says when time passes, so a test can choose every frame's length.

import type { ScriptHost } from "trefoil/host";
import { type Level, splitLevel } from "../../sdk/src/runtime/levels.ts";
import init, { Engine, type InitOutput } from "../generated/trefoil_wasm.js";
import { Companions, type Occasion } from "./companions.js";
import { Pieces, RETRY_MS } from "./pieces.js";
import { messageOf, type Problem } from "./problem.js";

export interface SimulationOptions {
  canvas: HTMLCanvasElement;
  /** The game as JSON, as `trefoil play` serves it. */
  game: string;
  /** The source map of its scripts, as a URL. */
  sourceMap?: string;
  /** The engine's WebAssembly module. */
  wasm: URL | Promise<Response> | Promise<WebAssembly.Module>;
  fileUrl(hash: string): string;
  /** Gets a level that was split off the game, or a piece of one, as JSON. The game is waiting. */
  fetchLevel?(path: string): Promise<string>;
  /** Gets a piece of a level that streams, well before the game needs it. */
  fetchAhead?(name: string): Promise<string>;
  seed?: bigint;
  onProblem(problem: Problem): void;
  onConsole(line: string, level: Level): void;
}

/** An entity with every field spelled out. */
export interface Entity {
  id: string;
  name: string;
  parent?: string;
  components: Record<string, Record<string, unknown>>;
}

/** What `Engine.resume` gives when no script system is due. */
const TICK_OVER = -1;
const LOAD_SCRIPTS = -2;
const FETCH_LEVEL = -3;

/** An engine with its game loaded, and no tick run. */
export interface Started {
  engine: Engine;
  exports: InitOutput;
  scripts: ScriptHost;
}

export async function startEngine(options: SimulationOptions): Promise<Started> {
  const exports = await init({ module_or_path: options.wasm });
  const engine = new Engine(options.game, options.seed ?? 0n);
  // The engine never asks a game with no systems to load or run one.
  const scripts = (JSON.parse(engine.modules()) as string[]).includes("scripts")
    ? (await import("trefoil/host")).createScriptHost(engine, exports)
    : { sourceMap: undefined, onPrint: undefined, load() {}, run() {} };
  scripts.sourceMap = options.sourceMap;
  return { engine, exports, scripts };
}

export abstract class Simulation {
  readonly engine: Engine;
  readonly scripts: ScriptHost;
  readonly memory: WebAssembly.Memory;
  /** Its sound, screens and storage, from `accompany` until `dismiss`. */
  companions: Companions | undefined;
  /** Settles when the level or the piece that the game waits for is there. No tick runs until then. */
  loading: Promise<void> | undefined;
  /** Whether each tick takes its actions from the devices. */
  hearsDevices = true;
  readonly #options: SimulationOptions;
  readonly #pieces: Pieces | undefined;
  #isOver = false;

  constructor({ engine, exports, scripts }: Started, options: SimulationOptions) {
    this.engine = engine;
    this.memory = exports.memory;
    this.scripts = scripts;
    this.#options = options;
    this.#pieces = options.fetchAhead && new Pieces(engine, options.fetchAhead);
    this.#pieces?.look();
  }

  /** Starts the game's sound, screens and storage, in place of any earlier ones. */
  accompany(occasion: Occasion): Promise<void> {
    const { engine, memory } = this;
    const { canvas, fileUrl, onProblem } = this.#options;
    this.dismiss();
    this.companions = new Companions({ ...occasion, engine, memory, canvas, fileUrl, onProblem });
    return this.companions.gather();
  }

  dismiss(): void {
    this.companions?.dispose();
    this.companions = undefined;
  }

  /** Lets `seconds` of real time pass: runs the ticks that fall due, and shows the result. */
  frame(seconds: number): void {
    this.companions?.beforeFrame(seconds);
    this.step(this.engine.advance(seconds));
    // Whoever hears of a tick, or of a frame, may end the game.
    if (!this.#isOver) this.show(this.engine.alpha(), seconds);
    this.companions?.afterFrame(seconds);
  }

  /** Runs `ticks` ticks, whatever the clock says, or those before one that waits for a level. */
  step(ticks: number): void {
    for (let left = ticks; left > 0 && !this.loading && !this.#isOver; left--) {
      if (this.hearsDevices) this.engine.sampleControls(left);
      this.#finishTick();
    }
    if (!this.#isOver) this.#passOutputOn();
  }

  /**
   * Runs the scripts of one tick as `resume` asks, which answers as `Engine.resume` does. False if
   * the tick waits for a level.
   */
  tick(resume: () => number): boolean {
    for (let next = resume(); next !== TICK_OVER; next = resume()) {
      if (next === FETCH_LEVEL) return false;
      if (next === LOAD_SCRIPTS) this.scripts.load();
      else this.scripts.run(next);
    }
    return true;
  }

  entities(): Entity[] {
    return JSON.parse(this.engine.entities()) as Entity[];
  }

  resources(): Entity["components"] {
    return JSON.parse(this.engine.resources()) as Entity["components"];
  }

  dispose(): void {
    this.#isOver = true;
    this.#pieces?.dispose();
    this.dismiss();
    this.release();
    this.engine.free();
  }

  /** Shows the world `alpha` of the way to the last tick, `seconds` after the last frame. */
  protected abstract show(alpha: number, seconds: number): void;
  protected abstract afterTick(): void;
  /** Loads what it takes to show the assets that the game has just been given. */
  protected abstract takeAssets(): Promise<void>;
  /** Ends whatever shows the game, while the engine is still there. */
  protected abstract release(): void;

  readonly #resume = () => this.engine.resume();

  #finishTick(): void {
    if (!this.tick(this.#resume)) {
      const level = this.engine.awaitedLevel();
      this.loading = this.#await(level ?? this.engine.awaitedPiece() ?? "", level !== undefined);
      this.#pieces?.look();
      return;
    }
    this.#pieces?.afterTick();
    // In this order, so that a game which is ended for what it said has stored what it saved.
    this.companions?.afterTick();
    this.afterTick();
  }

  async #await(path: string, isLevel: boolean): Promise<void> {
    const { fetchLevel, onProblem } = this.#options;
    for (let tries = 0; !this.#isOver; tries++) {
      try {
        const part = await fetchLevel?.(path);
        if (this.#isOver) return;
        if (isLevel) this.engine.addLevel(part ?? "");
        else this.engine.addPiece(path, part ?? "");
        break;
      } catch (thrown) {
        if (tries === 0) onProblem(unfetched(path, thrown));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    if (isLevel && !this.#isOver) await this.takeAssets();
    if (this.#isOver) return;
    this.loading = undefined;
    this.#finishTick();
    // A tick may need more than one.
    await this.loading;
  }

  #passOutputOn(): void {
    const json = this.engine.takeOutput();
    if (json === undefined) return;
    const output = JSON.parse(json) as { problems: Problem[]; console: string[] };
    for (const [level, line] of output.console.map(splitLevel))
      this.#options.onConsole(line, level);
    for (const problem of output.problems) this.#options.onProblem(problem);
  }
}

function unfetched(path: string, thrown: unknown): Problem {
  const cause = `The level ${path} did not load: ${messageOf(thrown)}`;
  return { code: "T0610", severity: "warning", cause, remedy: "The game keeps trying." };
}
