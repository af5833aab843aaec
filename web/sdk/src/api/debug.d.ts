// Drawing for the developer.

import type { QuatLike, Vec3Like } from "./math.d.ts";
import type { Entity } from "./world.d.ts";

/** How `debug` draws something. */
export interface DebugOptions {
  /** `"#rgb"` or `"#rrggbb"`. The default is yellow. */
  readonly color?: string;
  /** How long it stays. The default is one tick. */
  readonly seconds?: number;
}

/** How `debug` draws a box. */
export interface DebugBoxOptions extends DebugOptions {
  /** Turns the box about its centre. */
  readonly rotation?: QuatLike;
}

/**
 * Draws lines and labels over the picture, in world space. It changes no hash and no snapshot, and
 * a headless run only checks the arguments.
 */
export interface Debug {
  /**
   * Draws a line between two points.
   * @example
   * debug.line([0, 0, 0], { x: 0, y: 2, z: 0 }, { color: "#f00" });
   */
  line(from: Vec3Like, to: Vec3Like, options?: DebugOptions): void;
  /**
   * Draws an arrow from one point to another.
   * @example
   * if (time.tick === 0) debug.arrow([0, 1, 0], [3, 1, 0], { seconds: 2 });
   */
  arrow(from: Vec3Like, to: Vec3Like, options?: DebugOptions): void;
  /**
   * Draws a vector as an arrow that starts at `origin`.
   * @example
   * const pose = world.pose(world.find("floor"));
   * if (pose) debug.ray(pose.position, pose.forward);
   */
  ray(origin: Vec3Like, vector: Vec3Like, options?: DebugOptions): void;
  /**
   * Draws the edges of a box. `size` is its full extent along each axis.
   * @example
   * debug.box([0, 1, 0], [2, 2, 4], { color: "#0f0", rotation: [0, 0.383, 0, 0.924] });
   */
  box(center: Vec3Like, size: Vec3Like, options?: DebugBoxOptions): void;
  /**
   * Draws a sphere as three circles.
   * @example
   * debug.sphere([0, 1, 0], 0.5);
   */
  sphere(center: Vec3Like, radius: number, options?: DebugOptions): void;
  /**
   * Writes text that keeps its size on the screen, at a point or on an entity, which it follows.
   * Anything but a string is written as `console.log` writes it. `null` has no label.
   * @example
   * debug.label(world.find("floor"), `tick ${time.tick}`);
   */
  label(at: Vec3Like | Entity | null, text: unknown, options?: DebugOptions): void;
}
