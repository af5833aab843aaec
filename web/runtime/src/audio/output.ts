// Carries out the mixer's commands on a Web Audio graph. It decides nothing.
//
//   voice --> bus --> … --> master ------------> limiter --> speakers
//     `-----> the same buses again --> room ------^
//
// The second tree has the gains of the first, so a bus that is turned down takes its echo along.

import { Op } from "./commands.js";
import type { Files } from "./files.js";
import { Room } from "./room.js";
import { Voice } from "./voice.js";

interface Bus {
  dry: GainNode;
  wet: GainNode;
  parent?: number;
  meter?: AnalyserNode;
}

const MASTER = 0;
const LIMITER = { threshold: -4, knee: 0, ratio: 20, attack: 0.001, release: 0.15 };
/** Undoes the makeup gain that the Web Audio specification gives every compressor. */
const TRIM = 10 ** ((0.6 * LIMITER.threshold * (1 - 1 / LIMITER.ratio)) / 20);
/** A little more than a frame's worth. */
const METER_SAMPLES = 2048;

export class Output {
  readonly #buses: Bus[] = [];
  readonly #voices = new Map<number, Voice>();
  readonly #limiter: DynamicsCompressorNode;
  readonly #trim: GainNode;
  readonly #room: Room;
  /** The mixer's time when the context's was 0. */
  readonly epoch: number;
  /** The voice that sources are added to. */
  #latest: Voice | undefined;
  #samples: Float32Array<ArrayBuffer> | undefined;

  /** `now` is the mixer's time. */
  constructor(
    readonly context: BaseAudioContext,
    now: number,
    private readonly files: Files,
  ) {
    this.epoch = now - context.currentTime;
    this.#limiter = new DynamicsCompressorNode(context, LIMITER);
    this.#trim = new GainNode(context, { gain: TRIM });
    this.#limiter.connect(this.#trim).connect(context.destination);
    const { dry, wet } = this.#bus(MASTER);
    dry.connect(this.#limiter);
    this.#room = new Room(wet, this.#limiter);
  }

  get now(): number {
    return this.epoch + this.context.currentTime;
  }

  carryOut(op: number, fields: Float64Array): void {
    const { 0: first, 1: second, 2: third, 3: fourth } = fields;
    if (op === Op.bus) this.#setBus(first, second, third, fourth);
    else if (op === Op.room) this.#room.set(first, second, third);
    else if (op === Op.start) this.#start(fields);
    else if (op === Op.tone) this.#latest?.addTone(fields);
    else if (op === Op.file && this.#latest) {
      const file = this.files.at(first);
      this.#latest.fileHash = file[1];
      this.#latest.addFile(() => this.files.get(file, this.context), second, third, fourth > 0);
    } else if (op === Op.stop) this.#voices.get(first)?.stop(this.#time(second), third);
  }

  /** Carries out an `Op.steer` whose fields are in `numbers`, from `at` on. */
  steer(numbers: Float64Array, at: number): void {
    this.#voices.get(numbers[at])?.steer(numbers, at + 1);
  }

  isPlaying(fileHash: string): boolean {
    return [...this.#voices.values()].some((voice) => voice.fileHash === fileHash);
  }

  /** The greatest sample that has just left a bus, before the limiter. */
  peak(index: number): number {
    const bus = this.#bus(index);
    if (!bus.meter) {
      bus.meter = new AnalyserNode(this.context, { fftSize: METER_SAMPLES });
      bus.dry.connect(bus.meter);
    }
    this.#samples ??= new Float32Array(METER_SAMPLES);
    bus.meter.getFloatTimeDomainData(this.#samples);
    return this.#samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  }

  fadeOut(): void {
    this.#trim.gain.setTargetAtTime(0, this.context.currentTime, 0.015);
  }

  dispose(): void {
    for (const voice of this.#voices.values()) voice.stop(this.context.currentTime, 0.001);
    this.#trim.disconnect();
  }

  #time(mixerTime: number): number {
    return Math.max(mixerTime - this.epoch, this.context.currentTime);
  }

  #bus(index: number): Bus {
    this.#buses[index] ??= { dry: new GainNode(this.context), wet: new GainNode(this.context) };
    return this.#buses[index];
  }

  #setBus(index: number, parent: number, gain: number, seconds: number): void {
    const bus = this.#bus(index);
    for (const side of ["dry", "wet"] as const) {
      const node = bus[side];
      if (bus.parent === undefined) node.gain.value = gain;
      else node.gain.setTargetAtTime(gain, this.context.currentTime, seconds / 3);
      if (index === MASTER || bus.parent === parent) continue;
      if (bus.parent !== undefined) node.disconnect(this.#bus(bus.parent)[side]);
      node.connect(this.#bus(parent)[side]);
    }
    bus.parent = parent;
  }

  #start(fields: Float64Array): void {
    const { 0: number, 1: index, 2: at, 3: fade, 4: isPlaced } = fields;
    const { dry, wet } = this.#bus(index);
    const opening = { at: this.#time(at), fade, steering: fields.subarray(5) };
    const onEnd = () => this.#voices.delete(number);
    this.#latest = new Voice(this.context, opening, isPlaced ? { dry, wet } : { dry }, onEnd);
    this.#voices.set(number, this.#latest);
  }
}
