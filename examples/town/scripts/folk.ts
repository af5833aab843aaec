// The townsfolk stroll, and stop to wave at the player. They follow ellipses, and find no paths.

import {
  Animator,
  bool,
  defineComponent,
  defineSystem,
  f32,
  i32,
  PlayerInput,
  Transform,
  vec3,
} from "trefoil";

export const Folk = defineComponent("Folk", {
  /** Whether the player is near. The Animator halts a stroll by it. */
  isGreeting: bool(),
  /** How often it waves at nobody in particular; 0 for never. */
  waveSeconds: i32({ min: 0, unit: "s" }),
});

/** Goes round an ellipse, whose radii are `first` and `second`. */
export const Stroll = defineComponent("Stroll", {
  centre: vec3(),
  first: vec3({ default: [2, 0, 0] }),
  second: vec3({ default: [0, 0, 2] }),
  radians: f32(),
});

/** The pace of the kit's `walk`, in metres a second. */
const PACE = 1.2;
const GREETING_METRES = 2.6;

defineSystem({
  id: "folk.greet",
  stage: "update",
  run({ query, animation, time }) {
    for (const [player] of query(Transform, PlayerInput)) {
      const { x, y, z } = player.position;
      for (const [{ position }, folk, id] of query(Transform, Folk)) {
        const east = x - position.x;
        const south = z - position.z;
        const isNear =
          east * east + south * south < GREETING_METRES * GREETING_METRES &&
          Math.abs(y - position.y) < 2;
        const isDue = folk.waveSeconds > 0 && time.tick % (60 * folk.waveSeconds) === 30;
        if (isDue || (isNear && !folk.isGreeting)) animation.play(id, "wave");
        if (isNear !== folk.isGreeting) folk.isGreeting = isNear;
      }
    }
  },
});

defineSystem({
  id: "folk.stroll",
  stage: "fixed",
  run({ query, time }) {
    for (const [transform, stroll, folk, animator] of query(Transform, Stroll, Folk, Animator)) {
      if (folk.isGreeting) continue;
      const { centre, first, second, radians } = stroll;
      const sin = Math.sin(radians);
      const cos = Math.cos(radians);
      const east = second.x * cos - first.x * sin;
      const south = second.z * cos - first.z * sin;
      transform.position.set(
        centre.x + first.x * cos + second.x * sin,
        centre.y,
        centre.z + first.z * cos + second.z * sin,
      );
      transform.rotation.setYaw(Math.atan2(-east, -south));
      // The angle grows by whatever keeps the feet at the clip's pace.
      const step = (PACE * animator.speed * time.delta) / Math.sqrt(east * east + south * south);
      stroll.radians = (radians + step) % (2 * Math.PI);
    }
  },
});
