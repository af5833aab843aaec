// Whatever falls off the islands comes back.

import {
  CharacterController,
  defineComponent,
  defineSystem,
  RigidBody,
  Transform,
  TriggerEntered,
  vec3,
} from "trefoil";

/** In metres. Anything below has fallen. */
const LOWEST_HEIGHT = -16;

/** Where an entity returns to after a fall. */
export const Respawn = defineComponent("Respawn", { position: vec3() });

/** A trigger that becomes the respawn position of any character that enters it. */
export const Checkpoint = defineComponent("Checkpoint");

defineSystem({
  id: "respawn",
  stage: "update",
  run({ query, world, events }) {
    for (const { trigger, other } of events.read(TriggerEntered)) {
      if (!world.has(trigger, Checkpoint) || !world.has(other, CharacterController)) continue;
      const checkpoint = world.get(trigger, Transform);
      const respawn = world.get(other, Respawn);
      if (checkpoint && respawn) respawn.position = checkpoint.position;
    }

    for (const [transform, respawn, id] of query(Transform, Respawn)) {
      if (transform.position.y > LOWEST_HEIGHT) continue;
      transform.position = respawn.position;
      world.get(id, CharacterController)?.velocity.set(0, 0, 0);
      world.get(id, RigidBody)?.linearVelocity.set(0, 0, 0);
    }
  },
});
