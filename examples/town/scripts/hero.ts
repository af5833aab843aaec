// What the player does beyond running and jumping.

import {
  CharacterController,
  DayCycle,
  defineComponent,
  defineSystem,
  f32,
  Transform,
} from "trefoil";

export const Hero = defineComponent("Hero", {
  /** The share of its `maxSpeed` at which it walks. */
  walk: f32({ default: 0.2, min: 0, max: 1 }),
  /** How far from the fountain it can go: to where the forest ends. */
  range: f32({ default: 340, min: 0, unit: "m" }),
});

/** How fast the day goes by while the player hurries it. */
const HOURS_A_SECOND = 1.5;

defineSystem({
  id: "hero.act",
  // After the input has steered the character, and before it moves.
  stage: "fixed",
  run({ query, input, animation, time }) {
    for (const [{ position }, character, hero, id] of query(Transform, CharacterController, Hero)) {
      if (input.held("walk")) character.move.multiplyScalar(hero.walk);
      if (input.pressed("wave")) animation.play(id, "wave");
      const { x, y, z } = position;
      const inside = hero.range / Math.sqrt(x * x + z * z);
      if (inside < 1) position.set(x * inside, y, z * inside);
    }

    if (!input.held("later")) return;
    for (const [day] of query(DayCycle)) day.hour = (day.hour + HOURS_A_SECOND * time.delta) % 24;
  },
});
