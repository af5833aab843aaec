// Frames, drawn only when they are asked for.

import { report } from "../api/messages.js";
import { present, state } from "./parts.js";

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
