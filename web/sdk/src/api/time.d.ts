// The clock and powers over it, and waiting.

import type { Event, Fields, Values } from "./schemas.d.ts";
import type { Entity } from "./world.d.ts";

/**
 * The clock. An entity is in the time group that its `TimeGroup`, or its nearest ancestor's, names,
 * and otherwise in "world". Bodies, characters, tweens and ghosts keep to their group's time.
 */
export interface Time {
  /** Ticks since the game began. No group changes it. */
  readonly tick: number;
  /**
   * Seconds since the game began; in a system with a `group`, the seconds that passed for it.
   * @example
   * if (time.tick === 90) console.log(time.elapsed); // 1.5
   */
  readonly elapsed: number;
  /** Seconds in one tick; in a system with a `group`, the seconds that pass for it in this one. */
  readonly delta: number;
  /**
   * Slows a time group, freezes it at 0, or speeds it up to 8 times, from the next tick on.
   * @example
   * if (time.tick === 0) time.setScale("world", 0.25, { seconds: 1 });
   * if (time.tick === 30) console.log(time.scale("world")); // 0.25
   * if (time.tick === 90) console.log(time.scale("world")); // 1
   */
  setScale(group: string, scale: number, options?: TimeScaleOptions): void;
  /** How fast a group runs in this tick. It is 0 in a hit-stop, and while the group rewinds. */
  scale(group: string): number;
  /**
   * The seconds that pass for an entity in this tick: 0 while it is frozen or rewinding.
   * @example
   * for (const [transform, , id] of query(Transform, Health)) {
   *   transform.position.x += 2 * time.deltaOf(id);
   * }
   */
  deltaOf(entity: Entity | null): number;
  /**
   * Freezes every group but those in `except` for a moment, from the next tick on. Cameras, and
   * systems and timers with no group, go on.
   * @example
   * if (time.tick === 0) time.hitStop(0.1, { except: ["sparks"] });
   * if (time.tick === 3) console.log(time.scale("world"), time.scale("sparks")); // 0 1
   */
  hitStop(seconds: number, options?: { readonly except?: readonly string[] }): void;
  /**
   * Plays entities that have a `Rewindable` backwards, by up to `seconds` of the game's clock, and
   * then emits `RewindFinished`. Gives how far they will go; at 0, nothing happens.
   * @example
   * if (time.tick === 0) world.spawn({ Transform: {}, Rewindable: {} }, { name: "Car" });
   * const car = world.get(world.find("Car"), Transform);
   * if (car) car.position.x += 6 * time.deltaOf(world.find("Car"));
   * if (time.tick === 90) time.rewind(1, { speed: 4 });
   * for (const { seconds } of events.read(RewindFinished)) console.log(seconds); // 1
   */
  rewind(seconds: number, options?: RewindOptions): number;
  /** Whether an entity is being rewound; with none, whether any is. */
  isRewinding(entity?: Entity | null): boolean;
  /**
   * Ends the rewind that an entity is in, where it has come to; with none, every rewind.
   * @example
   * if (time.tick === 0) world.spawn({ Transform: {}, Rewindable: { seconds: 1 } });
   * if (time.tick === 80) time.rewind(time.history());
   * if (time.tick === 110 && time.isRewinding()) time.stopRewind();
   * if (time.tick === 110) console.log(time.history()); // 0.5
   */
  stopRewind(entity?: Entity | null): void;
  /** How many seconds an entity can go back; with none, the most that any can. */
  history(entity?: Entity | null): number;
}

/** How a group comes to a scale, and leaves it. Both times count on the game's clock. */
export interface TimeScaleOptions {
  /** After this long, the scale goes back to 1. When left out, it stays. */
  readonly seconds?: number;
  /** How long the change takes, and the change back. 0 when left out. */
  readonly fade?: number;
}

/** What a rewind takes back, and how fast. With no `entities` or `group`, all that can go back do. */
export interface RewindOptions {
  /** Only these entities, and their descendants. */
  readonly entities?: readonly (Entity | null)[];
  /** Only the entities of this time group. The rest of it stands still, with its timers and systems. */
  readonly group?: string;
  /** The seconds that it undoes in one second: 1 when left out, and `Infinity` for all at once. */
  readonly speed?: number;
}

/** Whose time a timer counts. */
export interface TimerOptions {
  /** A time group, which the timer slows and freezes with. The game's clock when left out. */
  readonly group?: string;
}

/** Waits, held by the engine. They are rounded to whole ticks, and last at least one. */
export interface Timers {
  /**
   * Starts a timer, or starts it again.
   * @example
   * if (time.tick === 0) timers.start("wave", 0.5, { repeat: true, group: "world" });
   * if (timers.fired("wave")) console.log(time.tick); // 30
   */
  start(
    name: string,
    seconds: number,
    options?: TimerOptions & { readonly repeat?: boolean },
  ): void;
  /** Whether it ran out on this tick. */
  fired(name: string): boolean;
  /** Seconds left, on its own clock; null if it is not running. */
  remaining(name: string): number | null;
  /**
   * Emits an event after `seconds`, and gives a number by which to cancel that.
   * @example
   * const Boom = defineEvent("Boom", { size: f32() });
   * if (time.tick === 0) timers.after(1, Boom, { size: 3 });
   * for (const boom of events.read(Boom)) console.log(time.tick, boom.size); // 60 3
   */
  after<F extends Fields>(
    seconds: number,
    event: Event<F>,
    values?: Values<F>,
    options?: TimerOptions,
  ): number;
  /**
   * Stops a timer, given its name or the number from `after`.
   * @example
   * if (time.tick === 0) timers.start("fuse", 1);
   * if (time.tick === 30) {
   *   console.log(timers.remaining("fuse")); // 0.5
   *   timers.cancel("fuse");
   * }
   */
  cancel(timer: string | number): void;
}
