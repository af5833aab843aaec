// The camera rides on a dolly, which follows the hopper and creeps on if the hopper does not.

import { defineComponent, defineSystem, MathUtils, Transform, vec3 } from "trefoil";
import { zOfRow } from "./grid.ts";
import { placeOf } from "./hopper.ts";
import { difficulty } from "./rules.ts";
import { Best, Hopper, Run, RunStarted } from "./state.ts";

/** How far the dolly keeps ahead of the hopper, and how far ahead it is when time is up. */
const LEAD = 1.6;
const LOST = 5.6;

/** As a `worldPoint`, the goal moves with everything else when the origin is shifted. */
export const Dolly = defineComponent("Dolly", { goal: vec3({ worldPoint: true }) });

defineSystem({
  id: "camera.creep",
  stage: "late",
  run(context) {
    const { query, time, world } = context;
    const run = world.resource(Run);
    const hopper = world.get(world.find("hopper"), Hopper);
    if (!hopper) return;
    const { x, row } = placeOf(hopper);
    const z = zOfRow(context, row);

    for (const [{ position }, { goal }] of query(Transform, Dolly)) {
      if (run.phase === "playing") {
        const speed = MathUtils.lerp(0.4, 1.1, difficulty(run.distance));
        goal.z = Math.min(goal.z - speed * time.scale("world") * time.delta, z - LEAD);
      } else {
        // At the end, the hopper is shown below the score.
        goal.z = z - LEAD;
      }
      // The view is turned a little, so what is ahead of the hopper lies to one side.
      goal.x = 0.6 * x - 0.25 * (z - goal.z);
      run.danger = (z - goal.z - LEAD) / (LOST - LEAD);
      position.lerp(goal, 4 * time.delta);
    }
  },
});

defineSystem({
  id: "camera.introduce",
  stage: "late",
  run({ camera, events, world }) {
    if (world.resource(Best).runs === 0) camera.cut(world.find("portrait"));
    if (events.read(RunStarted).length > 0)
      camera.blendTo(null, { seconds: 0.9, ease: "outCubic" });
  },
});
