// One run of a game on the stage: its loop, its clock and its way through the timeline.

import type { Game, Manifest } from "@trefoil/runtime/internal";
import type { Edit } from "../api/data.js";
import { report } from "../api/messages.js";
import { stage } from "../stage/index.js";
import { Controls } from "./controls.js";
import { Output } from "./output.js";
import { Screen } from "./screen.js";
import { meters, state } from "./state.js";
import type { PlayState } from "./types.js";

/** How often the timeline and the console hear of a game that plays, and how often other panels. */
const STATUS_MS = 100;
const REVISION_MS = 250;
/** How long a seek runs ticks before the page gets a turn. */
const SLICE_MS = 30;

const IS_MANUAL = new URLSearchParams(location.search).has("manual");

export class Run {
  readonly #game: Game;
  readonly #controls: Controls;
  readonly #screen = new Screen(stage.canvas);
  readonly #output: Output;
  #views: Manifest;
  /** Whether the views have seen ticks that have since been gone back over. */
  #areViewsStale = false;
  /** The latest, as JSON, if they have changed during the run. */
  #definitions: string | undefined;
  #isPlaying = false;
  #isOver = false;
  #asked: number | undefined;
  #told = { status: 0, revision: 0 };
  #seek: { target: number; done?: Promise<void> } | undefined;

