// What comes out of the speakers, measured from the samples of an offline audio context.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { newPage, project, serve } from "./harness.mjs";
import { amplitude, onsets, peak, RATE, render, rms, steepest, wav } from "./studio.mjs";

const SCRIPT = `
import { defineEvent, defineSystem, i32, text, Transform, vec3 } from "trefoil";

const Place = defineEvent("Place", { sound: text(), at: vec3() });
const Move = defineEvent("Move", { name: text(), to: vec3() });
const Remove = defineEvent("Remove", { name: text() });
const Play = defineEvent("Play", { sound: text(), times: i32({ default: 1 }) });
const Piece = defineEvent("Piece", { name: text() });
const Cutoff = defineEvent("Cutoff", { hertz: i32() });
export const Strike = defineEvent("Strike");

defineSystem({
  id: "orders",
  stage: "update",
  run({ events, world, audio, music }) {
    for (const { sound, at } of events.read(Place)) {
      world.spawn({ Transform: { position: at }, AudioSource: { sound } }, { name: sound });
    }
    for (const { name, to } of events.read(Move)) world.get(world.find(name), Transform)?.position.copy(to);
    for (const { name } of events.read(Remove)) world.destroy(world.find(name));
    for (const { sound, times } of events.read(Play)) for (let n = 0; n < times; n++) audio.play(sound, { at: [0, 0, 0] });
    for (const { name } of events.read(Piece)) music.play(name);
    for (const { hertz } of events.read(Cutoff)) audio.set("buzz", { cutoff: hertz });
  },
});
`;

const held = (wave, volume = 0.2) => [{ wave, volume, sustain: 1, release: 0.02 }];
const SOUNDS = [
  { name: "hum", midiNote: 69, near: 2, far: 100, tones: held("sine") },
  { name: "buzz", midiNote: 57, tones: held("sawtooth") },
  { name: "tune", midiNote: 57, bus: "music", tones: held("sine") },
  { name: "speech", midiNote: 81, bus: "voice", hold: 0.6, caption: "Hello", tones: held("sine") },
  { name: "clap", tones: [{ wave: "noise", volume: 0.5, decay: 0.05 }] },
  { name: "blast", voices: 30, hold: 0.5, tones: held("square", 1) },
  { name: "blip", midiNote: 84, midiChannel: 1, tones: [{ attack: 0.001, decay: 0.03 }] },
  { name: "sample", files: ["assets/sine.wav"] },
  { name: "long", files: ["assets/long.wav"] },
];

const dir = project(
  [
    { id: "ear", components: { Transform: {}, AudioListener: {} } },
    {
      id: "cave",
      name: "cave",
      components: {
        Transform: { position: [0, 100, 0] },
        ReverbZone: { seconds: 1, wet: 1, damping: 0 },
      },
    },
  ],
  {
    "scripts/orders.ts": SCRIPT,
    "assets/sine.wav": wav(1000, 0.5, 0.25),
    "assets/long.wav": wav(500, 10.5, 0.25),
    "audio/mixer.json": { kind: "Mixer", version: 1, ducking: [{ volume: 0.25, release: 0.2 }] },
    "audio/main.sounds.json": {
      kind: "Sounds",
      version: 1,
      sounds: SOUNDS,
      triggers: [{ event: "Strike", sound: "blip", quantize: "eighth", degrees: [10, 12] }],
    },
    "audio/click.music.json": {
      kind: "Music",
      version: 1,
      tempo: 132,
      layers: [{ name: "click", sound: "blip", notes: "x", step: "bar" }],
    },
  },
);

const JITTER = [16, 4, 33, 17, 70, 9, 21, 48, 12].map((ms) => ms / 1000);
const near = (actual, expected, share) =>
  assert.ok(Math.abs(actual - expected) <= share * expected, `${actual} is not near ${expected}`);

let page;
let server;
const complaints = [];
/** What the page said of its audio contexts after its first frame. */
let beforeGesture;

