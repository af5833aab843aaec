// The echo of a reverb zone: a convolution with noise that dies away, and grows duller as it does.

import { whiteNoise } from "./synth.js";

interface Echo {
  send: GainNode;
  seconds: number;
  damping: number;
}

const CHANGE_SECONDS = 0.05;
/** From the sound to its first reflection. */
const GAP_SECONDS = 0.012;
const BRIGHTEST_HERTZ = 12_000;
/** By the end, the fullest damping has closed the filter by this many octaves. */
const DAMPED_OCTAVES = 5;
/** A room that is off by less than this share is not made anew, as it would be in every frame of a tween. */
const SLACK = 0.1;

export class Room {
  #present: Echo | undefined;
  /** It rings out. */
  #previous: Echo | undefined;

  constructor(
    private readonly from: AudioNode,
    private readonly to: AudioNode,
  ) {}

  set(wet: number, seconds: number, damping: number): void {
    const now = this.from.context.currentTime;
    const fits = (echo?: Echo) =>
      echo &&
      Math.abs(echo.seconds - seconds) < SLACK * seconds &&
      Math.abs(echo.damping - damping) < SLACK;
    if (!fits(this.#present)) {
      this.#present?.send.gain.setTargetAtTime(0, now, CHANGE_SECONDS);
      const kept = fits(this.#previous) && this.#previous;
      if (this.#previous && !kept) this.from.disconnect(this.#previous.send);
      this.#previous = this.#present;
      this.#present = kept || this.#make(seconds, damping);
    }
    this.#present?.send.gain.setTargetAtTime(wet, now, CHANGE_SECONDS);
  }

  #make(seconds: number, damping: number): Echo {
    const { context } = this.from;
    const buffer = impulse(context.sampleRate, seconds, damping);
    const convolver = new ConvolverNode(context, { buffer, disableNormalization: true });
    const send = new GainNode(context, { gain: 0 });
    this.from.connect(send).connect(convolver).connect(this.to);
    return { send, seconds, damping };
  }
}

/** Low notes come out of it as loud as they went in, on average. */
function impulse(sampleRate: number, seconds: number, damping: number): AudioBuffer {
  const [gap, length] = [GAP_SECONDS, seconds].map((it) => Math.ceil(it * sampleRate));
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: gap + length, sampleRate });
  const fall = 0.001 ** (1 / length);
  const closing = 2 ** ((-DAMPED_OCTAVES * damping) / length);
  const next = whiteNoise();
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    // Uniform noise has a mean square of a third.
    let level = Math.sqrt(3 * (1 - fall ** 2));
    let angle = (2 * Math.PI * BRIGHTEST_HERTZ) / sampleRate;
    let smoothed = 0;
    for (let at = gap; at < samples.length; at++) {
      smoothed += (next() - smoothed) * (angle / (1 + angle));
      samples[at] = smoothed * level;
      level *= fall;
      angle *= closing;
    }
  }
  return buffer;
}