  /** The stage has a new game, which has not ticked. */
  constructor(game: Game, views: Manifest) {
    this.#game = game;
    this.#views = views;
    game.engine.playBegin();
    game.engine.setTimeScale(state.getState().timeScale);
    this.#controls = new Controls(game.engine, stage.canvas);
    this.#output = new Output(game);
    stage.beforeDraw.add(this.#screen.follow);
    this.tell();
  }

  async loadViews(views = this.#views): Promise<void> {
    this.#views = views;
    this.#areViewsStale = false;
    this.#screen.follow();
    await this.#game.views.load(views);
    stage.redraw();
  }

  /** Starts the game's sound, screens and storage. */
  accompany(): Promise<void> {
    const storageKey = `editor ${this.#game.engine.name()}`;
    return this.#game.accompany({ storageKey, isLaunch: false });
  }

  swapScripts(scripts: string, sourceMap: string): void {
    this.#game.scripts.sourceMap = sourceMap;
    this.change(({ engine }) => engine.playSwap(scripts));
  }

  /** Takes the screens and the audio of `game`, which is JSON, with the files that they name. */
  redefine(game: string): void {
    if (this.#isOver) return;
    const { definitions, files, sounds } = JSON.parse(game) as Record<string, object>;
    this.#definitions = JSON.stringify(definitions);
    this.#game.engine.addAssets(JSON.stringify({ files, sounds }));
    // Ticks that are being gone back over keep those that they had, until the game goes on.
    this.#game.engine.redefine(this.#definitions);
    this.tell(false);
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying) this.#goOn();
    this.#isPlaying = isPlaying;
    this.#game.engine.paused = !isPlaying;
    this.#controls.setPlaying(isPlaying);
    if (this.#asked !== undefined) cancelAnimationFrame(this.#asked);
    this.#asked = undefined;
    if (isPlaying && !IS_MANUAL) this.#loop();
    this.tell();
  }

  focus(): void {
    this.#screen.follow();
    this.#controls.focus();
  }

  step(ticks: number): void {
    this.#goOn();
    this.#controls.poll();
    this.#simulate(ticks);
    this.tell();
  }

  frame(seconds: number): void {
    const { engine, views } = this.#game;
    const began = performance.now();
    this.#controls.poll();
    this.#game.companions?.beforeFrame(seconds);
    this.#simulate(engine.advance(seconds));
    const ticked = performance.now();
    if (stage.canvas.isConnected) stage.frame(() => views.draw(engine.alpha(), seconds));
    this.#game.companions?.afterFrame(seconds);
    const now = performance.now();
    for (const meter of meters) {
      meter({ interval: seconds * 1000, simulate: ticked - began, draw: now - ticked });
    }
    this.#showScreen();
    if (IS_MANUAL || now - this.#told.status >= STATUS_MS) {
      this.tell(IS_MANUAL || now - this.#told.revision >= REVISION_MS);
    }
  }

  seek(tick: number): Promise<void> {
    if (this.#isPlaying) this.setPlaying(false);
    const seek = this.#seek ?? { target: 0 };
    seek.target = Math.min(Math.max(Math.round(tick) || 0, 0), state.getState().end);
    this.#seek = seek;
    state.setState({ target: seek.target });
    seek.done ??= (async () => {
      // The first wait lets the many moves of a drag come to one.
      while (this.#seek === seek) {
        await new Promise((next) => setTimeout(next));
        this.#travel(SLICE_MS);
      }
    })();
    return seek.done;
  }

  /** Does something to the game between two ticks, at the tick that the timeline shows. */
  change<Result>(work: (game: Game) => Result): Result {
    this.#travel(Infinity);
    try {
      return work(this.#game);
    } finally {
      this.#game.views.forgetSchemas();
      this.tell();
    }
  }

  preview(edits: readonly Edit[]): void {
    this.#travel(Infinity);
    this.#game.engine.playPreview(JSON.stringify(edits));
    this.tell();
  }

  /** Lets the page know how the game stands. */
  tell(hasEntitiesChanged = true): void {
    if (this.#isOver) return;
    const now = performance.now();
    this.#told = { status: now, revision: hasEntitiesChanged ? now : this.#told.revision };
    this.#output.pass();
    const status = JSON.parse(this.#game.engine.playStatus()) as PlayState;
    const [undo, redo] = [status.undo ?? undefined, status.redo ?? undefined];
    state.setState({ ...status, undo, redo, target: this.#seek?.target });
    this.#showScreen();
    if (!this.#isPlaying) this.#game.companions?.afterFrame(0);
    if (!hasEntitiesChanged) return;
    const mode = this.#isPlaying ? "playing" : "paused";
    stage.state.setState(({ revision }) => ({ mode, revision: revision + 1 }));
    stage.redraw();
  }

  end(): void {
    this.#isOver = true;
    this.#isPlaying = false;
    this.#seek = undefined;
    if (this.#asked !== undefined) cancelAnimationFrame(this.#asked);
    stage.beforeDraw.delete(this.#screen.follow);
    for (const part of [this.#controls, this.#screen, this.#output]) part.dispose();
    this.#game.dismiss();
    this.#game.engine.playFinish();
  }

  #loop(before?: number): void {
    this.#asked = requestAnimationFrame((now) => {
      this.#loop(now);
      try {
        this.frame(before === undefined ? 1 / 60 : (now - before) / 1000);
      } catch (thrown) {
        report(thrown);
        this.setPlaying(false);
      }
    });
  }

  #goOn(): void {
    this.#travel(Infinity);
    this.#game.engine.playGoOn();
    if (this.#definitions) this.#game.engine.redefine(this.#definitions);
    this.#game.views.forgetSchemas();
    if (this.#areViewsStale) this.loadViews().catch(report);
  }

  #simulate(ticks: number): void {
    const { engine, views } = this.#game;
    const resume = () => engine.playResume(meters.size > 0);
    for (let left = ticks; left > 0; left--) {
      engine.sampleControls(left);
      this.#game.tick(resume);
      views.afterTick();
      this.#game.companions?.afterTick();
    }
  }

  /** Runs recorded ticks toward the seek's target, for so many milliseconds at most. */
  #travel(allowance: number): void {
    const [{ engine, views }, seek] = [this.#game, this.#seek];
    if (!seek) return;
    // It is over, unless there turns out to be more to do.
    this.#seek = undefined;
    const [from, until] = [engine.tick(), performance.now() + allowance];
    const resume = () => engine.playResume(false);
    let left = engine.playSeek(seek.target);
    this.#areViewsStale ||= from !== seek.target;
    this.#output.isMuted = true;
    for (let ran = 0; left > 0 && (ran === 0 || performance.now() < until); ran++, left--) {
      this.#game.tick(resume);
    }
    this.#output.isMuted = false;
    views.forgetSchemas();
    if (from !== seek.target) this.#game.companions?.reset();
    if (left > 0) this.#seek = seek;
    else this.tell();
  }

  #showScreen(): void {
    const { engine } = this.#game;
    const playing = state.getState().hasControls ? "Playing" : "Playing · click to take control";
    const sign = this.#isPlaying ? playing : `Paused at tick ${engine.tick()}`;
    this.#screen.show(sign);
  }
}
