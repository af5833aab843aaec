// Systems, and what each one is given.

import type { CameraControl } from "./camera.d.ts";
import type { Debug } from "./debug.d.ts";
import type { Events } from "./events.d.ts";
import type { Input } from "./input.d.ts";
import type { Query } from "./queries.d.ts";
import type { Random } from "./random.d.ts";
import type { Time, Timers } from "./time.d.ts";
import type { World } from "./world.d.ts";

/** Declares a system. Within a stage, systems run in the order of their declarations. */
export function defineSystem(system: System): void;

/** The parts of a tick, in order. */
export type Stage = "input" | "fixed" | "update" | "late";

/** Code that runs once every tick. */
export interface System {
  /** Unique in the project. */
  readonly id: string;
  /** "update" when left out. */
  readonly stage?: Stage;
  run(context: Context): void;
}

/** What a system can reach. */
export interface Context {
  readonly query: Query;
  readonly world: World;
  readonly time: Time;
  readonly input: Input;
  readonly events: Events;
  readonly timers: Timers;
  readonly random: Random;
  readonly camera: CameraControl;
  readonly debug: Debug;
  readonly engine: Calls;
}

/** The engine's calls, by name. The generated declarations fill it in. */
export interface Calls extends Record<never, never> {}
