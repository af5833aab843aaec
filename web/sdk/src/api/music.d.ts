// Music on a grid.

import type { SoundOptions } from "./audio.d.ts";

/**
 * Plays the pieces of `audio/*.music.json`, and tells their time. The beat is part of the
 * simulation, so rules may depend on it. It keeps its pace when time groups are slowed.
 */
export interface MusicControl {
  /**
   * Starts a piece in place of any other: "main" for `audio/main.music.json`. Its first beat falls in
   * the next tick. If it plays already, nothing changes. It goes on through changes of level.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (time.tick === 1) console.log(music.now().piece); // main
   */
  play(piece: string): void;
  /**
   * Fades the piece out, and stops the beat.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (time.tick === 60) music.stop();
   * if (time.tick === 61) console.log(music.now().piece); // null
   */
  stop(): void;
  /**
   * Where the music is in this tick.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (time.tick === 46) console.log(music.now().beats); // 1.5
   */
  now(): MusicTime;
  /**
   * Whether this is the first tick on or after a line of the grid: a beat, unless another is named.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (music.reached("bar")) console.log("bar", music.now().bar); // bar 0
   */
  reached(division?: Division): boolean;
  /**
   * Plays a sound as a degree of the piece's scale, on the next sixteenth unless `quantize` says
   * otherwise. 0 is the root, and the scale goes on through the octaves both ways.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (music.reached()) music.note("chime", 2 * music.now().beat, { quantize: "eighth" });
   */
  note(sound: string, degree: number, options?: NoteOptions): void;
  /**
   * Brings a layer of the piece in or out on the next bar. `null` leaves it to its file again.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (time.tick === 30) music.setLayer("bells", true);
   */
  setLayer(layer: string, isOn: boolean | null): void;
  /**
   * Changes the tempo of the piece, from 20 to 360 beats a minute. The beat goes on from where it
   * is. `null` goes back to the file's.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (time.tick === 30) music.setTempo(140);
   * if (time.tick === 31) console.log(music.now().tempo); // 140
   */
  setTempo(tempo: number | null): void;
  /**
   * Moves the root of the piece to so many semitones above its file's, for the notes to come.
   * @example
   * if (time.tick === 0) music.play("main");
   * if (time.tick === 60) music.transpose(2);
   */
  transpose(semitones: number): void;
}

/** A length on the grid. A beat is a quarter note, and a triplet is a third of one. */
export type Division = "off" | "sixteenth" | "triplet" | "eighth" | "beat" | "half" | "bar";

/** A place in a piece. With no piece, every number is 0. */
export interface MusicTime {
  /** The piece that plays. */
  piece: string | null;
  /** Beats in a minute. */
  tempo: number;
  /** The bar, from 0. */
  bar: number;
  /** The beat of that bar, from 0. */
  beat: number;
  /** How much of that beat has passed, from 0 up to 1. */
  phase: number;
  /** Since the piece began, with the phase. */
  beats: number;
}

/** How a note is played. */
export interface NoteOptions extends SoundOptions {
  /** How long it is held, if its tones sustain; the sound's own `hold` when left out. */
  readonly beats?: number;
}
