// Flying: the right button looks round, and keys move. Frames are asked for only while one is down.

import { stage } from "../../api/index.js";
import { move } from "./camera.js";
import { isEditing, type Pixel, type Vector } from "./core.js";
import type { Gesture } from "./gestures.js";
import { moment, settings } from "./settings.js";

/** By a key's place, so that they lie alike on every layout: to the right, up and back. */
const HEADINGS: Record<string, Vector> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
};
const DEGREES_PER_PIXEL = 0.2;
const HASTE = 3;
/** In metres a second. */
export const FLY_SPEEDS = { min: 0.1, max: 1000 };
/** A slow frame flies no longer than this, in seconds. */
const LONGEST_STEP = 0.1;

export function fly(start: Pixel): Gesture {
  const held = new Set<string>();
  let [pointer, isHasty, last] = [start, false, 0];
  let asked: number | undefined;

  const step = () => {
    const now = performance.now();
    const seconds = Math.min((now - last) / 1000, LONGEST_STEP);
    const reach = seconds * settings.getState().flySpeed * (isHasty ? HASTE : 1);
    const along = (axis: number) => [...held].reduce((sum, key) => sum + HEADINGS[key][axis], 0);
    move("fly", { by: [along(0) * reach, along(1) * reach, along(2) * reach] });
    last = now;
    asked = held.size > 0 ? requestAnimationFrame(step) : undefined;
  };
  return {
    name: "fly",
    move(at, [x, y], keys) {
      [pointer, isHasty] = [at, keys.shiftKey];
      if (x || y) move("turn", { by: [x * DEGREES_PER_PIXEL, y * DEGREES_PER_PIXEL] });
    },
    key({ type, code }) {
      if (type === "keyup") held.delete(code);
      else if (Object.hasOwn(HEADINGS, code)) held.add(code);
      if (held.size === 0 || asked !== undefined) return;
      last = performance.now();
      asked = requestAnimationFrame(step);
    },
    wheel(factor) {
      const wanted = settings.getState().flySpeed / factor;
      const speed = Math.min(FLY_SPEEDS.max, Math.max(FLY_SPEEDS.min, wanted));
      const flySpeed = Number(speed.toPrecision(3));
      settings.setState({ flySpeed });
      moment.setState({ readout: { at: pointer, words: `${flySpeed} m/s` } });
    },
    end() {
      if (asked !== undefined) cancelAnimationFrame(asked);
      // The next orbit then goes round what is in the middle of the picture.
      const { clientWidth, clientHeight } = stage.canvas;
      if (last > 0 && isEditing()) move("focus", { at: [clientWidth / 2, clientHeight / 2] });
    },
  };
}
