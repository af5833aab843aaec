// Runs the mixer beside a game, and gives it a clock: the audio context's while that runs, and the
// frames' until then. So captions and loops keep their time before the browser allows any sound.

import { Mixer } from "../../generated/trefoil_wasm.js";
import type { Venue } from "../companions.js";
import { Op } from "./commands.js";
import { Files } from "./files.js";
import type { Sound } from "./index.js";
import type { MidiOut, MidiPort } from "./midi.js";
import { Output } from "./output.js";

export type Booth = Pick<Venue, "engine" | "fileUrl" | "onProblem" | "audioContext">;

/** Those that can let a page make sound. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend"];
/** An absence, such as a breakpoint, is no longer than this on the frames' clock. */
const LONGEST_FRAME_SECONDS = 0.1;
/** A running context whose clock stands for this long is frozen, as on iOS after the background. */
const FROZEN_SECONDS = 0.5;
/** How long a sound of `play` waits for the context that its gesture has just started. */
const PATIENCE_SECONDS = 1;
/** By then, the last fade is over. */
const FAREWELL_MS = 150;
const NO_CAPTIONS: readonly string[] = [];

export class Player implements Sound {
  readonly mixer = new Mixer();
  readonly #booth: Booth;
  readonly #files: Files;
  readonly #ending = new AbortController();
  #context: BaseAudioContext | undefined;
  /** There while the context runs. */
  #output: Output | undefined;
  #midi: MidiOut | undefined;
  #midiChoices = 0;
  #now = 0;
  /** The context's time at the last frame, and for how long it has been that. */
  readonly #clock = { time: 0, stillSeconds: 0 };
  #asides: { name: string; until: number }[] = [];
  #isHeld = false;
  /** All of the engine's memory. It becomes empty when that grows. */
  #numbers = new Float64Array(0);
  #captions = { json: undefined as string | undefined, list: NO_CAPTIONS };

