// Cars, trains and logs. They keep the world's time, so the powers slow, stop and reverse them.

import { Appearance, defineComponent, defineSystem, i32, MathUtils, Transform } from "trefoil";
import { Mover, Row } from "./state.ts";

/** How long the lamps flash before a train reaches the middle of its row. */
const WARNING_SECONDS = 1.9;

export const Train = defineComponent("Train");
/** A part of a row's track or signal that flashes. The two beats take turns. */
export const WarningLight = defineComponent("WarningLight", { beat: i32() });

defineSystem({
  id: "traffic.move",
  stage: "fixed",
  group: "world",
  run({ query, time: { delta } }) {
    for (const [{ position }, { speed, loop }] of query(Transform, Mover)) {
      position.x =
        MathUtils.euclideanModulo(position.x + speed * delta + loop / 2, loop) - loop / 2;
    }
  },
});

defineSystem({
  id: "traffic.warn",
  run({ query, time, world }) {
    for (const [{ position }, { speed }, , train] of query(Transform, Mover, Train)) {
      const secondsAway = -position.x / speed;
      const row = world.get(world.parent(train), Row);
      if (row) row.warning = secondsAway < WARNING_SECONDS && secondsAway > -0.4;
    }
    const beat = Math.floor(time.elapsed * 7) % 2;
    for (const [appearance, light, entity] of query(Appearance, WarningLight)) {
      const row = world.get(world.parent(world.parent(entity)), Row);
      appearance.visible = row?.warning === true && light.beat === beat;
    }
  },
});
