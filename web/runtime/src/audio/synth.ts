// One tone of the synth: an oscillator or noise, a filter, and an envelope.

/** In the order of `Wave` and `Pass` in crates/audio/src/form/sounds.rs. Noise comes last. */
const WAVES: OscillatorType[] = ["sine", "triangle", "square", "sawtooth"];
const FILTERS: (BiquadFilterType | undefined)[] = [undefined, "lowpass", "highpass", "bandpass"];
/** A decay or a release is this many time constants long, which leaves it 43 dB down. */
const CONSTANTS = 5;
/** What is left then is taken away over this time. */
const TAIL_SECONDS = 0.03;
const NOISE_SECONDS = 2;

const noises = new WeakMap<BaseAudioContext, { buffer: AudioBuffer; next: () => number }>();

/** Starts the tone of a command `at` a time. Its `end` is `Infinity` if it is held for ever. */
export function addTone(
  context: BaseAudioContext,
  fields: Float64Array,
  at: number,
  destination: AudioNode,
): { source: AudioScheduledSourceNode; end: number } {
  // By index, since a list's pattern makes an object for each number, and music has many notes.
  const { 0: wave, 1: pass, 2: hold, 3: hertz, 4: slide, 5: glide } = fields;
  const { 6: cutoff, 7: sweep, 8: resonance } = fields;
  const { 9: volume, 10: delay, 11: attack, 12: decay, 13: sustain, 14: release } = fields;
  const start = at + delay;
  const move = (frequency: AudioParam, from: number, octaves: number) => {
    frequency.value = hertzWithin(context, from);
    if (octaves === 0) return;
    frequency.setValueAtTime(hertzWithin(context, from), start);
    frequency.exponentialRampToValueAtTime(
      hertzWithin(context, from * 2 ** octaves),
      start + glide,
    );
  };

  let source: AudioScheduledSourceNode;
  if (wave < WAVES.length) {
    const oscillator = new OscillatorNode(context, { type: WAVES[wave] });
    move(oscillator.frequency, hertz, slide / 12);
    oscillator.start(start);
    source = oscillator;
  } else source = startNoise(context, start);

  const envelope = new GainNode(context, { gain: 0 });
  const type = FILTERS[pass];
  if (type) {
    const Q = type === "bandpass" ? 10 ** (resonance / 20) : filterQ(resonance);
    const filter = new BiquadFilterNode(context, { type, Q });
    move(filter.frequency, cutoff, sweep);
    source.connect(filter).connect(envelope);
  } else source.connect(envelope);
  envelope.connect(destination);

  const peak = start + attack;
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, peak);
  envelope.gain.setTargetAtTime(volume * sustain, peak, decay / CONSTANTS);
  const letGo = Math.max(at + hold, peak);
  const faint = sustain > 0 ? letGo + release : peak + decay;
  if (faint === Infinity) return { source, end: faint };
  if (sustain > 0) envelope.gain.setTargetAtTime(0, letGo, release / CONSTANTS);
  envelope.gain.setTargetAtTime(0, faint, TAIL_SECONDS / CONSTANTS);
  source.stop(faint + TAIL_SECONDS);
  return { source, end: faint + TAIL_SECONDS };
}

/** A frequency that the context can make. Any other is a warning in the console. */
export function hertzWithin(context: BaseAudioContext, hertz: number): number {
  return Math.min(Math.max(hertz, 1), context.sampleRate / 2);
}

/** Web Audio's Q of a low-pass or a high-pass is in decibels, and has no peak at −3. */
export function filterQ(resonance: number): number {
  return resonance - 3;
}

/** Gives numbers from −1 to 1, the same on every run. */
export function whiteNoise(): () => number {
  let state = 0x9e3779b9;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state / 2 ** 31;
  };
}

function startNoise(context: BaseAudioContext, at: number): AudioBufferSourceNode {
  let noise = noises.get(context);
  if (!noise) {
    const [{ sampleRate }, next] = [context, whiteNoise()];
    noise = { buffer: new AudioBuffer({ length: NOISE_SECONDS * sampleRate, sampleRate }), next };
    noise.buffer.copyToChannel(new Float32Array(noise.buffer.length).map(next), 0);
    noises.set(context, noise);
  }
  const source = new AudioBufferSourceNode(context, { buffer: noise.buffer, loop: true });
  source.start(at, Math.abs(noise.next()) * NOISE_SECONDS);
  return source;
}
