// Keeps a game running in a canvas of its own: the devices, the picture's size and the frames.

import { attachDevices, type Devices } from "./devices/index.js";
import type { Game } from "./game.js";

type Driven = Pick<Game, "engine" | "presenter" | "frame" | "step">;

export class Driver {
  readonly #game: Driven;
  readonly #devices: Devices | undefined;
  readonly #observer: ResizeObserver;
  readonly #ended = new AbortController();
  readonly #fit: () => void;
  #isFitted = true;
  #asked: number | undefined;

  constructor(game: Driven, canvas: HTMLCanvasElement, hasDevices = true) {
    this.#game = game;
    this.#devices = hasDevices ? attachDevices(canvas, game.engine) : undefined;
    game.presenter.picture.isContinuous = true;
    this.#fit = () =>
      game.presenter.resize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio);
    this.#fit();
    // Resizing clears the canvas, so it waits for the frame that fills it again.
    const unfit = () => {
      this.#isFitted = false;
    };
    this.#observer = new ResizeObserver(unfit);
    this.#observer.observe(canvas);
    // A move to another screen changes only the ratio.
    window.addEventListener("resize", unfit, { signal: this.#ended.signal });
  }

  /** Reads the devices, lets `seconds` pass, and draws. */
  frame(seconds: number): void {
    if (!this.#isFitted) this.#fit();
    this.#isFitted = true;
    this.#devices?.poll();
    this.#game.frame(seconds);
  }

  /** Reads the devices and runs `ticks` ticks. */
  step(ticks: number): void {
    this.#devices?.poll();
    this.#game.step(ticks);
  }

  /** Runs a frame for each of the display's, until one throws. The tuner hears of each. */
  start(onFrame: () => void, onFailure: (thrown: unknown) => void): void {
    const { quality } = this.#game.presenter.picture;
    /** When the last frame began, and the last that did not rest. */
    const last = { frame: Number.NaN, run: Number.NaN };
    const frame = (now: number) => {
      this.#asked = requestAnimationFrame(frame);
      try {
        const rests = quality.rests((now - last.frame) / 1000);
        last.frame = now;
        if (rests) return;
        this.frame(Number.isNaN(last.run) ? 1 / 60 : (now - last.run) / 1000);
        onFrame();
      } catch (thrown) {
        this.stop();
        onFailure(thrown);
      }
      last.run = now;
    };
    this.stop();
    this.#asked = requestAnimationFrame(frame);
  }

  stop(): void {
    if (this.#asked !== undefined) cancelAnimationFrame(this.#asked);
    this.#asked = undefined;
  }

  dispose(): void {
    this.stop();
    this.#ended.abort();
    this.#observer.disconnect();
    this.#devices?.dispose();
  }
}
