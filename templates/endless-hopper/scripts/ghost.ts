// Records every run, and races the best one as a ghost. view/memory.ts keeps it between visits.

import { type Context, defineSystem, Ghost, MathUtils, Transform } from "trefoil";
import { zOfRow } from "./grid.ts";
import { EDGE } from "./rules.ts";
import { Best, BestRunFound, BestRunMade, Run, RunEnded, RunStarted } from "./state.ts";

/** A hop takes eight ticks, so this keeps its arc. */
const POSES_A_SECOND = 20;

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
    const { events, ghosts, world } = context;
    const best = world.resource(Best);
    for (const { score, distance, track } of events.read(BestRunFound)) {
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
      events.emit(BestRunMade, { score, distance, track: ghosts.export("best") });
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
