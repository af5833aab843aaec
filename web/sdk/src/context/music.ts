// The `music` of a system.

import type { MusicControl } from "../index.d.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import { SOUND_OPTIONS, soundOrder } from "./audio.ts";
import type { Parts } from "./parts.ts";

type Clock = { piece: string } & Record<"tempo" | "beatsPerBar" | "bar" | "beat" | "phase", number>;

const NOTE_OPTIONS = [...SOUND_OPTIONS, "beats"] as const;

/** Left out, a value would take the call's default, and hide a mistake. */
function expectNumber(place: string, value: number): number {
  if (typeof value !== "number") throw badValue(place, value, "a number");
  return value;
}

export function createMusic({ call }: Parts): MusicControl {
  return {
    play: (piece) => void call("music.play", { piece: expectText("The piece", piece) }),
    stop: () => void call("music.play", {}),
    now() {
      const clock = call<Clock>("music.reached", { division: "off" });
      const { piece, tempo, beatsPerBar, bar, beat, phase } = clock;
      const beats = bar * beatsPerBar + beat + phase;
      return { piece: piece || null, tempo, bar, beat, phase, beats };
    },
    reached: (division = "beat") => call<Clock | null>("music.reached", { division }) !== null,
    note(sound, degree, options = {}) {
      const { quantize = "sixteenth" } = expectOptions("note", options, NOTE_OPTIONS);
      const note = { degree: expectNumber("The degree", degree), hasDegree: true, quantize };
      call("audio.play", { ...soundOrder(sound, options), ...note });
    },
    setLayer(layer, isOn) {
      if (isOn === undefined) throw badValue("Whether it plays", isOn, "true, false or null");
      const change = isOn === null ? { release: true } : { on: isOn };
      call("music.setLayer", { ...change, layer: expectText("The layer", layer) });
    },
    setTempo(tempo) {
      const change =
        tempo === null ? { release: true } : { tempo: expectNumber("The tempo", tempo) };
      call("music.setTempo", change);
    },
    transpose(semitones) {
      call("music.transpose", { semitones: expectNumber("The semitones", semitones) });
    },
  };
}
