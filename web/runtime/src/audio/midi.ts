// Web MIDI. Only a page that asks for a port fetches this, since the browser asks the player.

import { messageOf, type Problem, ProblemError } from "../problem.js";
import type { Output } from "./output.js";

/** A `MIDIOutput`, or anything else that takes messages with times of `performance.now()`. */
export interface MidiPort {
  send(data: number[], timestamp?: number): void;
}

/** Clocks that differ by more than this have been set anew, and have not just drifted. */
const JUMP_MS = 100;
/** The share of a smaller difference that a frame takes in. */
const FOLLOWING = 0.02;

export async function midiOutputs(): Promise<MIDIOutput[]> {
  const refuse = (cause: string, remedy: string) =>
    new ProblemError({ code: "T1112", severity: "warning", cause, remedy });
  if (!navigator.requestMIDIAccess) {
    const remedy = "Use one that has, such as Chrome or Firefox, over HTTPS or on localhost.";
    throw refuse("This browser has no Web MIDI here.", remedy);
  }
  const access = await navigator.requestMIDIAccess().catch((thrown: unknown) => {
    const cause = `The browser refused MIDI (${messageOf(thrown)}).`;
    throw refuse(cause, "Allow MIDI devices in the settings of this site.");
  });
  return [...access.outputs.values()];
}

/** Stamps messages so that they leave when the notes beside them are heard. */
export class MidiOut {
  /** `performance.now()` when the mixer's time was 0. */
  #epoch = Number.NaN;
  #hasFailed = false;

  constructor(
    private readonly port: MidiPort,
    private readonly onProblem: (problem: Problem) => void,
  ) {}

  /** The two clocks are read at uneven moments, so their difference is smoothed. */
  synchronise(now: number, output: Output | undefined): void {
    const context = output?.context;
    const heard = context instanceof AudioContext ? context.getOutputTimestamp() : {};
    const epoch = heard.performanceTime
      ? heard.performanceTime - 1000 * ((output?.epoch ?? 0) + (heard.contextTime ?? 0))
      : performance.now() - 1000 * now;
    const difference = epoch - this.#epoch;
    this.#epoch = Math.abs(difference) < JUMP_MS ? this.#epoch + difference * FOLLOWING : epoch;
  }

  send(at: number, bytes: number[]): void {
    try {
      this.port.send(bytes, Math.max(this.#epoch + 1000 * at, 0) || 0);
    } catch (thrown) {
      if (this.#hasFailed) return;
      this.#hasFailed = true;
      const cause = `The MIDI output takes no messages (${messageOf(thrown)}).`;
      this.onProblem({ code: "T1112", severity: "warning", cause, remedy: "Plug it in again." });
    }
  }
}
