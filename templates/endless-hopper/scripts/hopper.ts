// Hopping from tile to tile, and riding on logs.

import { type Context, defineSystem, MathUtils, Transform } from "trefoil";
import { findMover, findRow } from "./grid.ts";
import { EDGE, HOP_SECONDS } from "./rules.ts";
import { DIRECTIONS, Hopped, Hopper, type HopperView, Mover, Powers, Run } from "./state.ts";

const STEPS = { forward: [0, 1], back: [0, -1], left: [-1, 0], right: [1, 0] } as const;
/** Quick fingers may be this many hops ahead. */
const MAX_QUEUED = 2;

/** Where the hopper is in its hop, in columns and rows. */
export function placeOf({ fromX, x, fromRow, row, progress }: HopperView) {
  return { x: MathUtils.lerp(fromX, x, progress), row: MathUtils.lerp(fromRow, row, progress) };
}

export function leap(hopper: HopperView, x: number, row: number, seconds: number): void {
  if (row !== hopper.row) hopper.log = null;
  hopper.fromX = hopper.x;
  hopper.fromRow = hopper.row;
  hopper.x = x;
  hopper.row = row;
  hopper.progress = 0;
  hopper.seconds = seconds;
}

function hop(context: Context, hopper: HopperView): void {
  const [direction, ...later] = hopper.queue;
  if (!direction) return;
  hopper.queue = later;
  hopper.facing = direction;
  const [across, along] = STEPS[direction];
  const row = hopper.row + along;
  const target = findRow(context, row);
  // Only among logs can it stand between two columns.
  const column = MathUtils.clamp(Math.round(hopper.x + across), -EDGE, EDGE);
  const x = target?.kind === "logs" ? hopper.x + across : column;

  const isFrozen = context.world.resource(Powers).active === "freeze";
  const isBlocked =
    !target ||
    (across !== 0 && x * across > EDGE + 0.5) ||
    (target.kind === "grass" && target.taken.includes(x)) ||
    (target.kind !== "logs" && isFrozen && findMover(context, row, x, 0.25) !== null);
  if (isBlocked) leap(hopper, hopper.x, hopper.row, HOP_SECONDS);
  else leap(hopper, x, row, HOP_SECONDS);
  context.events.emit(Hopped);
}

/** Moves with the log, whichever way time takes it, and shuffles in from its ends. */
function ride({ world }: Context, hopper: HopperView): void {
  const [transform, mover] = [world.get(hopper.log, Transform), world.get(hopper.log, Mover)];
  if (!transform || !mover) return;
  const { x } = transform.position;
  hopper.fromX += x - hopper.logX;
  hopper.x += x - hopper.logX;
  hopper.logX = x;
  if (hopper.progress < 1) return;
  const reach = mover.length / 2 - 0.35;
  hopper.x = MathUtils.lerp(hopper.x, MathUtils.clamp(hopper.x, x - reach, x + reach), 0.3);
}

defineSystem({
  id: "hopper.listen",
  stage: "input",
  run({ input, query, world }) {
    const { phase } = world.resource(Run);
    if (phase !== "ready" && phase !== "playing") return;
    const asked = DIRECTIONS.filter((direction) => input.pressed(direction));
    for (const [hopper] of query(Hopper)) {
      if (asked.length > 0) hopper.queue = [...hopper.queue, ...asked].slice(0, MAX_QUEUED);
    }
  },
});

defineSystem({
  id: "hopper.move",
  stage: "update",
  group: "player",
  run(context) {
    const { delta } = context.time;
    const { phase } = context.world.resource(Run);
    if (phase === "down" || phase === "over") return;
    for (const [hopper] of context.query(Hopper)) {
      // The hazards have had a tick to judge the last landing.
      if (hopper.progress === 1) hop(context, hopper);
      hopper.rested = hopper.progress === 1 ? hopper.rested + delta : 0;
      hopper.progress = Math.min(hopper.progress + delta / hopper.seconds, 1);
      ride(context, hopper);
    }
  },
});
