// In place of the presenter, for an app that draws everything itself. Frames are still composed, since
// the game's camera and its nameplates come from them.

import { Cameras } from "../presenter/cameras.js";
import { Frame } from "../presenter/frame.js";
import type { Presenter } from "../presenter/index.js";
import type { Started } from "../simulation.js";

/** What a mounted game needs of whatever shows it. */
export type Shower = Pick<Presenter, "camera" | "beforeRender" | "draw" | "refresh" | "dispose">;

export function createBlind({ engine, exports }: Started): Shower {
  const cameras = new Cameras();
  const frame = new Frame(engine, exports.memory);
  const beforeRender: Shower["beforeRender"] = new Set();
  return {
    beforeRender,
    get camera() {
      return cameras.current;
    },
    draw(alpha, aspect = cameras.aspect) {
      cameras.aspect = aspect;
      // Requests that nobody takes would pile up.
      engine.wantedMeshes();
      frame.compose(alpha, aspect);
      cameras.aim(frame.scenery);
      for (const work of beforeRender) work(alpha);
    },
    refresh: () => Promise.resolve(),
    dispose() {},
  };
}