before(async () => {
  server = await serve(dir);
  ({ page } = await newPage({ width: 160, height: 90 }));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (it) => /audio/i.test(it.text()) && complaints.push(it.text()));
  // The page does this by itself, since a browser takes any call of the test's for a gesture.
  await page.addInitScript(() => {
    window.contexts = [];
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.contexts.push(this);
      }
    };
    const look = setInterval(async () => {
      if (!window.trefoil) return;
      clearInterval(look);
      await window.trefoil.ready.catch((error) => console.log(`contexts? ${error}`));
      const { game } = window.trefoil;
      window.start = window.trefoil.snapshot();
      game.engine.viewRequest('{"op":"send","event":"Place","values":{"sound":"hum"}}');
      game.step(2);
      game.companions.sound.afterFrame(1 / 60);
      console.log(`contexts: ${window.contexts.length}`);
    }, 20);
  });
  const told = page.waitForEvent("console", (it) => it.text().startsWith("contexts"));
  await page.goto(`${server.url}?manual&backend=webgl2`);
  beforeGesture = (await told).text();
});

after(async () => {
  await page?.close();
  await server?.stop();
});

test("no context is made before the first gesture, and a loop then starts", async () => {
  assert.equal(beforeGesture, "contexts: 0");
  await page.keyboard.press("KeyQ");
  const isHeard = () => {
    const { sound } = window.trefoil.game.companions;
    sound.afterFrame(0);
    return window.contexts.length === 1 && sound.output?.peak(0) > 0.1;
  };
  await page.waitForFunction(isHeard, null, { polling: 20 });
  await page.evaluate(() => window.trefoil.game.dismiss());
  await page.waitForFunction(() => window.contexts[0].state === "closed", null, { polling: 20 });
});

test("a source is heard from its side, at half the level from twice as far, with no click", async (t) => {
  const move = (seconds, to) => [seconds, "Move", { name: "hum", to }];
  const { left, right, mono } = await render(page, 3, {
    cues: [
      [0, "Place", { sound: "hum", at: [4, 0, 0] }],
      move(0.6, [-4, 0, 0]),
      move(1.1, [0, 0, -4]),
      move(1.6, [0, 0, -8]),
      move(2.1, [0, 0, -16]),
      [2.6, "Remove", { name: "hum" }],
    ],
  });
  const sides = (from) => [left, right].map((it) => amplitude(it, 440, from, from + 0.2));
  const [onRight, onLeft, ahead, farther, farthest] = [0.4, 0.9, 1.4, 1.9, 2.4].map(sides);
  const decibels = (ratio) => (20 * Math.log10(ratio)).toFixed(2);
  t.diagnostic(`right over left: ${decibels(onRight[1] / onRight[0])} dB`);
  t.diagnostic(`twice as far: ${decibels(farther[0] / ahead[0])} dB`);
  assert.ok(onRight[1] > 8 * onRight[0] && onLeft[0] > 8 * onLeft[1], `${onRight} ${onLeft}`);
  near(ahead[0], ahead[1], 0.01);
  near(Math.hypot(...ahead), 0.2 * (2 / 4), 0.03);
  near(Math.hypot(...onRight), Math.hypot(...ahead), 0.02);
  near(farther[0], ahead[0] / 2, 0.02);
  near(farthest[0], ahead[0] / 4, 0.02);
  assert.ok(rms(mono, 2.85) < 1e-5);
  // No step is greater than the sine's own.
  assert.ok(steepest(right) < 1.05 * 0.1 * ((2 * Math.PI * 440) / RATE), `${steepest(right)}`);
});

test("music ducks under a voice, and comes back", async (t) => {
  const cues = [
    [0, "Place", { sound: "tune" }],
    [0.7, "Play", { sound: "speech" }],
  ];
  const { mono } = await render(page, 2.2, { cues });
  const [first, during, last] = [0.45, 1.05, 1.9].map((from) =>
    amplitude(mono, 220, from, from + 0.2),
  );
  t.diagnostic(`ducked to ${(during / first).toFixed(3)}`);
  near(during, first / 4, 0.03);
  near(last, first, 0.02);
  assert.ok(amplitude(mono, 880, 1.05, 1.25) > 0.1);
  const captions = await page.evaluate(() => window.trefoil.game.companions.sound.captions());
  assert.deepEqual(captions, ["Hello"]);
});

