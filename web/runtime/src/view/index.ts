// Runs a game's view scripts, and swaps them when they are saved. A game with none pays nothing.

import type { Edition, Manifest } from "./edition.js";
import type { Means } from "./host.js";
import type { Host } from "./stage.js";

export type { Manifest };

export class Views {
  readonly #means: Means;
  /** Made with the first view, when its code is fetched. */
  #host: Host | undefined;
  #running: Edition | undefined;
  #latest: Edition | undefined;
  #editions = 0;
  #delta = 0;
  /** Settles with the tick that swaps the simulation's scripts, while one is awaited. */
  #swap: { done: Promise<void>; finish(): void } | undefined;

  constructor(means: Means) {
    this.#means = means;
  }

  /** The ids of the views that are running. */
  get ids(): string[] {
    return this.#running?.ids ?? [];
  }

  /** Resolves once the `setup` of each of them has finished or failed. */
  get ready(): Promise<unknown> {
    return this.#running?.ready ?? Promise.resolve();
  }

  /** Replaces the views. The old ones go on until the new ones' modules have run. */
  async load(manifest: Manifest): Promise<void> {
    const number = ++this.#editions;
    this.#running?.retire();
    this.#latest?.retire();
    this.#latest = undefined;
    if (manifest.entries.length === 0) return this.#stop();
    const { createHost, Edition } = await import("./host.js");
    if (number !== this.#editions) return;
    this.#host ??= createHost(this.#means);

    const edition = new Edition(this.#host, manifest, number);
    this.#latest = edition;
    await edition.import();
    // New views may read what only the new scripts declare.
    await this.#swap?.done;
    if (this.#latest !== edition) return edition.stop();
    this.#stop();
    this.#running = edition;
    this.#means.presenter.beforeRender.add(this.#beforeRender);
    edition.start();
  }

  /** Sets the views up again, on the renderer that the presenter has now. */
  restart(): void {
    this.#host?.resources.watchShaders(this.#means.presenter.renderer);
    this.#running?.restart();
  }

  /** Notes that the next tick replaces the simulation's scripts. */
  expectSwap(): void {
    if (this.#swap) return;
    let finish = () => {};
    const done = new Promise<void>((resolve) => {
      finish = resolve;
    });
    this.#swap = { done, finish };
  }

  /** Notes that the simulation's scripts or assets have changed. */
  forgetSchemas(): void {
    this.#host?.reader.forgetSchemas();
  }

  afterTick(): void {
    if (this.#swap) {
      this.forgetSchemas();
      this.#swap.finish();
      this.#swap = undefined;
    }
    this.#running?.afterTick();
  }

  /** Draws a frame that comes `delta` real seconds after the last. */
  draw(alpha: number, delta: number): void {
    this.#delta = delta;
    try {
      this.#means.presenter.draw(alpha);
    } catch (thrown) {
      if (!this.#running) throw thrown;
      // Most likely a view's object cannot be drawn. If not, the draw below throws again.
      this.#running.reportUndrawable(thrown);
      this.#stop();
      this.#means.presenter.draw(alpha);
    }
  }

  dispose(): void {
    this.#editions++;
    this.#latest = undefined;
    this.#stop();
  }

  readonly #beforeRender = (alpha: number) => this.#running?.beforeRender(alpha, this.#delta);

  #stop(): void {
    this.#means.presenter.beforeRender.delete(this.#beforeRender);
    this.#running?.stop();
    this.#running = undefined;
  }
}
