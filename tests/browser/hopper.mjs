// The endless-hopper template, and scripts that tests add to it.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { makeProject, root } from "./harness.mjs";

/** A temporary copy of the template, with any other `files`. */
export function hopper(files = {}) {
  const dir = makeProject(files);
  cpSync(join(root, "templates", "endless-hopper"), dir, { recursive: true });
  return dir;
}

/**
 * A script that carries the hopper forward by `rows` metres a tick, for `metres` in all. The run never leaves the phase
 * "ready", so nothing harms it, while the camera, the rows and the origin follow as they do in play.
 * `Run.distance` is how far it has come.
 */
export const driver = (rows, metres) => `import { defineSystem, Transform } from "trefoil";
import { Best, Hopper } from "./state.ts";

defineSystem({
  id: "test.drive",
  stage: "input",
  run({ query, time, world }) {
    if (time.tick >= ${metres / rows}) return;
    for (const [hopper] of query(Hopper)) hopper.fromRow = hopper.row += ${rows};
    // Left to itself, the dolly would trail far behind at this speed.
    world.get(world.find("dolly"), Transform)!.position.z -= ${rows};
    // Before the first run, the camera would stay on the start.
    world.resource(Best).runs = 1;
  },
});`;

/** A script that writes a safe hop toward the horizon, or "wait", into the resource `Advice`. */
export const SCOUT = `import { choice, type Context, defineResource, defineSystem, Transform } from "trefoil";
import { findRow } from "./grid.ts";
import { EDGE } from "./rules.ts";
import { Hopper, Mover, Powers } from "./state.ts";

export const Advice = defineResource("Advice", { hop: choice(["wait", "forward", "left", "right", "back"]) });

/** Whether it is safe to land at x in the row, and to stay for \`stay\` seconds. */
function isSafe(context: Context, index: number, x: number, stay: number): boolean {
  const row = findRow(context, index);
  if (!row || Math.abs(x) > EDGE + 0.4) return false;
  if (row.kind === "grass" || row.kind === "lilies") {
    return row.taken.includes(Math.round(x)) === (row.kind === "lilies");
  }
  const isEven = context.world.resource(Powers).active === "none";
  const isCovered = (seconds: number, margin: number) =>
    [...context.query(Transform, Mover)].some(([{ position }, { row, speed, length }]) => {
      const place = position.x + speed * seconds * (isEven ? 1 : context.time.scale("world"));
      return row === index && Math.abs(place - x) < length / 2 + margin;
    });
  if (row.kind === "logs") return isCovered(0.15, 0);
  return [0, 0.33, 0.66, 1].every((share) => !isCovered(share * stay, 0.7));
}

defineSystem({
  id: "test.scout",
  stage: "late",
  run(context) {
    const { row, x, progress } = context.world.get(context.world.find("hopper"), Hopper)!;
    const advice = context.world.resource(Advice);
    advice.hop = "wait";
    if (progress < 1) return;
    const kind = findRow(context, row + 1)?.kind;
    const isAfloat = findRow(context, row)?.kind === "logs";
    const canStep = (by: number) => isSafe(context, row, x + by, 0.4);
    const side = (by: number) => (by < 0 ? "left" : "right");
    if (isSafe(context, row + 1, x, 0.6)) advice.hop = "forward";
    else if (isAfloat ? Math.abs(x) > EDGE - 1 : !isSafe(context, row, x, 0.35)) {
      if (canStep(-Math.sign(x))) advice.hop = side(-x);
      else if (isSafe(context, row - 1, x, 0.4)) advice.hop = "back";
    } else if (kind === "grass" || kind === "lilies") {
      const gap = [1, -1, 2, -2, 3, -3, 4, -4].find(
        (by) => isSafe(context, row + 1, x + by, 0) && canStep(Math.sign(by)),
      );
      if (gap) advice.hop = side(gap);
    }
  },
});`;
