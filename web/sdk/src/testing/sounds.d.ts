// What a test hears of its game.

/** The sound of a game, as its mixer decides it. That is the mixer which a browser has. */
export interface Hearing {
  /**
   * Every time that a sound was started, oldest first; or those since `tick` was `since`. With no
   * name, or `null`, those of all sounds. One that was out of range or had no voice is not there.
   */
  played(sound?: string | null, since?: number): Heard[];
  /** What sounds now or is about to, with the volume, pan and cutoff that it has now. */
  playing(): Heard[];
  /** The subtitles that would be shown now. */
  captions(): string[];
  /** The layers of the music that play in this bar, or in the one that is about to begin. */
  layers(): string[];
  /** All that lies between a bus and the speakers, with ducking, as a factor. */
  gain(bus: string): number;
}

/** One voice of a sound. */
export interface Heard {
  readonly sound: string;
  /** The tick in which it was decided on. */
  readonly tick: number;
  /** When it begins, in game time. A note that waits for the grid begins later than its tick. */
  readonly seconds: number;
  readonly bus: string;
  /** The layer of the music that it is a note of. */
  readonly layer: string | null;
  /** The entity that it follows. */
  readonly entity: number | null;
  /** Its MIDI note, where 60 is middle C. */
  readonly note: number;
  /** A factor, with the distance in it and without the buses. */
  readonly volume: number;
  /** From -1 on the left to 1 on the right. */
  readonly pan: number;
  /** Of its low-pass filter, in hertz. */
  readonly cutoff: number;
}
