// `window.trefoil`: the running game, for the browser's console and for tests.

import type { Game } from "../game.js";
import type { DebugView } from "../presenter/cost/legends.js";
import type { Problem } from "../problem.js";

export interface Page {
  /** Set once `ready` has resolved. */
  game?: Game;
  ready: Promise<void>;
  frame(seconds: number): void;
  step(ticks: number): void;
  problems(): Problem[];
}

export function createHandle(page: Page) {
  const game = () => {
    if (!page.game) throw new Error("The game has not started: await trefoil.ready.");
    return page.game;
  };
  return {
    ready: page.ready,
    frame: page.frame,
    step: page.step,
    problems: page.problems,
    get backend() {
      return game().presenter.backend;
    },
    get presenter() {
      return game().presenter;
    },
    get game() {
      return game();
    },
    get paused() {
      return game().engine.paused;
    },
    set paused(paused: boolean) {
      game().engine.paused = paused;
    },
    setTimeScale: (scale: number) => game().engine.setTimeScale(scale),
    tick: () => game().engine.tick(),
    hash: () => game().engine.hash(),
    entities: () => game().entities(),
    resources: () => game().resources(),
    views: () => game().views.ids,
    warm: () => game().warm(),
    counts: () => game().presenter.counts(),
    /** Of the next frame, or of the present state if no frames run by themselves. */
    async cost() {
      const isManual = new URLSearchParams(location.search).has("manual");
      const inspector = await game().presenter.inspect();
      return inspector.measure(isManual ? () => game().redraw() : undefined);
    },
    /** With none, the picture is back. Gives the view's legend. */
    debugView: async (view?: DebugView) => (await game().presenter.inspect()).show(view),
    recording: () => game().engine.recording(),
    snapshot: () => game().engine.snapshot(),
    restore(snapshot: Uint8Array) {
      game().restore(snapshot);
      game().engine.record();
    },
  };
}

declare global {
  interface Window {
    trefoil: ReturnType<typeof createHandle>;
  }
}
