// Cameras.

import type { Ease, Vec3Like } from "./math.d.ts";
import type { Entity } from "./world.d.ts";

/**
 * Chooses what is seen. A camera is an entity with a `Camera`; move it by its `Transform`. Blends
 * and shakes are part of the simulation, and keep their pace when time is slowed or stopped.
 */
export interface CameraControl {
  /** The camera that is seen through, or being blended to; `null` if the level has none. */
  active(): Entity | null;
  /** Whether the view is on its way from one camera to another. */
  isBlending(): boolean;
  /**
   * Shows a camera at once, whatever its priority, for as long as it exists. `null` lets the
   * priorities decide again.
   * @example
   * if (time.tick === 0) {
   *   camera.cut(world.spawn({ Transform: { position: [0, 2, 8] }, Camera: {} }, { name: "Door" }));
   * }
   * if (time.tick === 1) console.log(camera.active() === world.find("Door")); // true
   */
  cut(camera: Entity | null): void;
  /**
   * Like `cut`, but moves the view there smoothly, also between the two projections. A blend that
   * is under way is taken over from where it stands.
   * @example
   * if (time.tick === 0) world.spawn({ Transform: { position: [0, 2, 8] }, Camera: {} });
   * if (time.tick === 10) {
   *   const map = world.spawn({
   *     Transform: { position: [0, 30, 0], rotation: [-1, 0, 0, 1] },
   *     Camera: { projection: "orthographic", viewHeight: 40 },
   *   });
   *   camera.blendTo(map, { seconds: 1.5 });
   * }
   * if (time.tick === 50) console.log(camera.isBlending()); // true
   */
  blendTo(camera: Entity | null, blend?: BlendOptions): void;
  /**
   * Shakes the picture. Shakes die away and add up, and no camera's `Transform` changes.
   * @example
   * if (time.tick === 30) camera.shake({ strength: 0.3, degrees: 1, seconds: 0.5 });
   */
  shake(shake?: ShakeOptions): void;
  /**
   * Where a point of the world is in the picture that the last tick left; `null` if it is behind
   * the camera. The picture's aspect is 16:9 unless the input map records the pointer.
   * @example
   * if (time.tick === 0) world.spawn({ Transform: {}, Camera: { projection: "orthographic" } });
   * if (time.tick === 1) console.log(camera.project([0, 2.5, -8])?.y); // 0.5
   */
  project(point: Vec3Like): ScreenPoint | null;
}

/** How the view moves from one camera to another. */
export interface BlendOptions {
  /** How long it takes; 1 when left out. */
  readonly seconds?: number;
  /** "inOutSine" when left out. */
  readonly ease?: Ease;
}

/** A shake of the picture. */
export interface ShakeOptions {
  /** How far the view moves at first, in metres; 0.2 when left out. */
  readonly strength?: number;
  /** How far it turns at first; 0 when left out. */
  readonly degrees?: number;
  /** How long it takes to die away; 0.4 when left out. */
  readonly seconds?: number;
  /** Swings in a second, up to 25; 12 when left out. */
  readonly frequency?: number;
}

/** A place in the picture. */
export interface ScreenPoint {
  /** From -1 at the left edge to 1 at the right. */
  x: number;
  /** From -1 at the bottom to 1 at the top. */
  y: number;
  /** Metres in front of the camera. */
  depth: number;
  /** Whether it is within the edges, and between `near` and `far`. Something may still hide it. */
  visible: boolean;
}
