// A walk with no animation clips: the limbs swing with the distance covered.

import {
  CharacterController,
  defineComponent,
  defineSystem,
  entity,
  f32,
  Transform,
} from "trefoil";

export const Gait = defineComponent("Gait", {
  body: entity(),
  leftLeg: entity(),
  rightLeg: entity(),
  leftArm: entity(),
  rightArm: entity(),
  tail: entity(),
  /** The ground covered by two steps. */
  stride: f32({ default: 2.2, min: 0.1, unit: "m" }),
  phase: f32({ unit: "rad" }),
  /** 0 at rest, 1 at a full run. */
  effort: f32({ min: 0, max: 1 }),
});

defineSystem({
  id: "gait.walk",
  stage: "update",
  run({ query, world, time }) {
    for (const [character, gait] of query(CharacterController, Gait)) {
      const { velocity, grounded, maxSpeed } = character;
      const speed = Math.hypot(velocity.x, velocity.z);
      const wanted = grounded ? Math.min(speed / maxSpeed, 1) : 1;
      if (wanted < 0.01 && gait.effort < 0.01) continue;

      gait.effort += (wanted - gait.effort) * 12 * time.delta;
      // In the air the legs run on to their widest, and hold that leap.
      const pace = grounded ? speed / gait.stride : 2 * Math.sin(2 * gait.phase);
      gait.phase = (gait.phase + 2 * Math.PI * pace * time.delta) % (2 * Math.PI);

      const swing = Math.sin(gait.phase) * gait.effort;
      world.get(gait.leftLeg, Transform)?.rotation.setAxisAngle(1, 0, 0, swing);
      world.get(gait.rightLeg, Transform)?.rotation.setAxisAngle(1, 0, 0, -swing);
      world.get(gait.leftArm, Transform)?.rotation.setAxisAngle(1, 0, 0, -swing);
      world.get(gait.rightArm, Transform)?.rotation.setAxisAngle(1, 0, 0, swing);
      world.get(gait.tail, Transform)?.rotation.setYaw(0.5 * swing);
      const body = world.get(gait.body, Transform);
      body?.position.set(0, 0.08 * Math.abs(swing), 0);
      body?.rotation.setAxisAngle(1, 0, 0, -0.15 * gait.effort);
    }
  },
});
