// What goes with a game beside its picture: sound, screens and storage. The code of the first two is
// fetched only by a game that needs it.

import type { Engine } from "../generated/trefoil_wasm.js";
import type { Sound } from "./audio/index.js";
import type { Problem } from "./problem.js";
import { Saves } from "./saves/index.js";
import type { Screens } from "./ui/index.js";

/** Follows a running game. */
export interface Companion {
  /** Called before the ticks of a frame. */
  beforeFrame?(seconds: number): void;
  afterTick?(): void;
  /** Called once a frame has been drawn, `seconds` of real time after the last. */
  afterFrame?(seconds: number): void;
  /** The world is a new one: it was restored, or taken back in time. */
  reset?(): void;
  dispose(): void;
}

/** What the page decides of the companions. */
export interface Occasion {
  /** Keeps this game's saves and settings apart from those of others on the same site. */
  storageKey: string;
  /** Whether a player has just launched the game, and is to be met by its title screen. */
  isLaunch: boolean;
  /** Whether the pointer lock is the page's, which the game neither takes nor releases. */
  leavesMouse?: boolean;
  /** To play through, in place of a new one. It may be offline. */
  audioContext?: BaseAudioContext;
}

/** Where companions find the game. */
export interface Venue extends Occasion {
  engine: Engine;
  memory: WebAssembly.Memory;
  /** Screens go beside it, in its parent. */
  canvas: HTMLCanvasElement;
  /** Where the image, font or sound with this hash is served. */
  fileUrl(hash: string): string;
  onProblem(problem: Problem): void;
}

export class Companions implements Companion {
  #sound: Sound | undefined;
  #screens: Screens | undefined;
  readonly saves: Saves;
  readonly #all: Companion[] = [];
  #isOver = false;

  constructor(private readonly venue: Venue) {
    this.saves = this.#add(new Saves(venue));
  }

  get sound(): Sound | undefined {
    return this.#sound;
  }

  get screens(): Screens | undefined {
    return this.#screens;
  }

  beforeFrame(seconds: number): void {
    for (let index = 0; index < this.#all.length; index++) this.#all[index].beforeFrame?.(seconds);
  }

  afterTick(): void {
    for (let index = 0; index < this.#all.length; index++) this.#all[index].afterTick?.();
  }

  afterFrame(seconds: number): void {
    for (let index = 0; index < this.#all.length; index++) this.#all[index].afterFrame?.(seconds);
  }

  reset(): void {
    for (const companion of this.#all) companion.reset?.();
  }

  dispose(): void {
    this.#isOver = true;
    for (const companion of this.#all.splice(0)) companion.dispose();
  }

  /** Starts the others, and resolves when the game can run. */
  async gather(): Promise<void> {
    const { venue } = this;
    const needed = JSON.parse(venue.engine.modules()) as string[];
    const [audio, ui] = await Promise.all([
      needed.includes("audio") && import("./audio/index.js"),
      needed.includes("ui") && import("./ui/index.js"),
      this.saves.ready,
    ]);
    if (this.#isOver) return;
    if (audio) this.#sound = this.#add(audio.startSound(venue));
    if (ui) this.#screens = this.#add(ui.startScreens(venue, () => this.#sound));
  }

  #add<Kind extends Companion>(companion: Kind): Kind {
    this.#all.push(companion);
    return companion;
  }
}
