// Renders a game's sound through an OfflineAudioContext, and measures the samples.

export const RATE = 48_000;

/**
 * In the page: plays `seconds` of the game, and gives both channels as base64. The
 * context stops for each frame, so it stands exactly where a live one would. `lengths` are the
 * frames', in turn. `cues` are [seconds, event, values], sent as a page sends them.
 */
async function renderInPage({ seconds, lengths, cues, rate, ahead }) {
  const { game } = window.trefoil;
  window.start ??= window.trefoil.snapshot();
  window.trefoil.restore(window.start);
  game.step(ahead);
  const context = new OfflineAudioContext(2, seconds * rate, rate);
  await game.accompany({ audioContext: context, storageKey: "test", isLaunch: false });
  const { sound } = game.companions;
  const frame = async (length) => {
    while (cues.length > 0 && cues[0][0] <= context.currentTime) {
      const [, event, values = {}] = cues.shift();
      const reply = JSON.parse(
        game.engine.viewRequest(JSON.stringify({ op: "send", event, values })),
      );
      if (reply.Err) throw new Error(reply.Err.cause);
    }
    game.step(game.engine.advance(length));
    sound.afterFrame(length);
    await sound.settled();
  };
  await frame(0);
  let rendered;
  for (let [turn, time] = [0, 0]; ; turn++) {
    const length = lengths[turn % lengths.length];
    time += length;
    if (time > seconds - 0.01) break;
    const stopped = context.suspend(time);
    if (rendered) await context.resume();
    else rendered = context.startRendering();
    await stopped;
    await frame(length);
  }
  await context.resume();
  const buffer = await rendered;
  return [0, 1].map((it) => new Uint8Array(buffer.getChannelData(it).buffer).toBase64());
}

/** Each take starts from the game's first tick, or `ahead` ticks after it. */
export async function render(page, seconds, { lengths = [1 / 60], cues = [], ahead = 0 } = {}) {
  const channels = await page.evaluate(renderInPage, { seconds, lengths, cues, rate: RATE, ahead });
  const floats = (text) => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);
  const [left, right] = channels.map(floats);
  return { left, right, mono: left.map((sample, at) => (sample + right[at]) / 2) };
}

const part = (samples, from, to) =>
  samples.subarray(Math.round(from * RATE), Math.round(to * RATE));

export function rms(samples, from = 0, to = Infinity) {
  const some = part(samples, from, to);
  return Math.sqrt(some.reduce((sum, sample) => sum + sample * sample, 0) / some.length);
}

export function peak(samples) {
  return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
}

/** The amplitude of one frequency between two times. */
export function amplitude(samples, hertz, from, to) {
  const some = part(samples, from, to);
  let [real, imaginary] = [0, 0];
  for (const [at, sample] of some.entries()) {
    const windowed = sample * (1 - Math.cos((2 * Math.PI * at) / some.length));
    real += windowed * Math.cos((2 * Math.PI * hertz * at) / RATE);
    imaginary += windowed * Math.sin((2 * Math.PI * hertz * at) / RATE);
  }
  return (2 * Math.hypot(real, imaginary)) / some.length;
}

/** The times at which sound begins after at least 20 ms of quiet. */
export function onsets(samples, threshold = 0.01) {
  const times = [];
  let loud = -Infinity;
  for (const [at, sample] of samples.entries()) {
    if (Math.abs(sample) < threshold) continue;
    if (at - loud > 0.02 * RATE) times.push(at / RATE);
    loud = at;
  }
  return times;
}

/** The greatest step from one sample to the next. A click is a large one. */
export function steepest(samples) {
  return samples.reduce((most, it, at) => Math.max(most, Math.abs(it - (samples[at - 1] ?? 0))), 0);
}

/** A mono 16-bit WAV file of a sine. */
export function wav(hertz, seconds, level) {
  const count = Math.round(seconds * RATE);
  const file = Buffer.alloc(44 + 2 * count);
  file.write("RIFF....WAVEfmt ");
  file.write("data", 36);
  const words = {
    4: file.length - 8,
    16: 16,
    20: 0x10001,
    24: RATE,
    28: 2 * RATE,
    32: 0x100002,
    40: 2 * count,
  };
  for (const [at, word] of Object.entries(words)) file.writeUInt32LE(word, Number(at));
  for (let at = 0; at < count; at++) {
    const sample = level * Math.sin((2 * Math.PI * hertz * at) / RATE);
    file.writeInt16LE(Math.round(32_767 * sample), 44 + 2 * at);
  }
  return file;
}
