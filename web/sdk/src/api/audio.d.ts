// Plays sounds.

import type { Vec3Like } from "./math.d.ts";
import type { Division } from "./music.d.ts";
import type { Entity } from "./world.d.ts";

/**
 * Plays the sounds of `audio/*.sounds.json` by name, and sound files by path. Nothing here tells a
 * script what is heard, so a game runs alike with and without speakers. A sound that goes on, such
 * as a fire's, is an `AudioSource`.
 */
export interface AudioControl {
  /**
   * Plays a sound once: from an entity, from a point, or from no place.
   * @example
   * if (time.tick === 0) audio.play("chime");
   * if (time.tick === 30) audio.play("chime", { at: [4, 0, -2], volume: 0.5, pitch: -12 });
   * if (time.tick === 60) audio.play("chime", { on: world.find("floor") });
   */
  play(sound: string, options?: SoundOptions): void;
  /**
   * Ends the sounds that were played once: all of them, or those of one name or one entity.
   * @example
   * if (time.tick === 0) audio.play("drone");
   * if (time.tick === 60) audio.stop({ sound: "drone", fade: 0.5 });
   */
  stop(which?: StopOptions): void;
  /**
   * Sets parameters of a sound, for its voices that play and for those to come. They last until
   * they are set again, and `null` takes one back. Changes are smoothed, so any tick may make one.
   * @example
   * if (time.tick === 0) world.spawn({ AudioSource: { sound: "drone", flat: true } });
   * audio.set("drone", { cutoff: 300 + 20 * time.tick, resonance: 6 });
   */
  set(sound: string, parameters: SoundParameters): void;
}

/** How a sound is played. */
export interface SoundOptions {
  /** The point in the world that it comes from. */
  readonly at?: Vec3Like;
  /** The entity that it follows. If that is destroyed, the sound ends where it was. */
  readonly on?: Entity | null;
  /** A factor, up to 4. */
  readonly volume?: number;
  /** Semitones higher, from -48 to 48. */
  readonly pitch?: number;
  /** It waits for the next such line of the music's grid. With no music, it does not wait. */
  readonly quantize?: Division;
}

/** Which sounds are ended, and how. */
export interface StopOptions {
  /** Only those of this name. */
  readonly sound?: string;
  /** Only those that follow this entity. */
  readonly on?: Entity;
  /** In seconds; 0.05 when left out. */
  readonly fade?: number;
}

/** What can change in a sound as it plays. A value outside its range is brought into it. */
export interface SoundParameters {
  /** A factor, up to 4. */
  readonly volume?: number | null;
  /** Semitones higher, from -48 to 48. */
  readonly pitch?: number | null;
  /** Of its low-pass filter, from 20 to 20,000 Hz. */
  readonly cutoff?: number | null;
  /** How much that filter rings, up to 24 dB. */
  readonly resonance?: number | null;
}
