// What the player does.

import type { Vector3 } from "./math.d.ts";

/** The named actions of the project's input map, and the pointer. */
export interface Input {
  /**
   * Whether an action is on.
   * @example
   * if (input.held("jump")) console.log("Rising");
   */
  held(action: string): boolean;
  /** Whether it went down on this tick. A swipe or a tap is down for one tick. */
  pressed(action: string): boolean;
  /** Whether it came up on this tick. */
  released(action: string): boolean;
  /**
   * Its value; a button has 0 or 1 in `x`.
   * @example
   * const { x, y } = input.axis("move");
   * if (time.tick === 0) console.log(x, y); // 0 0
   */
  axis(action: string): { x: number; y: number };
  /**
   * Puts a context of the input map on top of the others, from the next tick on.
   * @example
   * if (input.pressed("jump") || time.tick === 10) input.pushContext("menu");
   * if (input.released("choose") || time.tick === 20) input.popContext();
   */
  pushContext(context: string): void;
  /** Takes the topmost context off. "game" always stays. */
  popContext(): void;
  /**
   * Where the mouse or the last finger is, from -1 to 1 with y up, and the picture's width over its
   * height. A context of the input map must have `"pointer": true`.
   * @example
   * const { x, y } = input.pointer();
   * world.resource(Hud).text = `${x.toFixed(2)}, ${y.toFixed(2)}`;
   */
  pointer(): { x: number; y: number; aspect: number };
  /**
   * The line of sight through the pointer, from the camera as the last tick left it. It is ready
   * for `engine.raycast(input.pointerRay())`.
   * @example
   * if (time.tick === 0) world.spawn({ Transform: { position: [0, 9, 0], rotation: [-1, 0, 0, 1] }, Camera: {} });
   * if (time.tick === 1) console.log(world.name(engine.raycast(input.pointerRay())?.entity ?? null)); // Floor
   */
  pointerRay(): SightLine;
}

/** A ray from the camera into the world. */
export interface SightLine {
  /** Where it starts. */
  origin: Vector3;
  /** Where it points, with a length of 1. */
  direction: Vector3;
}
