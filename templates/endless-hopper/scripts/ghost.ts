// Records every run, and races the best one as a ghost. A save keeps it between visits.

import {
  type Context,
  defineResource,
  defineSystem,
  GameLoaded,
  Ghost,
  i32,
  MathUtils,
  Transform,
  text,
} from "trefoil";
import { zOfRow } from "./grid.ts";
import { COURSE_SEED, EDGE } from "./rules.ts";
import { Best, Run, RunEnded, RunStarted } from "./state.ts";

/** A hop takes eight ticks, so this keeps its arc. */
const POSES_A_SECOND = 20;

/** Each course has a best run of its own. */
const SLOT = `best-${COURSE_SEED}`;

/** All that the slot holds. */
export const BestRun = defineResource("BestRun", { score: i32(), distance: i32(), track: text() });

function raiseGhost(context: Context): void {
  const { world } = context;
  const looks = {
    Ghost: { track: "best", tint: "#7fa8ff" },
    Appearance: { emissive: "#9fe2ff", emissiveIntensity: 0.8 },
    TimeGroup: { name: "player" },
  };
  world.spawnPrefab("prefabs/tock.prefab.json", looks, { name: "Ghost" });

  const { distance } = world.resource(Best);
  const line = world.spawn({
    Transform: { position: [0, 0.02, zOfRow(context, distance + 0.5)] },
    Shape: { size: [2 * EDGE + 1, 0.02, 0.1], color: "#ffffff", emissive: "#ffffff" },
  });
  const WorldText = { text: "BEST", size: 0.4, bold: true, outline: 0.14, outlineColor: "#2b2540" };
  world.spawn({ Transform: { position: [EDGE - 0.5, 0.4, 0] }, WorldText }, { parent: line });
}

defineSystem({
  id: "ghost.keep",
  stage: "late",
  run(context) {
    const { events, ghosts, saves, time, world } = context;
    const best = world.resource(Best);
    const kept = world.resource(BestRun);
    if (time.tick === 0 && saves.has(SLOT)) saves.load(SLOT);
    for (const _ of events.read(GameLoaded)) {
      const { score, distance, track } = kept;
      if (score <= best.score) continue;
      ghosts.import("best", track);
      best.score = score;
      best.distance = distance;
    }
    for (const _ of events.read(RunStarted)) {
      ghosts.record(world.find("hopper"), "now", { rate: POSES_A_SECOND });
      if (best.score > 0) raiseGhost(context);
    }
    for (const _ of events.read(RunEnded)) {
      const { score, distance, isRecord } = world.resource(Run);
      ghosts.stop("now");
      if (!isRecord) continue;
      world.destroy(world.find("Ghost"));
      ghosts.copy("now", "best");
      best.score = score;
      best.distance = distance;
      kept.score = score;
      kept.distance = distance;
      kept.track = ghosts.export("best");
      saves.write(SLOT, { only: [BestRun] });
    }
  },
});

// The ghost thins out as it comes near, so that it never hides the player.
defineSystem({
  id: "ghost.fade",
  stage: "late",
  run({ query, world }) {
    const hopper = world.get(world.find("hopper"), Transform);
    for (const [{ position }, ghost] of query(Transform, Ghost)) {
      ghost.opacity = MathUtils.clamp(
        0.5 * position.distanceTo(hopper?.position ?? position),
        0.1,
        0.65,
      );
    }
  },
});
