// Powers over time. The hopper is in the time group "player", so they act on all but it.

import { type Context, defineSystem } from "trefoil";
import { MAX_CHARGES, POWER_NAMES, POWERS, type Power } from "./rules.ts";
import { Collected, Powers, PowerUsed, PowerWanted, Run } from "./state.ts";

/** Spends a charge. */
export function usePower(
  context: Context,
  power: Power,
  seconds: number = POWERS[power].seconds,
): void {
  const { events, time, world } = context;
  const { pace } = POWERS[power];
  endPower(context);
  const powers = world.resource(Powers);
  powers[power]--;
  powers.active = power;
  if (power === "rewind") {
    // The engine plays every Rewindable backwards, as far as there is history to go through.
    powers.secondsLeft = time.rewind(seconds * -pace, { group: "world", speed: -pace }) / -pace;
  } else {
    time.setScale("world", pace, { fade: power === "slow" ? 0.2 : 0 });
    powers.secondsLeft = seconds;
  }
  events.emit(PowerUsed, { power });
}

export function endPower({ time, world }: Context): void {
  const powers = world.resource(Powers);
  powers.active = "none";
  powers.secondsLeft = 0;
  time.stopRewind();
  time.setScale("world", 1, { fade: 0.3 });
}

defineSystem({
  id: "powers.use",
  stage: "input",
  run(context) {
    const { events, input, time, world } = context;
    const powers = world.resource(Powers);
    for (const { gives } of events.read(Collected)) {
      if (gives !== "carrot") powers[gives] = Math.min(powers[gives] + 1, MAX_CHARGES);
    }
    if (powers.active !== "none") {
      powers.secondsLeft -= time.delta;
      if (powers.secondsLeft <= 0) endPower(context);
    }

    const power =
      events.read(PowerWanted)[0]?.power ?? POWER_NAMES.find((name) => input.pressed(name));
    const isPlaying = world.resource(Run).phase === "playing";
    if (power && isPlaying && powers[power] > 0 && powers.active !== power)
      usePower(context, power);
  },
});
