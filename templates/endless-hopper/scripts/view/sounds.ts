// Chirps and thuds from the Web Audio API. M mutes them.

import { defineView } from "trefoil/view";
import { Collected, Crashed, Hopped, PowerUsed } from "../state.ts";

defineView({
  id: "sounds",
  setup({ events, own, signal }) {
    let audio: AudioContext | undefined;
    let isMuted = false;
    // Browsers let sound start only after a key or a touch.
    const wake = (event: Event) => {
      audio ??= new AudioContext();
      if (event instanceof KeyboardEvent && event.code === "KeyM") isMuted = !isMuted;
    };
    for (const type of ["keydown", "pointerup"]) addEventListener(type, wake, { signal });
    own(() => void audio?.close());

    /** A note that slides from one pitch to another, in hertz, and fades. */
    const slide = (type: OscillatorType, from: number, to: number, seconds: number) => {
      if (!audio || isMuted) return;
      const end = audio.currentTime + seconds;
      const [note, level] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
      note.frequency.setValueAtTime(from, audio.currentTime).exponentialRampToValueAtTime(to, end);
      level.gain.setValueAtTime(0.12, audio.currentTime).exponentialRampToValueAtTime(0.002, end);
      note.connect(level).connect(audio.destination);
      note.start();
      note.stop(end);
    };

    events.on(Hopped, () => slide("sine", 300 + 60 * Math.random(), 640, 0.1));
    events.on(Collected, () => slide("triangle", 880, 1760, 0.25));
    events.on(Crashed, () => slide("sawtooth", 200, 40, 0.4));
    events.on(PowerUsed, ({ power }) => {
      if (power === "rewind") slide("triangle", 150, 1400, 0.8);
      else slide("triangle", power === "slow" ? 600 : 2400, 150, 0.8);
    });
  },
});
