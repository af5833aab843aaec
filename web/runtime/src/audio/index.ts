// Plays what the engine's mixer decides, through Web Audio.

import type { Companion, Venue } from "../companions.js";
import type { MidiPort } from "./midi.js";
import { Player } from "./player.js";

/** What a page, its settings screen and its subtitles can do with a game's sound. */
export interface Sound extends Companion {
  /** Sets the player's own volume of a bus, from 0 to 1. "master" is always there. */
  setVolume(bus: string, volume: number): void;
  /** Plays a named sound outside the simulation, as a menu's click is. An unknown one is silent. */
  play(name: string): void;
  /** While a screen pauses the game, its sounds wait; those of `play` go on. */
  setHeld(isHeld: boolean): void;
  /** The captions of the sounds that are heard now: text, or keys of the string tables. */
  captions(): readonly string[];
  /** Resolves when each sound file that has been asked for so far is ready, or has been reported. */
  settled(): Promise<void>;
  /** Asks the player's permission, and lists the MIDI outputs. It rejects with a `ProblemError`. */
  midiOutputs(): Promise<MIDIOutput[]>;
  /** Sends the notes and the clock to a port from now on, or to none. */
  setMidiOutput(port: MidiPort | undefined): Promise<void>;
}

export function startSound(venue: Venue): Sound {
  return new Player(venue);
}
