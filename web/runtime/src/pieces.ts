// Fetches the cells and sublevels of a published level before the simulation needs them. It changes
// no tick: one that needs a piece which has not come waits for it, in simulation.ts.

import type { Engine } from "../generated/trefoil_wasm.js";

/** Pieces in flight at once. */
const LANES = 6;
/** The engine is asked what to fetch once in so many ticks, and whenever a piece has come. */
const TICKS_BETWEEN_LOOKS = 15;
/** How long to wait before asking again for something that did not come. */
export const RETRY_MS = 3000;

export class Pieces {
  readonly #engine: Engine;
  readonly #fetch: (name: string) => Promise<string>;
  #freeLanes = LANES;
  #ticks = 0;
  #isOver = false;

  constructor(engine: Engine, fetch: (name: string) => Promise<string>) {
    this.#engine = engine;
    this.#fetch = fetch;
  }

  afterTick(): void {
    if (this.#ticks++ % TICKS_BETWEEN_LOOKS === 0) this.look();
  }

  /** Fills the free lanes with the nearest pieces that may soon be needed. */
  look(): void {
    while (this.#freeLanes > 0 && !this.#isOver) {
      const name = this.#engine.nextPiece();
      if (name === undefined) return;
      void this.#bring(name);
    }
  }

  dispose(): void {
    this.#isOver = true;
  }

  async #bring(name: string): Promise<void> {
    this.#freeLanes--;
    try {
      // Starting a request takes up to a millisecond, so each gets a task that is not the frame's.
      await new Promise((resolve) => setTimeout(resolve));
      if (this.#isOver) return;
      const json = await this.#fetch(name);
      if (!this.#isOver) this.#engine.addPiece(name, json);
    } catch {
      // The player may never go there. A tick that does need it tells of the failure.
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (!this.#isOver) this.#engine.giveUpPiece(name);
      return;
    } finally {
      this.#freeLanes++;
    }
    this.look();
  }
}
