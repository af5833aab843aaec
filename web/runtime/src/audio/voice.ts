// One sounding voice. Its gain never jumps, so that nothing clicks.
//
//   tones and a file --> low-pass --> level --> fade --> pan

import { addTone, filterQ, hertzWithin } from "./synth.js";

export interface Opening {
  /** On the context's clock. */
  at: number;
  fade: number;
  steering: Float64Array;
}

/** The time constant of a change of steering: it is mostly done within two frames. */
const STEER_SECONDS = 0.02;
/** A file that is played once and comes no later than this is still played from its beginning. */
const GRACE_SECONDS = 0.15;
/** How often a loop asks again for a file that has not come. */
const RETRY_MS = 5000;

type Samples = AudioBuffer | Promise<AudioBuffer | undefined>;

export class Voice {
  fileHash: string | undefined;
  readonly #filter: BiquadFilterNode;
  readonly #level: GainNode;
  readonly #fader: GainNode;
  readonly #panner: StereoPannerNode;
  readonly #at: number;
  /** Each source, with the time at which it is due to end. */
  readonly #sources = new Map<AudioScheduledSourceNode, number>();
  readonly #detunes: AudioParam[] = [];
  #cents: number;
  #isWaiting = false;
  #isStopped = false;

  /** One with a place has a `wet` side, and is made mono. */
  constructor(
    private readonly context: BaseAudioContext,
    { at, fade, steering }: Opening,
    { dry, wet }: { dry: AudioNode; wet?: AudioNode },
    private readonly onEnd: () => void,
  ) {
    const { 0: gain, 1: pan, 2: semitones, 3: cutoff, 4: resonance } = steering;
    const mono = wet && ({ channelCount: 1, channelCountMode: "explicit" } as const);
    const frequency = hertzWithin(context, cutoff);
    this.#filter = new BiquadFilterNode(context, { frequency, Q: filterQ(resonance), ...mono });
    this.#level = new GainNode(context, { gain });
    this.#fader = new GainNode(context, { gain: fade > 0 ? 0 : 1 });
    this.#panner = new StereoPannerNode(context, { pan });
    if (fade > 0) this.#fader.gain.setTargetAtTime(1, at, fade / 4);
    this.#filter.connect(this.#level).connect(this.#fader).connect(this.#panner).connect(dry);
    if (wet) this.#panner.connect(wet);
    this.#at = at;
    this.#cents = 100 * semitones;
  }

  addTone(fields: Float64Array): void {
    const { source, end } = addTone(this.context, fields, this.#at, this.#filter);
    this.#keep(source, end, source instanceof OscillatorNode ? source.detune : undefined);
  }

  addFile(load: () => Samples, rate: number, offset: number, loop: boolean): void {
    const samples = load();
    if (samples instanceof AudioBuffer) {
      this.#playFile(samples, this.#at, rate, offset, loop);
      return;
    }
    this.#isWaiting = true;
    const join = async (coming: Samples | undefined) => {
      const buffer = await coming;
      if (!buffer && loop && !this.#isStopped) {
        setTimeout(() => void join(this.#isStopped ? undefined : load()), RETRY_MS);
        return;
      }
      this.#isWaiting = false;
      const at = Math.max(this.#at, this.context.currentTime);
      const missed = loop || at - this.#at > GRACE_SECONDS ? at - this.#at : 0;
      if (buffer && !this.#isStopped) {
        if (missed > 0)
          this.#fader.gain.setValueAtTime(0, at).setTargetAtTime(1, at, STEER_SECONDS);
        this.#playFile(buffer, at, rate, offset + missed * rate * 2 ** (this.#cents / 1200), loop);
      }
      this.#endIfDone();
    };
    void join(samples);
  }

  /** From `at` on, `numbers` has a steering as an `Opening` does. */
  steer(numbers: Float64Array, at: number): void {
    const { context } = this;
    const now = context.currentTime;
    const cutoff = hertzWithin(context, numbers[at + 3]);
    this.#cents = 100 * numbers[at + 2];
    this.#level.gain.setTargetAtTime(numbers[at], now, STEER_SECONDS);
    this.#panner.pan.setTargetAtTime(numbers[at + 1], now, STEER_SECONDS);
    this.#filter.frequency.setTargetAtTime(cutoff, now, STEER_SECONDS);
    this.#filter.Q.setTargetAtTime(filterQ(numbers[at + 4]), now, STEER_SECONDS);
    for (let index = 0; index < this.#detunes.length; index++) {
      this.#detunes[index].setTargetAtTime(this.#cents, now, STEER_SECONDS);
    }
  }

  stop(at: number, fade: number): void {
    this.#isStopped = true;
    this.#fader.gain.cancelScheduledValues(at).setTargetAtTime(0, at, fade / 5);
    // It is 65 dB down by then.
    const silent = at + 1.5 * fade;
    for (const [source, end] of this.#sources) {
      if (silent >= end) continue;
      source.stop(silent);
      this.#sources.set(source, silent);
    }
  }

  #playFile(buffer: AudioBuffer, at: number, rate: number, offset: number, loop: boolean): void {
    const source = new AudioBufferSourceNode(this.context, { buffer, loop, playbackRate: rate });
    source.connect(this.#filter);
    source.start(at, loop ? offset % buffer.duration : offset);
    this.#keep(source, Infinity, source.detune);
  }

  #keep(source: AudioScheduledSourceNode, end: number, detune?: AudioParam): void {
    if (detune) {
      detune.value = this.#cents;
      this.#detunes.push(detune);
    }
    this.#sources.set(source, end);
    source.onended = () => {
      this.#sources.delete(source);
      this.#endIfDone();
    };
  }

  #endIfDone(): void {
    if (this.#sources.size > 0 || this.#isWaiting) return;
    this.#panner.disconnect();
    this.onEnd();
  }
}
