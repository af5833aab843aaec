// What the hero does beyond running and jumping. Its Animator picks the clips by itself.

import {
  AnimationMarker,
  CharacterController,
  defineComponent,
  defineSystem,
  f32,
  Transform,
} from "trefoil";

export const Hero = defineComponent("Hero", {
  /** The share of its `maxSpeed` at which it walks. */
  walk: f32({ default: 0.2, min: 0, max: 1 }),
});

/** A puff that swells and is gone. */
export const Dust = defineComponent("Dust", { age: f32({ unit: "s" }) });

const DUST_SECONDS = 0.4;

defineSystem({
  id: "hero.act",
  // After the input has steered the character, and before it moves.
  stage: "fixed",
  run({ query, input, animation }) {
    for (const [character, hero, id] of query(CharacterController, Hero)) {
      if (input.held("walk")) character.move.multiplyScalar(hero.walk);
      if (input.pressed("wave")) animation.play(id, "wave");
    }
  },
});

defineSystem({
  id: "hero.dust",
  stage: "update",
  run({ query, world, events, time }) {
    for (const [{ position, scale }, dust, id] of query(Transform, Dust)) {
      dust.age += time.delta;
      position.y += 0.4 * time.delta;
      const size = Math.sin(Math.PI * Math.sqrt(dust.age / DUST_SECONDS));
      if (size > 0) scale.set(size, size, size);
      else world.destroy(id);
    }

    for (const { entity, name } of events.read(AnimationMarker)) {
      const feet = world.get(entity, Transform)?.position;
      if (name !== "step" || !feet) continue;
      world.spawnPrefab("prefabs/dust.prefab.json", {
        Transform: { position: [feet.x, feet.y + 0.04, feet.z], scale: [0.1, 0.1, 0.1] },
      });
    }
  },
});
