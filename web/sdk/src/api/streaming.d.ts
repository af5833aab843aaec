// Streaming.

import type { Vec3Like } from "./math.d.ts";
import type { Entity } from "./world.d.ts";

/** How much of a sublevel is in the world. */
export type StreamState = "unloaded" | "loading" | "loaded" | "unloading";

/**
 * Loads and unloads sublevels, each of which is named by the entity that has its `Sublevel`. The work
 * is spread over the next ticks, and `StreamedIn` or `StreamedOut` is heard when it is done.
 */
export interface Streaming {
  /**
   * Loads a sublevel and keeps it loaded, wherever the players are.
   * @example
   * if (time.tick === 0) streaming.load(world.find("cellar"));
   * for (const { part } of events.read(StreamedIn)) {
   *   console.log(world.name(world.find(`${part}/cask`))); // Cask
   * }
   */
  load(sublevel: Entity | null): void;
  /**
   * Unloads a sublevel and keeps it unloaded. What play has changed in it comes back with it.
   * @example
   * if (time.tick === 0) streaming.load(world.find("cellar"));
   * if (time.tick === 10) streaming.unload(world.find("cellar"));
   * for (const _ of events.read(StreamedOut)) console.log(world.find("cellar/cask")); // null
   */
  unload(sublevel: Entity | null): void;
  /**
   * Leaves a sublevel to its own rule again. One that only scripts load is unloaded.
   * @example
   * if (time.tick === 0) streaming.load(world.find("cellar"));
   * if (time.tick === 10) streaming.release(world.find("cellar"));
   * if (time.tick === 20) console.log(streaming.state(world.find("cellar"))); // unloaded
   */
  release(sublevel: Entity | null): void;
  /**
   * How much of a sublevel is in the world.
   * @example
   * if (time.tick === 0) streaming.load(world.find("cellar"));
   * if (time.tick === 10) console.log(streaming.state(world.find("cellar"))); // loaded
   */
  state(sublevel: Entity | null): StreamState;
  /**
   * Whether every cell and sublevel at a position is loaded, but for those that only scripts load.
   * A `StreamSource` there makes it so, as before a teleport that should show nothing missing.
   * @example
   * if (time.tick === 0) world.spawn({ Transform: { position: [900, 0, 0] }, StreamSource: {} });
   * if (time.tick === 60) console.log(streaming.isReady([900, 0, 0])); // true
   */
  isReady(position: Vec3Like): boolean;
}