test("a reverb zone gives a tail that falls by 60 dB in its seconds", async () => {
  const { mono } = await render(page, 2.4, {
    cues: [
      [0.3, "Play", { sound: "clap" }],
      [0.8, "Move", { name: "cave", to: [0, 0, 0] }],
      [1.2, "Play", { sound: "clap" }],
    ],
  });
  assert.ok(rms(mono, 0.3, 0.4) > 0.01 && rms(mono, 0.5, 1.2) < 1e-5);
  const fall = 20 * Math.log10(rms(mono, 1.4, 1.5) / rms(mono, 1.9, 2));
  near(fall, 30, 0.1);
});

test("a file is decoded and played at its own pitch, level and length", async () => {
  const { mono } = await render(page, 1.2, { cues: [[0.4, "Play", { sound: "sample" }]] });
  const [start] = onsets(mono);
  near(amplitude(mono, 1000, start + 0.1, start + 0.4), 0.25 * Math.SQRT1_2, 0.03);
  assert.ok(rms(mono, start + 0.48, start + 0.495) > 0.1 && rms(mono, start + 0.51) < 1e-4);
});

test("a script closes a filter, and thirty loud voices do not clip", async () => {
  const cues = [
    [0, "Place", { sound: "buzz" }],
    [0.6, "Cutoff", { hertz: 550 }],
    [1.2, "Play", { sound: "blast", times: 30 }],
  ];
  const { left, mono } = await render(page, 1.8, { cues });
  const kept = (hertz) => amplitude(mono, hertz, 1, 1.2) / amplitude(mono, hertz, 0.4, 0.6);
  near(kept(220), 1, 0.05);
  // Two octaves above the cutoff, at 12 dB each.
  near(kept(2200), 1 / 16, 0.1);
  assert.ok(peak(left) > 0.5 && peak(left) <= 1, `${peak(left)}`);
});

test("notes are on the grid within 5 ms, however uneven the frames and the events", async (t) => {
  const hits = Array.from({ length: 14 }, (_, turn) => [0.5 + 0.537 * turn, "Strike"]);
  const cues = [[0.3, "Piece", { name: "click" }], ...hits];
  const times = onsets((await render(page, 8.5, { cues, lengths: JITTER })).mono);
  const eighth = 60 / 132 / 2;
  const errors = times.map((time) => {
    const steps = (time - times[0]) / eighth;
    return Math.abs(steps - Math.round(steps)) * eighth;
  });
  t.diagnostic(`${times.length} notes, at most ${(1000 * Math.max(...errors)).toFixed(3)} ms off`);
  assert.ok(times.length >= hits.length + 2, `${times.length}`);
  assert.ok(Math.max(...errors) < 0.005, `${errors}`);
  for (const [asked] of hits)
    assert.ok(times.some((it) => it > asked && it < asked + eighth + 0.2));
});

test("a MIDI port gets a start, an even clock and the notes, and a stop at the end", async () => {
  const sent = await page.evaluate(async (lengths) => {
    const { game } = window.trefoil;
    window.trefoil.restore(window.start);
    // One that is never started stands still, so the frames are the clock.
    const audioContext = new AudioContext();
    await audioContext.suspend();
    await game.accompany({ audioContext, storageKey: "test", isLaunch: false });
    const { sound } = game.companions;
    const messages = [];
    await sound.setMidiOutput({ send: (bytes, time) => messages.push({ bytes, time }) });
    game.engine.viewRequest('{"op":"send","event":"Piece","values":{"name":"click"}}');
    let now = 1000;
    performance.now = () => now;
    for (let turn = 0; now < 3200; turn++) {
      const length = lengths[turn % lengths.length];
      now += 1000 * length;
      game.step(game.engine.advance(length));
      sound.afterFrame(length);
    }
    game.dismiss();
    delete performance.now;
    await audioContext.close();
    return messages;
  }, JITTER);
  const timesOf = (status) =>
    sent.filter(({ bytes }) => bytes[0] === status).map(({ time }) => time);
  assert.deepEqual([sent[0].bytes, sent.at(-1).bytes], [[0xfa], [0xfc]]);
  const clocks = timesOf(0xf8);
  for (const [at, time] of clocks.slice(1).entries())
    near(time - clocks[at], 60_000 / 132 / 24, 0.01);
  assert.deepEqual(sent.find(({ bytes }) => bytes[0] === 0x90).bytes, [0x90, 84, 100]);
  assert.deepEqual([timesOf(0x90).length, timesOf(0x80).length], [2, 2]);
  near(timesOf(0x90)[1], clocks[96], 1e-4);
});

