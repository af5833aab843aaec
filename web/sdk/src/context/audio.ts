// The `audio` of a system.

import type { AudioControl, NoteOptions } from "../index.d.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import type { Parts } from "./parts.ts";

export const SOUND_OPTIONS = ["at", "on", "volume", "pitch", "quantize"] as const;
const PARAMETERS = ["volume", "pitch", "cutoff", "resonance"] as const;

/** The values of the call "audio.play". */
export function soundOrder(sound: string, { at, on, ...plain }: NoteOptions): object {
  const place = { entity: on, position: at, hasPosition: at !== undefined };
  return { ...plain, ...place, sound: expectText("The sound", sound) };
}

export function createAudio({ call }: Parts): AudioControl {
  return {
    play(sound, options = {}) {
      call("audio.play", soundOrder(sound, expectOptions("play", options, SOUND_OPTIONS)));
    },
    stop(which = {}) {
      const { on, ...plain } = expectOptions("stop", which, ["sound", "on", "fade"]);
      // To the engine, none would mean all, and hide a mistake.
      if (on === null) throw badValue("`on`", on, "an entity");
      call("audio.stop", { ...plain, entity: on });
    },
    set(sound, parameters) {
      expectOptions("set", parameters, PARAMETERS);
      for (const parameter of PARAMETERS) {
        const value = parameters[parameter];
        if (value === undefined) continue;
        const change = value === null ? { release: true } : { value };
        call("audio.set", { ...change, parameter, sound: expectText("The sound", sound) });
      }
    },
  };
}
