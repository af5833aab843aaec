// Systems, and what each one is given.

import type { AnimationControl } from "./animation.d.ts";
import type { AudioControl } from "./audio.d.ts";
import type { CameraControl } from "./camera.d.ts";
import type { Debug } from "./debug.d.ts";
import type { Calls } from "./engine.d.ts";
import type { Events } from "./events.d.ts";
import type { Ghosts } from "./ghosts.d.ts";
import type { Input } from "./input.d.ts";
import type { MusicControl } from "./music.d.ts";
import type { Query } from "./queries.d.ts";
import type { Random } from "./random.d.ts";
import type { SavesControl } from "./saves.d.ts";
import type { Streaming } from "./streaming.d.ts";
import type { Time, Timers } from "./time.d.ts";
import type { Tweens } from "./tweens.d.ts";
import type { UiControl } from "./ui.d.ts";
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
  /**
   * A time group, whose own `time.delta` and `time.elapsed` the system then sees. It still runs on
   * every tick. When left out, it sees the game's clock.
   * @example
   * defineSystem({
   *   id: "traffic.drive",
   *   group: "world",
   *   run({ time }) {
   *     if (time.tick === 0) time.setScale("world", 0.5);
   *     if (time.tick === 61) console.log(time.delta * 60); // 0.5
   *   },
   * });
   */
  readonly group?: string;
  /** The work of one tick. */
  run(context: Context): void;
}

/** What a system can reach. */
export interface Context {
  /** Visits the entities that have some components. */
  readonly query: Query;
  /** Entities and resources. */
  readonly world: World;
  /** The clock, time groups, hit-stop and rewinding. */
  readonly time: Time;
  /** The player's actions. */
  readonly input: Input;
  /** Messages between systems. */
  readonly events: Events;
  /** Waits. */
  readonly timers: Timers;
  /** Moves fields to a value over time. */
  readonly tweens: Tweens;
  /** Records the tracks that a `Ghost` plays. */
  readonly ghosts: Ghosts;
  /** Plays clips on models. */
  readonly animation: AnimationControl;
  /** Seeded random numbers. */
  readonly random: Random;
  /** Chooses and shakes the camera. */
  readonly camera: CameraControl;
  /** Plays sounds. */
  readonly audio: AudioControl;
  /** The beat, and the layers and the synth that follow it. */
  readonly music: MusicControl;
  /** Opens and closes screens. */
  readonly ui: UiControl;
  /** Writes and loads saved games. */
  readonly saves: SavesControl;
  /** Loads and unloads sublevels. */
  readonly streaming: Streaming;
  /** Lines and labels for finding mistakes. */
  readonly debug: Debug;
  /** Every engine call by name. */
  readonly engine: Calls;
}
