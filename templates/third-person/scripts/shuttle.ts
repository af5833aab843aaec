// Moving platforms. Change the formula and save: the running game keeps its state.

import { defineComponent, defineSystem, f32, Transform, vec3 } from "trefoil";

/** Goes there and back. With a kinematic RigidBody, it carries whatever stands on it. */
export const Shuttle = defineComponent("Shuttle", {
  from: vec3(),
  to: vec3(),
  seconds: f32({ default: 6, min: 0.1, unit: "s" }),
});

defineSystem({
  id: "shuttle",
  stage: "fixed",
  run({ query, time }) {
    for (const [transform, { from, to, seconds }] of query(Transform, Shuttle)) {
      // A cosine slows at both ends, which leaves time to step on and off.
      const along = 0.5 - 0.5 * Math.cos((2 * Math.PI * time.elapsed) / seconds);
      const { x, y, z } = from;
      transform.position.set(
        x + (to.x - x) * along,
        y + (to.y - y) * along,
        z + (to.z - z) * along,
      );
    }
  },
});
