// Villagers wave, and chests open, when the player comes near.

import {
  bool,
  defineComponent,
  defineSystem,
  entity,
  LookAt,
  PlayerInput,
  TriggerEntered,
  TriggerExited,
  text,
} from "trefoil";

/** A trigger that makes its `actor` play a clip, and catches the player's eye. */
export const Greeter = defineComponent("Greeter", {
  actor: entity(),
  clip: text(),
  /** Whether the trigger is used up by it. */
  once: bool(),
});

defineSystem({
  id: "greet",
  stage: "update",
  run({ query, world, input, events, animation }) {
    for (const { trigger, other } of events.read(TriggerExited)) {
      const gaze = world.get(other, LookAt);
      if (gaze && gaze.target === world.get(trigger, Greeter)?.actor) gaze.target = null;
    }

    for (const { trigger, other } of events.read(TriggerEntered)) {
      const greeter = world.get(trigger, Greeter);
      if (trigger === null || !greeter?.actor || !world.has(other, PlayerInput)) continue;
      animation.play(greeter.actor, greeter.clip, { loop: false });
      const gaze = world.get(other, LookAt);
      if (greeter.once) world.destroy(trigger);
      else if (gaze) gaze.target = greeter.actor;
    }

    // Whoever the player is looking at waves back.
    if (!input.pressed("wave")) return;
    for (const [{ target }] of query(LookAt, PlayerInput)) {
      if (target !== null) animation.play(target, "wave");
    }
  },
});
