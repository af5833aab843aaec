// Recording how an entity moves, for a `Ghost` to play back.

import type { Entity } from "./world.d.ts";

/** Named tracks of poses. They outlast level loads, origin shifts and changes to the scripts. */
export interface Ghosts {
  /**
   * Records an entity's world pose into `track`, which starts afresh, `rate` times a second (10 when
   * left out). That goes on until `stop`, the end of the entity or the level, or 18,000 poses.
   * @example
   * if (time.tick === 0) {
   *   const runner = world.spawn({ Transform: {}, Shape: {} });
   *   tweens.to(runner, Transform, { position: [4, 0, 0] }, { seconds: 1 });
   *   ghosts.record(runner, "run");
   * }
   * if (time.tick === 61) {
   *   ghosts.copy("run", "best");
   *   world.spawn({ Shape: {}, Ghost: { track: "best", tint: "#8cf" } });
   *   console.log(ghosts.duration("best")); // 1
   * }
   */
  record(entity: Entity | null, track: string, options?: { readonly rate?: number }): void;
  /**
   * Ends a recording, and keeps its track.
   * @example
   * if (time.tick === 0) ghosts.record(world.find("floor"), "run");
   * if (time.tick === 60) ghosts.stop("run");
   * if (time.tick === 61) console.log(ghosts.has("run"), ghosts.isRecording("run")); // true false
   * if (time.tick === 90) ghosts.remove("run");
   */
  stop(track: string): void;
  /** Whether there is such a track. */
  has(track: string): boolean;
  /** Whether a track is still growing. */
  isRecording(track: string): boolean;
  /** The length of a track in seconds; 0 if there is none. */
  duration(track: string): number;
  /** Copies a track as it is now, in place of any that is called `to`. */
  copy(from: string, to: string): void;
  /** Forgets a track. */
  remove(track: string): void;
  /**
   * A track as compact text, which fits in a `text()` field and in a URL.
   * @example
   * if (time.tick === 0) ghosts.record(world.find("floor"), "run");
   * if (time.tick === 31) {
   *   ghosts.import("best", ghosts.export("run"));
   *   console.log(ghosts.duration("best")); // 0.5
   * }
   */
  export(track: string): string;
  /** Stores the track in a text from `export`. It throws if the text is damaged. */
  import(track: string, text: string): void;
}
