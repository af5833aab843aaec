// Plays what the engine's mixer decides, through Web Audio.

import type { Companion, Venue } from "../companions.js";

/** What the settings screen and the subtitles need. */
export interface Sound extends Companion {
  /** Sets the player's own volume of a bus, from 0 to 1. "master" is always there. */
  setVolume(bus: string, volume: number): void;
  /** Plays a named sound outside the simulation, as a menu's click is. An unknown one is silent. */
  play(name: string): void;
  /** While a screen pauses the game, its sounds wait; those of `play` go on. */
  setHeld(isHeld: boolean): void;
  /** The captions of the sounds that are heard now: text, or keys of the string tables. */
  captions(): readonly string[];
}

export function startSound(_venue: Venue): Sound {
  return { setVolume() {}, play() {}, setHeld() {}, captions: () => [], dispose() {} };
}
