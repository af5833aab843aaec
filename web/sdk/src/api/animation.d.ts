// Playing clips on a model, and reading where they have put it.

import type { Form, QuatField, Vec3Field } from "./schemas.d.ts";
import type { Entity } from "./world.d.ts";

/**
 * Steers an entity's `Animator`. An order for an entity that was spawned in the same run is carried
 * out later in the tick, and one for an entity that is gone does nothing. A wrong name is a warning.
 */
export interface AnimationControl {
  /**
   * Fades to a state, on its own layer, or to a clip. A loop that is playing already goes on, and a
   * one-shot starts again.
   * @example
   * if (time.tick === 0) {
   *   const arm = world.spawn({ Model: { asset: "assets/arm.gltf" }, Animator: { start: "Rest" } });
   *   animation.play(arm, "Wave", { loop: false, next: "Rest", fade: 0.1 });
   * }
   * for (const { name, finished } of events.read(AnimationEnded)) {
   *   console.log(name, finished); // Wave true
   * }
   */
  play(entity: Entity | null, name: string, options?: PlayOptions): void;
  /**
   * Fades a layer out, or takes the base layer back to its `start`.
   * @example
   * if (time.tick === 0) {
   *   const Animator = { start: "Rest", layers: [{ name: "Hand", bones: ["Elbow"], start: "Wave" }] };
   *   world.spawn({ Model: { asset: "assets/arm.gltf" }, Animator }, { name: "Arm" });
   * }
   * if (time.tick === 30) animation.stop(world.find("Arm"), { layer: "Hand", fade: 0.5 });
   * if (time.tick === 31) console.log(animation.playing(world.find("Arm"), "Hand")); // null
   */
  stop(entity: Entity | null, options?: FadeOptions & { readonly layer?: string }): void;
  /**
   * What a layer is playing or fading to, by default the base; `null` if it is nothing.
   * @example
   * if (time.tick === 0) {
   *   world.spawn({ Model: { asset: "assets/arm.gltf" }, Animator: { start: "Wave" } }, { name: "Arm" });
   * }
   * const playing = animation.playing(world.find("Arm"));
   * if (time.tick === 30) console.log(playing?.name, playing?.progress); // Wave 0.5
   */
  playing(entity: Entity | null, layer?: string): Playing | null;
  /**
   * Sets how much a layer counts, from 0 to 1, at once unless there is a `fade`.
   * @example
   * if (time.tick === 0) {
   *   const Animator = { start: "Rest", layers: [{ name: "Hand", start: "Wave", weight: 0 }] };
   *   const arm = world.spawn({ Model: { asset: "assets/arm.gltf" }, Animator }, { name: "Arm" });
   *   animation.setWeight(arm, "Hand", 0.75, { fade: 0.5 });
   * }
   * if (time.tick === 60) console.log(animation.weight(world.find("Arm"), "Hand")); // 0.75
   */
  setWeight(entity: Entity | null, layer: string, weight: number, options?: FadeOptions): void;
  /** How much a layer counts now; 0 if there is no such layer. */
  weight(entity: Entity | null, layer: string): number;
  /**
   * Sets the weight of every morph target of a name, in place of what clips give it, at once unless
   * there is a `fade`. `null` leaves it to the clips again.
   * @example
   * if (time.tick === 0) {
   *   const arm = world.spawn({ Model: { asset: "assets/arm.gltf" }, Animator: {} });
   *   animation.setMorph(arm, "Flex", 1, { fade: 0.3 });
   * }
   */
  setMorph(entity: Entity | null, name: string, weight: number | null, options?: FadeOptions): void;
  /**
   * The clips that an entity can play, or the takes of the model at a path.
   * @example
   * if (time.tick === 0) {
   *   const clips = animation.clips("assets/arm.gltf");
   *   console.log(clips.map(({ name, duration }) => `${name} ${duration}`).join()); // Rest 0,Wave 1
   * }
   */
  clips(of: Entity | string | null): ClipInfo[];
  /**
   * Where a humanoid bone, such as "rightHand", or a node of an entity's model is in the world;
   * `null` if there is none. It needs no `Animator`.
   * @example
   * if (time.tick === 0) {
   *   world.spawn({ Transform: { position: [0, 2, 0] }, Model: { asset: "assets/arm.gltf" } }, { name: "Arm" });
   * }
   * if (time.tick === 1) console.log(animation.bone(world.find("Arm"), "Elbow")?.position.y); // 3
   */
  bone(entity: Entity | null, name: string): BonePose | null;
  /**
   * How far clips with `rootMotion` or `inPlace` travelled in the last tick, whatever was in the way.
   * @example
   * if (time.tick === 0) {
   *   const Animator = { start: "Wave", rootMotion: true };
   *   world.spawn({ Transform: {}, Model: { asset: "assets/arm.gltf" }, Animator }, { name: "Arm" });
   * }
   * if (time.tick === 30) console.log(animation.rootMotion(world.find("Arm")).translation.y); // 0
   */
  rootMotion(entity: Entity | null): RootMotion;
}

/** How long a change takes. */
export interface FadeOptions {
  /** In seconds of the entity's own time. */
  readonly fade?: number;
}

/** How a state or a clip is played. */
export interface PlayOptions {
  /** The seconds that the cross-fade takes; 0.2 when left out. */
  readonly fade?: number;
  /** When left out, the first layer that has such a state, or else the base. */
  readonly layer?: string;
  /** Multiplies its speed. Below 0 it plays backwards, and a one-shot starts at its end. */
  readonly speed?: number;
  /** `false` makes it a one-shot. When left out, a clip loops and a state does as it says. */
  readonly loop?: boolean;
  /** The seconds into it at which it starts, also if it is playing already. */
  readonly from?: number;
  /** The state or clip that follows a one-shot, in place of the state's own `next`. With it, `loop` is `false` when left out. */
  readonly next?: string;
}

/** What a layer is playing. */
export interface Playing {
  /** The state or clip. */
  name: string;
  /** The seconds from its beginning, in this pass. */
  time: number;
  /** The seconds that one pass takes at the speeds of its clips. That of a blend varies. */
  duration: number;
  /** From 0 at its beginning to 1 at its end. */
  progress: number;
  /** How far it has faded in, from 0 to 1. */
  weight: number;
  /** Whether it goes round and round. */
  loop: boolean;
  /** Whether it is a one-shot that has reached its end. */
  finished: boolean;
}

/** A clip that can be played. */
export interface ClipInfo {
  /** What `play` takes. */
  name: string;
  /** In seconds, trimmed and at its own speed. */
  duration: number;
}

/** A bone in world space. */
export interface BonePose {
  /** Where its joint is. */
  position: Form<Vec3Field, "copy">;
  /** How it is turned. Which way its axes point is up to whoever made the model. */
  rotation: Form<QuatField, "copy">;
}

/** The travel of one tick. */
export interface RootMotion {
  /** In metres of world space. */
  translation: Form<Vec3Field, "copy">;
  /** In radians, anticlockwise from above. */
  yaw: number;
}
