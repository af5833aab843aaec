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

/** Where an entity returns to after a fall. */
export const Respawn = defineComponent("Respawn", { position: vec3() }, { persist: true });

/** The trigger under the level, which sends back what falls into it. */
export const Abyss = defineComponent("Abyss");

/** A trigger that becomes the respawn position of any character that enters it. */
export const Checkpoint = defineComponent("Checkpoint");

defineSystem({
  id: "respawn",
  stage: "update",
  run({ world, events }) {
    for (const { trigger, other } of events.read(TriggerEntered)) {
      const respawn = world.get(other, Respawn);
      if (!respawn) continue;
      const character = world.get(other, CharacterController);

      if (world.has(trigger, Abyss)) {
        world.get(other, Transform)?.position.copy(respawn.position);
        world.get(other, RigidBody)?.linearVelocity.set(0, 0, 0);
        character?.velocity.set(0, 0, 0);
      } else if (character && world.has(trigger, Checkpoint)) {
        const checkpoint = world.get(trigger, Transform);
        if (checkpoint) respawn.position.copy(checkpoint.position);
      }
    }
  },
});
