// Frames, drawn only when they are asked for.

import type { DebugView, Game } from "@trefoil/runtime/internal";
import { report } from "../api/messages.js";
import { present, startup, state } from "./parts.js";

export const beforeDraw = new Set<() => void>();
export const drawn = { frames: 0 };

let asked: number | undefined;

export function redraw(): void {
  // A game that plays draws often enough.
  if (asked !== undefined || !present.game || state.getState().mode === "playing") return;
  asked = requestAnimationFrame(() => {
    try {
      frame(() => present.game?.views.draw(1, 0));
    } catch (thrown) {
      report(thrown);
    }
  });
}

export function frame(draw: () => void): void {
  if (asked !== undefined) cancelAnimationFrame(asked);
  asked = undefined;
  for (const work of beforeDraw) work();
  draw();
  drawn.frames++;
}

export async function showDebugView(debugView: DebugView | undefined): Promise<void> {
  const { presenter } = await startup.promise;
  (await presenter.inspect()).show(debugView);
  state.setState({ debugView });
  redraw();
}

/**
 * From its first frame on, Three.js asks for every animation frame, which would keep an idle page
 * awake. It has no call that ends this loop, so the loop is started here with a request that is lost.
 */
export function endOwnLoop({ presenter }: Game): void {
  const end = () => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = () => 0;
    void presenter.renderer.setAnimationLoop(() => {});
    void presenter.renderer.setAnimationLoop(null);
    window.requestAnimationFrame = request;
  };
  end();
  presenter.renewed.add(end);
}
