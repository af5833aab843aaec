// One running game: the engine, the host of its scripts, and the presenter that draws it. It owns
// no timer. Whoever has it calls `frame`, so a test can choose every frame's length.

import { createScriptHost, type ScriptHost } from "trefoil/host";
import { type Level, splitLevel } from "../../sdk/src/runtime/levels.ts";
import init, { Engine, type InitOutput } from "../generated/trefoil_wasm.js";
import { Companions, type Occasion } from "./companions.js";
import { createPresenter, type Presenter } from "./presenter/index.js";
import { type Backend, startRenderer } from "./presenter/renderer.js";
import type { Problem } from "./problem.js";
import { Views } from "./view/index.js";
import { Reader } from "./view/reader.js";
import { Resources } from "./view/resources.js";

export interface GameOptions {
  canvas: HTMLCanvasElement;
  /** The game as JSON, as `trefoil play` serves it. */
  game: string;
  /** The source map of its scripts, as a URL. */
  sourceMap?: string;
  /** The engine's WebAssembly module. */
  wasm: URL | Promise<Response> | Promise<WebAssembly.Module>;
  modelUrl(hash: string): string;
  /** Gets any of these models in fewer requests, by hash. The rest come from `modelUrl`. */
  gatherModels?(hashes: readonly string[]): Promise<ReadonlyMap<string, ArrayBuffer>>;
  fileUrl(hash: string): string;
  /** Gets a level that was split off the game, as JSON. */
  fetchLevel?(path: string): Promise<string>;
  /** The address, ending in a slash, of the view modules. It must differ for each edition. */
  viewUrl?(edition: number): string;
  backend?: Backend | "auto";
  seed?: bigint;
  /** Called as the game's models arrive. */
  onProgress?(done: number, total: number): void;
  onProblem(problem: Problem): void;
  /** Hears the problems of view scripts, in place of `onProblem`. */
  onViewProblem?(problem: Problem): void;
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

export class Game {
  /** Its sound, screens and storage, from `accompany` until `dismiss`. */
  companions: Companions | undefined;

  private constructor(
    readonly engine: Engine,
    readonly presenter: Presenter,
    readonly views: Views,
    readonly scripts: ScriptHost,
    readonly memory: WebAssembly.Memory,
    private readonly options: GameOptions,
  ) {}

  /** Loads the engine, the level and its models. No tick has run when it resolves. */
  static async start(options: GameOptions): Promise<Game> {
    const { canvas, modelUrl, backend = "auto", onProgress = () => {} } = options;
    // Finding a graphics device takes about as long as compiling the engine, in another process.
    const renderer = startRenderer(canvas, backend, options.onProblem);
    renderer.catch(() => {}); // The presenter passes that on.
    const [exports, engine] = await startEngine(options).catch((thrown: unknown) => {
      renderer.then((unused) => unused.dispose()).catch(() => {});
      throw thrown;
    });
    const presenter = await createPresenter({
      canvas,
      renderer,
      engine,
      memory: exports.memory,
      modelUrl,
      gatherModels: options.gatherModels,
      fileUrl: options.fileUrl,
      onProgress,
      onProblem: options.onProblem,
    });
    const views = new Views({
      presenter,
      reader: new Reader(engine, exports, options),
      resources: new Resources(presenter.renderer, presenter.scene),
      viewUrl: options.viewUrl ?? ((edition) => `view/${edition}/`),
      onProblem: options.onViewProblem ?? options.onProblem,
    });
    const scripts = createScriptHost(engine, exports);
    scripts.sourceMap = options.sourceMap;
    return new Game(engine, presenter, views, scripts, exports.memory, options);
  }

  /** Starts the game's sound, screens and storage, in place of any earlier ones. */
  accompany(occasion: Occasion): Promise<void> {
    const { engine, memory, presenter } = this;
    const { canvas, fileUrl, onProblem } = this.options;
    this.dismiss();
    const venue = { ...occasion, engine, memory, presenter, canvas, fileUrl, onProblem };
    this.companions = new Companions(venue);
    return this.companions.gather();
  }

  dismiss(): void {
    this.companions?.dispose();
    this.companions = undefined;
  }

  /** Lets `seconds` of real time pass: runs the ticks that fall due, and draws. */
  frame(seconds: number): void {
    this.companions?.beforeFrame(seconds);
    this.step(this.engine.advance(seconds));
    this.views.draw(this.engine.alpha(), seconds);
    this.companions?.afterFrame(seconds);
  }

  /** Runs `ticks` ticks, whatever the clock says, and does not draw. */
  step(ticks: number): void {
    const { engine, views } = this;
    const resume = () => engine.resume();
    for (let left = ticks; left > 0; left--) {
      engine.sampleControls(left);
      this.tick(resume);
      views.afterTick();
      this.companions?.afterTick();
    }
    this.passOutputOn();
  }

  /** Runs the scripts of one tick as `resume` asks, which answers as `Engine.resume` does. */
  tick(resume: () => number): void {
    for (let next = resume(); next !== TICK_OVER; next = resume()) {
      if (next === LOAD_SCRIPTS) this.scripts.load();
      else this.scripts.run(next);
    }
  }

  /** Replaces the simulation's scripts, given as JSON, before the next tick. */
  swapScripts(scripts: string, sourceMap?: string): void {
    this.engine.swapScripts(scripts);
    this.scripts.sourceMap = sourceMap;
    this.views.expectSwap();
  }

  /** Goes on from a snapshot, whose scripts may declare other things than those that ran. */
  restore(snapshot: Uint8Array): void {
    this.engine.restore(snapshot);
    this.views.forgetSchemas();
    this.companions?.reset();
  }

  entities(): Entity[] {
    return JSON.parse(this.engine.entities()) as Entity[];
  }

  resources(): Entity["components"] {
    return JSON.parse(this.engine.resources()) as Entity["components"];
  }

  dispose(): void {
    this.dismiss();
    this.views.dispose();
    this.presenter.dispose();
    this.engine.free();
  }

  private passOutputOn(): void {
    const json = this.engine.takeOutput();
    if (json === undefined) return;
    const output = JSON.parse(json) as { problems: Problem[]; console: string[] };
    for (const [level, line] of output.console.map(splitLevel)) this.options.onConsole(line, level);
    for (const problem of output.problems) this.options.onProblem(problem);
  }
}

async function startEngine({ wasm, game, seed = 0n }: GameOptions): Promise<[InitOutput, Engine]> {
  const exports = await init({ module_or_path: wasm });
  return [exports, new Engine(game, seed)];
}
