// Moving fields to a value over time.

import type { Ease } from "./math.d.ts";
import type { Component, Event, Fields, Form, Resource, Values } from "./schemas.d.ts";
import type { Entity } from "./world.d.ts";

/** Values for numbers, vectors, rotations and colours. A vector may give only some axes: `{ y: 2 }`. */
export type TweenValues<F extends Fields> = {
  readonly [K in keyof F]?: Form<F[K], "input"> | TweenAxes<Form<F[K], "copy">>;
};
/** Some axes of a vector. A rotation has none to give. */
export type TweenAxes<Value> = Value extends { w: number }
  ? never
  : Value extends { x: number }
    ? Partial<Value>
    : never;

/** How a tween plays. */
export interface TweenOptions<F extends Fields, E extends Fields = Fields> {
  /** How long one play takes. */
  readonly seconds: number;
  /** "linear" when left out. */
  readonly ease?: Ease;
  /** How long it waits first. It takes its fields, and their values, only when it begins. */
  readonly delay?: number;
  /** How many more times it plays, up to `Infinity`: 0 when left out, or with `yoyo` 1. */
  readonly repeat?: number;
  /** Makes every other play run backwards. */
  readonly yoyo?: boolean;
  /** Values to start from in place of the present ones. They apply before the next frame is drawn. */
  readonly from?: TweenValues<F>;
  /** The time group that it keeps to. When left out, its entity's; for a resource, the game's clock. */
  readonly group?: string;
  /** An event to emit when it finishes, as well as `TweenFinished`. */
  readonly emit?: readonly [event: Event<E>, values?: Values<E>];
}

/** Changes that the engine makes over time. They survive snapshots and script reloads. */
export interface Tweens {
  /**
   * Moves fields of a component to `values`, and gives the tween's id. It takes each field or axis
   * from any earlier tween, and ends with its entity, which may have been spawned in this run.
   * @example
   * if (time.tick === 0) {
   *   const frog = world.spawn({ Transform: {}, Shape: {} }, { name: "Frog" });
   *   tweens.to(frog, Transform, { position: { z: -1 } }, { seconds: 0.2 });
   *   tweens.to(frog, Transform, { position: { y: 0.5 } }, { seconds: 0.1, ease: "outQuad", yoyo: true });
   * }
   * if (time.tick === 12) console.log(world.pose(world.find("Frog"))?.position.z); // -1
   */
  to<F extends Fields, E extends Fields>(
    entity: Entity | null,
    component: Component<F>,
    values: NoInfer<TweenValues<F>>,
    options: TweenOptions<NoInfer<F>, E>,
  ): number;
  /**
   * Moves fields of a resource likewise.
   * @example
   * const Score = defineResource("Score", { shown: i32() });
   * if (time.tick === 0) tweens.to(Score, { shown: 100 }, { seconds: 1 });
   * if (time.tick === 30) console.log(world.resource(Score).shown); // 50
   */
  to<F extends Fields, E extends Fields>(
    resource: Resource<F>,
    values: NoInfer<TweenValues<F>>,
    options: TweenOptions<NoInfer<F>, E>,
  ): number;
  /** Whether a tween is playing, or waiting to. No tween has the id 0. */
  isRunning(tween: number): boolean;
  /**
   * Stops a tween where it is, with no event.
   * @example
   * const Pulse = defineResource("Pulse", { tween: i32() });
   * const [floor, pulse] = [world.find("floor"), world.resource(Pulse)];
   * if (time.tick === 0) {
   *   const endless = { seconds: 0.5, yoyo: true, repeat: Infinity };
   *   pulse.tween = tweens.to(floor, Transform, { position: { y: -1 } }, endless);
   * }
   * if (time.tick === 90) tweens.cancel(pulse.tween);
   * if (time.tick === 91) console.log(tweens.isRunning(pulse.tween)); // false
   */
  cancel(tween: number): void;
  /**
   * Stops every tween of an entity likewise.
   * @example
   * for (const death of events.read(Died)) tweens.cancelAll(death.entity);
   */
  cancelAll(entity: Entity | null): void;
}
