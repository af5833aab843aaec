// What can go wrong, and what can be picked up, wherever the hopper is.

import { type Context, defineSystem, Transform } from "trefoil";
import { findMover, findRow } from "./grid.ts";
import { placeOf } from "./hopper.ts";
import { EDGE } from "./rules.ts";
import {
  Collected,
  Crashed,
  Hopper,
  type HopperView,
  type Mishap,
  Pickup,
  Powers,
  Run,
} from "./state.ts";

/** Both err on the player's side: a near miss is a miss, and a toe on a log is enough. */
const BODY_RADIUS = 0.16;
const TOE_REACH = 0.3;

function findMishap(context: Context, hopper: HopperView): Mishap | undefined {
  const { world } = context;
  if (world.resource(Run).danger >= 1) return "dawdling";
  const place = placeOf(hopper);
  const row = findRow(context, Math.round(place.row));
  if (row?.kind === "road" || row?.kind === "rails") {
    const isHit = findMover(context, row.index, place.x, BODY_RADIUS) !== null;
    return isHit ? (row.kind === "road" ? "car" : "train") : undefined;
  }
  if (!row || hopper.progress < 1) return undefined;
  if (row.kind === "grass") {
    hopper.safeRow = row.index;
    hopper.safeX = hopper.x;
    return undefined;
  }

  if (Math.abs(hopper.x) > EDGE + 1.2) return "current";
  hopper.log = findMover(context, row.index, hopper.x, TOE_REACH);
  hopper.logX = world.get(hopper.log, Transform)?.position.x ?? 0;
  const isIce = world.resource(Powers).active === "freeze";
  return hopper.log !== null || row.taken.includes(hopper.x) || isIce ? undefined : "water";
}

defineSystem({
  id: "hazards.judge",
  stage: "update",
  run(context) {
    const { events, query, world } = context;
    if (world.resource(Run).phase !== "playing") return;
    for (const [hopper] of query(Hopper)) {
      const mishap = findMishap(context, hopper);
      if (mishap) events.emit(Crashed, { mishap });

      const { x, row } = placeOf(hopper);
      for (const [{ position }, pickup, entity] of query(Transform, Pickup)) {
        if (Math.hypot(position.x - x, pickup.row - row) > 0.5) continue;
        events.emit(Collected, { gives: pickup.gives });
        world.destroy(entity);
      }
    }
  },
});