/** Starts the game's sound anew through a live context that is not running yet. */
function openLive() {
  return page.evaluate(async () => {
    const { game } = window.trefoil;
    window.trefoil.restore(window.start);
    const context = new AudioContext();
    await context.suspend();
    await game.accompany({ audioContext: context, storageKey: "test", isLaunch: false });
    const { sound } = game.companions;
    const run = (seconds) => {
      for (let frames = 10 * seconds; frames > 0; frames--) sound.afterFrame(0.1);
    };
    window.live = { context, sound, run };
  });
}

test("the sound of the first gesture waits for the context to start", async () => {
  await openLive();
  const starts = await page.evaluate(async () => {
    const { context, sound, run } = window.live;
    let starts = 0;
    OscillatorNode.prototype.start = function (at) {
      starts++;
      AudioScheduledSourceNode.prototype.start.call(this, at);
    };
    sound.play("blip");
    run(0.5);
    await context.resume();
    sound.afterFrame(0);
    delete OscillatorNode.prototype.start;
    return starts;
  });
  assert.equal(starts, 1);
});

test("a context whose clock freezes is restarted, and captions end meanwhile", async () => {
  const seen = await page.evaluate(() => {
    const { context, sound, run } = window.live;
    Object.defineProperty(context, "currentTime", {
      value: context.currentTime,
      configurable: true,
    });
    window.states = [];
    for (const verb of ["suspend", "resume"]) {
      context[verb] = () => {
        window.states.push(verb);
        return AudioContext.prototype[verb].call(context);
      };
    }
    sound.play("speech");
    sound.afterFrame(0);
    const first = sound.captions();
    run(4);
    delete context.currentTime;
    return [first, sound.captions(), sound.output === undefined];
  });
  assert.deepEqual(seen, [["Hello"], [], true]);
  const isBack = () => {
    window.live.sound.afterFrame(0);
    return `${window.states}` === "suspend,resume" && window.live.sound.output !== undefined;
  };
  await page.waitForFunction(isBack, null, { polling: 20 });
});

test("a long file is kept for a while after it is played, and then let go", async () => {
  const counts = await page.evaluate(async () => {
    const { context, sound, run } = window.live;
    await sound.settled();
    const counts = [];
    let decodings = 0;
    context.decodeAudioData = (bytes) => {
      decodings++;
      return AudioContext.prototype.decodeAudioData.call(context, bytes);
    };
    for (const idle of [20, 20, 40, 0]) {
      await context.resume();
      sound.play("long");
      sound.afterFrame(0);
      await sound.settled();
      counts.push(decodings);
      await context.suspend();
      run(idle);
    }
    window.trefoil.game.dismiss();
    await context.close();
    return counts;
  });
  assert.deepEqual(counts, [1, 1, 1, 2]);
});

test("a file that the browser cannot decode is one warning, and the rest plays", async () => {
  assert.deepEqual([complaints, await page.evaluate(() => window.trefoil.problems())], [[], []]);
  await page.route("**/cooked/*.bin", (route) => route.fulfill({ body: "no sound" }));
  const play = (seconds, sound) => [seconds, "Play", { sound }];
  const { mono } = await render(page, 0.8, {
    cues: [play(0.1, "sample"), play(0.2, "sample"), play(0.5, "clap")],
  });
  assert.equal(onsets(mono).length, 1);
  const problems = await page.evaluate(() => window.trefoil.problems());
  assert.deepEqual(
    problems.map(({ code, file }) => [code, file]),
    [["T1111", "assets/sine.wav"]],
  );
});

test("a file that could not be fetched is one warning, and is asked for again", async () => {
  await page.unrouteAll();
  await page.route("**/cooked/*.bin", (route) => route.fulfill({ status: 503 }), { times: 2 });
  const cues = [0.1, 0.3].map((seconds) => [seconds, "Play", { sound: "long" }]);
  const { mono } = await render(page, 0.6, { cues });
  assert.ok(amplitude(mono, 500, 0.4, 0.55) > 0.1);
  const problems = await page.evaluate(() => window.trefoil.problems());
  assert.deepEqual(
    problems.filter(({ code }) => code === "T1110").map(({ file }) => file),
    ["assets/sine.wav", "assets/long.wav"],
  );
});
