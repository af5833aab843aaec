// Which ticks are warmed up and which are timed. Every variant of a scene is timed from the same ticks.

import { WARM_UP } from "./pages.mjs";

/** Far enough for each round to see another stretch of the road. */
const TICKS_BETWEEN_ROUNDS = 120;

/** Pages warm up side by side, so they are given time enough to draw as many frames as each other. */
const WARM_UP_LIMIT_MS = 15_000;

/** By this tick the top of the pile has landed, and the heap is still spreading. */
const PILE_LANDED_TICK = 110;

/** An object for each thing makes a frame long and its loops hot, so a few frames tell enough. */
const SLOW = { warmUpFrames: 12, shareOfRound: 0.3 };

/** The warm-up of a variant, and its rounds by number. `data` is the scene. */
export function schedule(data, { engine, variant }, { framesPerRound, rasterise }) {
  if (data.floor) {
    // The heap comes to rest, so its rounds follow one another at once, and are always short.
    const frames = 10;
    return {
      warmUp: { frames: PILE_LANDED_TICK, milliseconds: Number.POSITIVE_INFINITY },
      round: (number) => {
        return { fromTick: PILE_LANDED_TICK + number * (frames + 1), frames, rasterise };
      },
    };
  }
  const isSlow = engine !== "trefoil" && variant === "idiomatic";
  const frames = Math.round(framesPerRound * (isSlow ? SLOW.shareOfRound : 1));
  return {
    warmUp: { frames: isSlow ? SLOW.warmUpFrames : WARM_UP.frames, milliseconds: WARM_UP_LIMIT_MS },
    round: (number) => {
      return { fromTick: WARM_UP.frames + number * TICKS_BETWEEN_ROUNDS, frames, rasterise };
    },
  };
}
