// Fetches and decodes sound files, each once. No frame waits for one: short ones are fetched from
// the first frame on, and a long one when it is first played.

import type { Venue } from "../companions.js";
import { messageOf } from "../problem.js";

type Listed = [path: string, hash: string, seconds: number];

/** Longer files are not fetched until they are played. */
const EAGER_SECONDS = 10;

export class Files {
  #listed: Listed[] = [];
  /** By hash. One that has failed is `undefined`. */
  readonly #bytes = new Map<string, Promise<ArrayBuffer | undefined>>();
  readonly #decoding = new Map<string, Promise<AudioBuffer | undefined>>();
  readonly #decoded = new Map<string, AudioBuffer>();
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

  /** The samples of a file, or the promise of them. That has none if the file has been reported. */
  get(index: number, context: BaseAudioContext): AudioBuffer | Promise<AudioBuffer | undefined> {
    const file = this.#listed[index];
    return this.#decoded.get(file[1]) ?? this.#decode(file, context);
  }

  async settled(): Promise<void> {
    await Promise.all([...this.#bytes.values(), ...this.#decoding.values()]);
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
    const remedy = "Check the connection, and reload the page.";
    const bytes =
      this.#bytes.get(hash) ??
      download().catch((thrown) => this.#report("T1110", path, "be fetched", thrown, remedy));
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
    if (this.signal.aborted) return;
    const cause = `${file} cannot ${deed} (${messageOf(thrown)}), and is silent.`;
    this.venue.onProblem({ code, severity: "warning", file, cause, remedy });
  }
}
