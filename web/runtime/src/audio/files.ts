// Fetches and decodes sound files. No frame waits for one: short ones are fetched from the first
// frame on and kept, and a long one is fetched when it is played and let go when it no longer is.

import type { Venue } from "../companions.js";
import { messageOf } from "../problem.js";

type Listed = [path: string, hash: string, seconds: number];

/** Longer files are not fetched until they are played. */
const EAGER_SECONDS = 10;
/** They are let go when the game has run for this long without them. */
const IDLE_SECONDS = 30;

export class Files {
  #listed: Listed[] = [];
  /** By hash. A fetch that has failed is forgotten, so the next use tries again. */
  readonly #bytes = new Map<string, Promise<ArrayBuffer | undefined>>();
  readonly #decoding = new Map<string, Promise<AudioBuffer | undefined>>();
  readonly #decoded = new Map<string, AudioBuffer>();
  /** For how long each long file has not been played. */
  readonly #idle = new Map<string, number>();
  readonly #reported = new Set<string>();
  #context: BaseAudioContext | undefined;

  constructor(
    private readonly venue: Pick<Venue, "fileUrl" | "onProblem">,
    private readonly signal: AbortSignal,
  ) {}

  /** Takes the game's files, as JSON. */
  list(json: string): void {
    this.#listed = JSON.parse(json) as Listed[];
    this.#prepare();
  }

  decodeWith(context: BaseAudioContext): void {
    this.#context = context;
    this.#prepare();
  }

  /** The file that a command means by `index`. */
  at(index: number): Listed {
    return this.#listed[index];
  }

  /** The samples of a file, or the promise of them. That has none if the file has been reported. */
  get(file: Listed, context: BaseAudioContext): AudioBuffer | Promise<AudioBuffer | undefined> {
    const [, hash, seconds] = file;
    if (seconds > EAGER_SECONDS) this.#idle.set(hash, 0);
    return this.#decoded.get(hash) ?? this.#decode(file, context);
  }

  /** Lets `seconds` of the game pass for the long files. */
  age(seconds: number, isPlaying: (hash: string) => boolean): void {
    if (this.#idle.size === 0) return;
    for (const [hash, idle] of this.#idle) {
      if (!this.#decoded.has(hash)) continue;
      if (idle > IDLE_SECONDS) this.#forget(hash);
      else this.#idle.set(hash, isPlaying(hash) ? 0 : idle + seconds);
    }
  }

  async settled(): Promise<void> {
    await Promise.all([...this.#bytes.values(), ...this.#decoding.values()]);
  }

  #forget(hash: string): void {
    for (const kept of [this.#bytes, this.#decoding, this.#decoded, this.#idle]) kept.delete(hash);
  }

  #prepare(): void {
    for (const file of this.#listed.filter(([, , seconds]) => seconds <= EAGER_SECONDS)) {
      void (this.#context ? this.#decode(file, this.#context) : this.#fetch(file));
    }
  }

  #fetch([path, hash]: Listed): Promise<ArrayBuffer | undefined> {
    const download = async () => {
      const response = await fetch(this.venue.fileUrl(hash), { signal: this.signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response.arrayBuffer();
    };
    const remedy = "Check the connection. The file is asked for again when it is played.";
    const bytes =
      this.#bytes.get(hash) ??
      download().catch((thrown) => {
        this.#forget(hash);
        return this.#report("T1110", path, "be fetched", thrown, remedy);
      });
    this.#bytes.set(hash, bytes);
    return bytes;
  }

  #decode(file: Listed, context: BaseAudioContext): Promise<AudioBuffer | undefined> {
    const [path, hash] = file;
    const decode = async () => {
      const bytes = await this.#fetch(file);
      const buffer = bytes && (await context.decodeAudioData(bytes));
      if (buffer) this.#decoded.set(hash, buffer);
      return buffer;
    };
    const remedy = "Save it as MP3 or WAV, which every browser plays.";
    const buffer =
      this.#decoding.get(hash) ??
      decode().catch((it) => this.#report("T1111", path, "be decoded by this browser", it, remedy));
    this.#decoding.set(hash, buffer);
    return buffer;
  }

  #report(code: string, file: string, deed: string, thrown: unknown, remedy: string): undefined {
    if (this.signal.aborted || this.#reported.has(code + file)) return;
    this.#reported.add(code + file);
    const cause = `${file} cannot ${deed} (${messageOf(thrown)}), and is silent.`;
    this.venue.onProblem({ code, severity: "warning", file, cause, remedy });
  }
}
