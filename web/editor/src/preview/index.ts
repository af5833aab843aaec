// A second, small engine on a canvas of its own, which shows a few entities apart from any level:
// for a thumbnail, or a clip. It runs no scripts, and draws and ticks only when it is told to.

import { Game, type Problem } from "@trefoil/runtime/internal";
import type { Blueprint } from "../api/data.js";
import { project } from "../project/index.js";
import { endOwnLoop } from "../stage/drawing.js";
import { stage } from "../stage/index.js";
import { assetsOf } from "./assets.js";

/** What to look at, and from where. An angle that is left out is chosen. */
export interface Framing {
  /** It is framed with its descendants. Without one, everything is. */
  entity?: string;
  /** Where the camera looks: 0 is along −Z, and more turns left. */
  yawDegrees?: number;
  /** Less than 0 looks down. */
  pitchDegrees?: number;
}

export interface Framed {
  /** The words of the `CameraShot`, as `engine.lookFrom` takes them. */
  shot: number[];
  /** From the eye to the subject's middle, in metres. */
  depth: number;
  /** Whether any part of the subject is drawn. */
  isDrawn: boolean;
}

/** A grey studio, which tints nothing. It comes last, so an `Environment` that is shown wins. */
const STUDIO: Blueprint = {
  id: "trefoil.studio",
  components: {
    Environment: {
      skyColor: "#f4f6fa",
      horizonColor: "#7d828c",
      groundColor: "#555963",
      fogDensity: 0,
      ambient: 1.6,
    },
  },
};

export class Preview {
  /** Its owner puts it in the page, or leaves it out and copies from it just after a `draw`. */
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  #starting?: Promise<Game>;
  #game?: Game;
  #size: [width: number, height: number, pixelRatio: number] = [256, 256, 1];
  #turn: Promise<unknown> = Promise.resolve();
  #problems: Problem[] = [];

  /** There from the first `show` on. `game.step(ticks)` runs it, and its presenter has the scene. */
  get game(): Game | undefined {
    return this.#game;
  }

  /**
   * Shows these entities in place of the last, at tick 0, and resolves with what is wrong with
   * their assets. It neither frames nor draws them. Calls take effect in their order.
   */
  show(blueprints: readonly Blueprint[], moreAssets: readonly string[] = []): Promise<Problem[]> {
    return this.#inTurn(async () => {
      this.#starting ??= this.#start();
      const game = await this.#starting;
      const assets = await project.assets([...new Set([...assetsOf(blueprints), ...moreAssets])]);
      this.#problems = [...assets.problems];
      game.engine.showPreview(assets.game, JSON.stringify([...blueprints, STUDIO]));
      await game.presenter.refresh("listed");
      return this.takeProblems();
    });
  }

  /** What the engine and the presenter have reported since the last call or `show`. */
  takeProblems(): Problem[] {
    return this.#problems.splice(0);
  }

  /** In CSS pixels. The canvas's style is left alone. */
  resize(width: number, height: number, pixelRatio = 1): void {
    this.#size = [Math.max(width, 1), Math.max(height, 1), pixelRatio];
    this.#game?.presenter.resize(...this.#size);
  }

  /** Places the camera so that the subject fills the picture, until the next `show`. */
  frame({ entity, yawDegrees, pitchDegrees }: Framing = {}): Framed | undefined {
    const [width, height] = this.#size;
    const framed = this.#game?.engine.framePreview(
      entity,
      yawDegrees,
      pitchDegrees,
      width / height,
    );
    return framed === undefined ? undefined : (JSON.parse(framed) as Framed);
  }

  /** Draws the world `alpha` of the way from the tick before the last to the last. */
  draw(alpha = 1): void {
    this.#game?.presenter.draw(alpha);
  }

  /** Frees the engine and the canvas for good, once any `show` is over. */
  dispose(): void {
    void this.#inTurn(async () => {
      this.#game?.dispose();
      this.#game = undefined;
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #start(): Promise<Game> {
    // The two engines share one instance of the module, which the stage loads.
    const { presenter } = await stage.started;
    const game = await Game.start({
      canvas: this.canvas,
      game: "{}",
      wasm: new URL("trefoil_editor_bg.wasm", document.baseURI),
      modelUrl: (hash) => `cooked/${hash}.glb`,
      fileUrl: (hash) => `cooked/${hash}.bin`,
      backend: presenter.backend,
      onProblem: (problem) => this.#problems.push(problem),
      onConsole: () => {},
    });
    endOwnLoop(game);
    game.presenter.resize(...this.#size);
    this.#game = game;
    return game;
  }
}
