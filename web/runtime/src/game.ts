// A game with a canvas of its own: the simulation, the presenter that draws it, and its view scripts.

import { createPresenter, type Presenter } from "./presenter/index.js";
import { type Backend, startRenderer } from "./presenter/renderer.js";
import type { Problem } from "./problem.js";
import { Simulation, type SimulationOptions, type Started, startEngine } from "./simulation.js";
import { Views } from "./view/index.js";

export interface GameOptions extends SimulationOptions {
  modelUrl(hash: string): string;
  /** Gets any of these models in fewer requests, by hash. The rest come from `modelUrl`. */
  gatherModels?(hashes: readonly string[]): Promise<ReadonlyMap<string, ArrayBuffer>>;
  /** Where to get what is at the address of a model or its image, or the KTX2 transcoder's name. */
  locate?(url: string): string;
  /** The address, ending in a slash, of the view modules. It must differ for each edition. */
  viewUrl?(edition: number): string;
  backend?: Backend | "auto";
  /** Whether a lost graphics device is replaced. If not, it is a problem at once. True. */
  recovers?: boolean;
  /** Called as the game's models arrive. */
  onProgress?(done: number, total: number): void;
  /** Hears the problems of view scripts, in place of `onProblem`. */
  onViewProblem?(problem: Problem): void;
}

export class Game extends Simulation {
  readonly views: Views;

  private constructor(
    started: Started,
    readonly presenter: Presenter,
    options: GameOptions,
  ) {
    super(started, options);
    this.views = new Views({
      presenter,
      engine: started.engine,
      exports: started.exports,
      urls: options,
      viewUrl: options.viewUrl ?? ((edition) => `view/${edition}/`),
      onProblem: options.onViewProblem ?? options.onProblem,
    });
    presenter.renewed.add(() => this.views.restart());
  }

  /** Loads the engine, the level and its models. No tick has run when it resolves. */
  static async start(options: GameOptions): Promise<Game> {
    const { canvas, modelUrl, backend = "auto", onProgress = () => {} } = options;
    // Finding a graphics device takes about as long as compiling the engine, in another process.
    const renderer = startRenderer(canvas, backend);
    renderer.catch(() => {}); // The presenter passes that on.
    const started = await startEngine(options).catch((thrown: unknown) => {
      renderer.then((unused) => unused.dispose()).catch(() => {});
      throw thrown;
    });
    const presenter = await createPresenter({
      canvas,
      renderer,
      engine: started.engine,
      memory: started.exports.memory,
      modelUrl,
      gatherModels: options.gatherModels,
      locate: options.locate,
      fileUrl: options.fileUrl,
      recovers: options.recovers,
      onProgress,
      onProblem: options.onProblem,
    });
    return new Game(started, presenter, options);
  }

  /** Makes all that later frames will need of the graphics device. It is for a loading screen. */
  warm(): Promise<void> {
    return this.presenter.warm(() => this.redraw());
  }

  /** Draws the present state again, with no time passing. */
  redraw(): void {
    this.show(this.engine.alpha(), 0);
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

  protected show(alpha: number, seconds: number): void {
    this.views.draw(alpha, seconds);
  }

  protected afterTick(): void {
    this.views.afterTick();
  }

  protected takeAssets(): Promise<void> {
    this.views.forgetSchemas();
    return this.presenter.refresh();
  }

  protected release(): void {
    this.views.dispose();
    this.presenter.dispose();
  }
}
