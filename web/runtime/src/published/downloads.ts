// Fetches a published game's files behind the cover, counting their bytes. A download that fails
// is told to the player and waits for their word, so a promise from here never rejects.

import { type Cover, RELOAD } from "./cover.js";
import type { Manifest, Supply } from "./site.js";

/** Files in flight at once: enough to hide latency, few enough that a browser queues them. */
const LANES = 16;

/** The host has no such file, as it may not once a newer version has been published. */
class Missing extends Error {}

export class Downloads implements Supply {
  readonly #cover: Cover;
  readonly #sizes: Map<string, number>;
  readonly #files = new Map<string, Promise<Blob>>();
  readonly #addresses = new Map<string, string>();
  /** Those that wait for a lane. */
  readonly #queue: (() => void)[] = [];
  #freeLanes = LANES;
  #doneBytes = 0;
  #totalBytes = 0;
  /** Settles when the player, or the network's return, asks for another try. */
  #retry: Promise<void> | undefined;

  constructor({ files }: Manifest, cover: Cover) {
    this.#cover = cover;
    this.#sizes = new Map(files.map(({ path, bytes }) => [path, bytes]));
  }

  /** Has the browser fetch and compile a module, and counts it. Importing it tells of a failure. */
  preload(path: string): void {
    const bytes = this.#sizes.get(path) ?? 0;
    const onload = () => this.#count(bytes);
    this.#totalBytes += bytes;
    const link = document.createElement("link");
    if (link.relList.supports("modulepreload")) {
      document.head.append(Object.assign(link, { rel: "modulepreload", href: path, onload }));
    } else onload();
  }

  /** A file, which is fetched only once. */
  get(path: string): Promise<Blob> {
    const file = this.#files.get(path) ?? this.#download(path);
    this.#files.set(path, file);
    return file;
  }

  async text(path: string, needs: readonly string[] = []): Promise<string> {
    const [file] = await Promise.all([path, ...needs].map((it) => this.get(it)));
    return file.text();
  }

  nearer(path: string): string | undefined {
    return this.#addresses.get(path);
  }

  /** Counts from nothing again, for the next level. */
  reset(): void {
    [this.#doneBytes, this.#totalBytes] = [0, 0];
  }

  async #download(path: string): Promise<Blob> {
    this.#totalBytes += this.#sizes.get(path) ?? 0;
    this.#count(0);
    if (this.#freeLanes-- <= 0) await new Promise<void>((go) => this.#queue.push(go));
    let file: Blob | undefined;
    // What was wrong the first time may be in the browser's cache by now.
    for (let cache: RequestCache = "default"; !file; cache = "reload") {
      file = await this.#attempt(path, cache).catch((thrown) => this.#ask(thrown));
    }
    this.#freeLanes++;
    this.#queue.shift()?.();
    // A host that forbids caching would otherwise be asked for it again.
    this.#addresses.set(path, URL.createObjectURL(file));
    return file;
  }

  async #attempt(path: string, cache: RequestCache): Promise<Blob> {
    const response = await fetch(path, { cache });
    if (response.status === 404 || response.status === 403) throw new Missing();
    if (!response.ok || !response.body) throw new Error();
    const [reader, parts] = [response.body.getReader(), [] as BlobPart[]];
    let bytes = 0;
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        parts.push(part.value);
        bytes += part.value.length;
        this.#count(part.value.length);
      }
      // Some hosts answer with their front page for whatever they lack.
      const isPage = response.headers.get("content-type")?.startsWith("text/html");
      if (bytes !== this.#sizes.get(path)) throw isPage ? new Missing() : new Error();
    } catch (thrown) {
      this.#count(-bytes);
      throw thrown;
    }
    return new Blob(parts);
  }

  async #ask(thrown: unknown): Promise<undefined> {
    this.#retry ??= new Promise((resolve) => {
      const retry = () => {
        window.removeEventListener("online", retry);
        this.#retry = undefined;
        this.#cover.resume();
        resolve();
      };
      window.addEventListener("online", retry);
      if (thrown instanceof Missing) {
        const detail = "The game may have been updated. Reload to get the new version.";
        this.#cover.fail("A part of the game is missing", detail, RELOAD, ["Try again", retry]);
      } else {
        this.#cover.fail("The download stopped", "Check your connection.", ["Try again", retry]);
      }
    });
    await this.#retry;
  }

  #count(bytes: number): void {
    this.#doneBytes += bytes;
    this.#cover.progress(this.#doneBytes, this.#totalBytes);
  }
}
