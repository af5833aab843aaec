// Keeps the engine's saves in the browser. What a slot holds, and which copy is sound, is decided in
// crates/save; this only carries text to and fro.

import type { Companion, Venue } from "../companions.js";
import { type Change, Store } from "./store.js";

/** Some browsers never answer where storage is forbidden, and the game must start all the same. */
const PATIENCE_MS = 5000;

export class Saves implements Companion {
  /** Resolves when the game knows what storage holds. */
  readonly ready: Promise<unknown>;
  readonly #engine: Venue["engine"];
  readonly #store: Store;
  /** Tells the game's other tabs of each change. */
  readonly #tabs: BroadcastChannel | undefined;
  /** All that the game has saved or found, by slot, whether or not storage took it. */
  readonly #slots = new Map<string, Change>();
  /** What is not yet being stored. A later change of a slot replaces an earlier one. */
  readonly #waiting = new Map<string, Change>();
  #storing: Promise<void> | undefined;
  #isOver = false;

  constructor({ engine, storageKey }: Venue) {
    this.#engine = engine;
    this.#store = new Store(storageKey);
    this.#tabs = origin === "null" ? undefined : new BroadcastChannel(`trefoil ${storageKey}`);
    this.#tabs?.addEventListener("message", ({ data }) => this.#learn([data]));
    this.reset();
    // Storage that cannot be read at all is reported when the game saves.
    const read = this.#store
      .read()
      .catch(() => this.#store.read())
      .catch(() => []);
    const learnt = read.then((all) => this.#learn(all.filter((it) => !this.#slots.has(it.slot))));
    this.ready = Promise.race([learnt, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }

  /** Resolves when storage has answered for every save so far. */
  async settled(): Promise<void> {
    await this.#storing;
  }

  afterTick(): void {
    const changes = this.#engine.serveSaves(Date.now());
    if (changes === undefined) return;
    for (const change of JSON.parse(changes) as Change[]) {
      this.#slots.set(change.slot, change);
      this.#waiting.set(change.slot, change);
    }
    this.#storing ??= this.#storeAll();
  }

  reset(): void {
    this.#engine.attachSaves(JSON.stringify([...this.#slots.values()]));
  }

  dispose(): void {
    this.#isOver = true;
    void this.settled().then(() => {
      this.#tabs?.close();
      this.#store.close();
    });
  }

  #learn(changes: Change[]): void {
    for (const change of changes) this.#slots.set(change.slot, change);
    if (!this.#isOver) this.reset();
  }

  async #storeAll(): Promise<void> {
    for (const [slot, change] of this.#waiting) {
      this.#waiting.delete(slot);
      const fault = await this.#store.write(change).then(
        () => this.#tabs?.postMessage(change),
        (thrown: Error | null) => (thrown?.name === "QuotaExceededError" ? "full" : "blocked"),
      );
      if (!this.#isOver) this.#engine.settleSave(slot, change.copies !== null, fault ?? undefined);
    }
    this.#storing = undefined;
  }
}