  constructor(booth: Booth) {
    this.#booth = booth;
    this.#context = booth.audioContext;
    this.#files = new Files(booth, this.#ending.signal);
    const options = { signal: this.#ending.signal, capture: true, passive: true };
    for (const type of GESTURES) addEventListener(type, () => this.#unlock(), options);
    // A hidden tab gets no frames, and its loops would go on for ever.
    document.addEventListener("visibilitychange", () => this.afterFrame(0), options);
    this.mixer.reset(booth.engine);
  }

  /** Where meters are read, once there is sound. */
  get output(): Output | undefined {
    return this.#output;
  }

  afterTick(): void {
    this.mixer.observe(this.#booth.engine);
  }

  afterFrame(seconds: number): void {
    // A gamepad sends no event, and the gesture may have come before the game did.
    if (!this.#context && navigator.userActivation?.hasBeenActive) this.#unlock();
    const passed = Math.min(Math.max(seconds || 0, 0), LONGEST_FRAME_SECONDS);
    const output = this.#plug(this.#watchClock(passed));
    this.#now = output ? output.now : this.#now + passed;
    if (this.#asides.length > 0) this.#playAsides();
    this.#midi?.synchronise(this.#now, output);
    const isHeld = this.#isHeld || document.hidden;
    this.#carryOut(this.mixer.frame(this.#booth.engine, this.#now, isHeld));
    if (!isHeld) this.#files.age(passed, this.#isPlaying);
  }

  reset(): void {
    this.mixer.reset(this.#booth.engine);
  }

  setVolume(bus: string, volume: number): void {
    this.mixer.setVolume(this.#booth.engine, bus, volume);
  }

  play(name: string): void {
    this.#asides.push({ name, until: this.#now + PATIENCE_SECONDS });
  }

  setHeld(isHeld: boolean): void {
    this.#isHeld = isHeld;
  }

  captions(): readonly string[] {
    const json = this.mixer.captions();
    if (json !== this.#captions.json) {
      this.#captions = { json, list: json ? (JSON.parse(json) as string[]) : NO_CAPTIONS };
    }
    return this.#captions.list;
  }

  settled(): Promise<void> {
    return this.#files.settled();
  }

  async midiOutputs(): Promise<MIDIOutput[]> {
    return (await import("./midi.js")).midiOutputs();
  }

  async setMidiOutput(port: MidiPort | undefined): Promise<void> {
    const choice = ++this.#midiChoices;
    const next = port && new (await import("./midi.js")).MidiOut(port, this.#booth.onProblem);
    if (choice !== this.#midiChoices || this.#ending.signal.aborted) return;
    this.#carryOut(this.mixer.setMidi(next !== undefined));
    this.#midi = next;
  }

  dispose(): void {
    this.#ending.abort();
    this.#carryOut(this.mixer.setMidi(false));
    this.mixer.free();
    const [output, context] = [this.#output, this.#context];
    output?.fadeOut();
    setTimeout(() => {
      output?.dispose();
      if (context !== this.#booth.audioContext) void (context as AudioContext).close();
    }, FAREWELL_MS);
  }

  readonly #isPlaying = (hash: string) => this.#output?.isPlaying(hash) ?? false;

  #playAsides(): void {
    this.#asides = this.#asides.filter(({ name, until }) => {
      const isDue = this.#output || this.#now > until;
      if (isDue) this.mixer.play(this.#booth.engine, name);
      return !isDue;
    });
  }

  /** A context that is made before a gesture is refused, with a warning in the console. */
  #unlock(): void {
    if (!this.mixer.hasSounds() || navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= new AudioContext();
    const context = this.#context;
    // It stays as it is if the browser refuses, and the next gesture tries again.
    if (!(context instanceof AudioContext)) return;
    if (context.state !== "running") context.resume().catch(() => {});
    else if (this.#isFrozen) restart(context);
  }

  get #isFrozen(): boolean {
    return this.#clock.stillSeconds > FROZEN_SECONDS;
  }

  /** Gives the context if it can be played through. An offline one stands still between frames. */
  #watchClock(seconds: number): BaseAudioContext | undefined {
    const context = this.#context;
    if (!(context instanceof AudioContext)) return context;
    if (context.state !== "running") return undefined;
    const clock = this.#clock;
    const time = context.currentTime;
    const wasFrozen = this.#isFrozen;
    clock.stillSeconds = time === clock.time ? clock.stillSeconds + seconds : 0;
    clock.time = time;
    if (this.#isFrozen && !wasFrozen) restart(context);
    return this.#isFrozen ? undefined : context;
  }

  /** Follows the context as it starts, or is interrupted, as by a phone call. */
  #plug(context: BaseAudioContext | undefined): Output | undefined {
    if (!context) {
      this.#output?.dispose();
      this.#output = undefined;
    } else if (!this.#output) {
      this.#output = new Output(context, this.#now, this.#files);
      this.#files.decodeWith(context);
      this.mixer.replug();
    }
    return this.#output;
  }

  /** Carries out the mixer's last commands, which have `count` numbers. */
  #carryOut(count: number): void {
    if (count === 0) return;
    const start = this.mixer.address() / Float64Array.BYTES_PER_ELEMENT;
    for (let at = start; at < start + count; ) {
      if (this.#numbers.length === 0) this.#numbers = new Float64Array(Mixer.memory().buffer);
      const numbers = this.#numbers;
      const op = numbers[at + 1];
      const first = at + 2;
      at += 1 + numbers[at];
      // While anything moves, voices are steered on every frame.
      if (op === Op.steer) this.#output?.steer(numbers, first);
      else if (op === Op.files) this.#files.list(this.mixer.files());
      else if (op === Op.midi) this.#midi?.send(numbers[first], [...numbers.slice(first + 1, at)]);
      else this.#output?.carryOut(op, numbers.slice(first, at));
    }
  }
}

/** `resume` alone does nothing to a context that says it is running. */
function restart(context: AudioContext): void {
  context
    .suspend()
    .then(() => context.resume())
    .catch(() => {});
}
