// The phases of a run: the title, play, perhaps a second chance, game over, and again.

import { type Context, defineSystem, LevelLoaded } from "trefoil";
import { leap, placeOf } from "./hopper.ts";
import { endPower, usePower } from "./powers.ts";
import { CARROT_POINTS } from "./rules.ts";
import {
  Best,
  Collected,
  Crashed,
  Hopped,
  Hopper,
  type HopperView,
  type Mishap,
  Powers,
  Rescued,
  Run,
  RunEnded,
  RunStarted,
  type RunView,
} from "./state.ts";

/** How long a mishap is looked at. It also keeps a late hop from starting the next run. */
const PAUSE_SECONDS = 0.6;
const RESCUE_SECONDS = 0.8;

function enter(run: RunView, phase: RunView["phase"]): void {
  run.phase = phase;
  run.seconds = 0;
}

function crash(context: Context, run: RunView, hopper: HopperView, mishap: Mishap): void {
  const { events, world } = context;
  endPower(context);
  run.mishap = mishap;
  hopper.queue = [];
  hopper.log = null;
  // A rewind that was kept in reserve undoes anything but running out of time.
  if (world.resource(Powers).rewind > 0 && mishap !== "dawdling") {
    enter(run, "down");
  } else {
    enter(run, "over");
    run.isRecord = run.score > world.resource(Best).score;
    events.emit(RunEnded);
  }
}

/** The world runs backwards, and the hopper flies back to the last grass that it stood on. */
function rescue(context: Context, run: RunView, hopper: HopperView): void {
  const { x, row } = placeOf(hopper);
  hopper.x = x;
  hopper.row = Math.round(row);
  hopper.facing = "forward";
  leap(hopper, hopper.safeX, hopper.safeRow, RESCUE_SECONDS);
  usePower(context, "rewind", RESCUE_SECONDS);
  enter(run, "rescue");
  context.events.emit(Rescued);
}

// A restart replaces the entities, but resources go on.
defineSystem({
  id: "run.reset",
  stage: "input",
  run({ events, world }) {
    if (events.read(LevelLoaded).length === 0) return;
    world.reset(Run);
    world.reset(Powers);
  },
});

defineSystem({
  id: "run.advance",
  stage: "update",
  run(context) {
    const { events, input, time, world } = context;
    const run = world.resource(Run);
    const best = world.resource(Best);
    const hopper = world.get(world.find("hopper"), Hopper);
    if (!hopper) return;
    run.seconds += time.delta;
    run.carrots += events.read(Collected).filter(({ gives }) => gives === "carrot").length;
    if (hopper.progress >= 0.5) run.distance = Math.max(run.distance, hopper.row);
    run.score = run.distance + CARROT_POINTS * run.carrots;

    const [crashed] = events.read(Crashed);
    const hasPaused = run.seconds > PAUSE_SECONDS;
    if (run.phase === "ready" && events.read(Hopped).length > 0) {
      enter(run, "playing");
      best.runs++;
      events.emit(RunStarted);
    } else if (run.phase === "playing" && crashed) {
      crash(context, run, hopper, crashed.mishap);
    } else if (run.phase === "down" && hasPaused) {
      rescue(context, run, hopper);
    } else if (run.phase === "rescue" && hopper.progress === 1) {
      enter(run, "playing");
    } else if (run.phase === "over") {
      if (input.pressed("restart") || (hasPaused && input.pressed("forward"))) world.restartLevel();
    }
  },
});
