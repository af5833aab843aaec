// Draws the engine's screens in the DOM.

import type { Sound } from "../audio/index.js";
import type { Companion, Venue } from "../companions.js";

export type Screens = Companion;

export function startScreens(_venue: Venue, _sound: () => Sound | undefined): Screens {
  return { dispose() {} };
}
