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

const HOPS = [["forward", 0, 1], ["left", -1, 0], ["right", 1, 0], ["back", 0, -1]] as const;
const isStill = (context: Context, row: number) => /grass|lilies/.test(findRow(context, row)?.kind ?? "");

/** The first hop of the shortest way between trees and over lily pads to the next row that moves. */
function findWay(context: Context, row: number, x: number) {
  const open = [{ row, x, first: undefined as (typeof HOPS)[number] | undefined }];
  for (const at of open) {
    for (const hop of HOPS) {
      const next = { x: at.x + hop[1], row: at.row + hop[2], first: at.first ?? hop };
      if (!isStill(context, next.row)) {
        let beyond = next.row;
        while (/road|rails/.test(findRow(context, beyond)?.kind ?? "")) beyond++;
        const isOpen = !isStill(context, beyond) || isSafe(context, beyond, next.x, 0);
        if (next.row > row && isOpen) return next.first;
      } else if (!open.some((it) => it.row === next.row && it.x === next.x)) {
        if (isSafe(context, next.row, next.x, 0)) open.push(next);
      }
    }
  }
}

defineSystem({
  id: "test.scout",
  stage: "late",
  run(context) {
    const { row, x, progress } = context.world.get(context.world.find("hopper"), Hopper)!;
    const advice = context.world.resource(Advice);
    advice.hop = "wait";
    if (progress < 1) return;
    const canTake = ([, across, along]: (typeof HOPS)[number]) => {
      const leadsOn = !isStill(context, row + along) || findWay(context, row + along, Math.round(x + across));
      return isSafe(context, row + along, x + across, 0.6) && leadsOn;
    };
    const isAfloat = findRow(context, row)?.kind === "logs";
    const mustLeave = isAfloat ? Math.abs(x) > EDGE - 1 : !isSafe(context, row, x, 0.35);
    const escapes = mustLeave ? [HOPS[x > 0 ? 1 : 2], HOPS[3]] : [];
    const choices = isStill(context, row) ? [findWay(context, row, x) ?? HOPS[3]] : [HOPS[0], ...escapes];
    advice.hop = choices.find(canTake)?.[0] ?? "wait";
  },
});`;
