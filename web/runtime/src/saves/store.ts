// One game's slots in IndexedDB. A slot is one record, written in one transaction, so a crash leaves
// all of the old or all of the new.

/** `Change` in crates/save. */
export interface Change {
  slot: string;
  copies: { current: string; previous: string } | null;
}

const SLOTS = "slots";

export class Store {
  #opened: Promise<IDBDatabase> | undefined;

  constructor(private readonly storageKey: string) {}

  async read(): Promise<Change[]> {
    const records = await this.#transact("readonly", (slots) => slots.getAll());
    // Whatever is not text reaches the engine as a damaged save.
    const text = (value: unknown) => (typeof value === "string" ? wellFormed(value) : "");
    return records.map(({ slot, current, previous }: Record<string, unknown>) => ({
      slot: text(slot),
      copies: { current: text(current), previous: text(previous) },
    }));
  }

  async write({ slot, copies }: Change): Promise<void> {
    await this.#transact<unknown>("readwrite", (slots) => {
      if (!copies) return slots.delete(slot);
      const old = slots.get(slot);
      // A game that never got to read the slot knows of no save before this one.
      old.onsuccess = () =>
        slots.put({ slot, ...copies, previous: copies.previous || old.result?.current });
      return old;
    });
  }

  close(): void {
    this.#opened?.then((database) => database.close()).catch(() => {});
    this.#opened = undefined;
  }

  async #transact<Result>(
    mode: IDBTransactionMode,
    work: (slots: IDBObjectStore) => { readonly result: Result },
  ): Promise<Result> {
    try {
      this.#opened ??= this.#open();
      const transaction = (await this.#opened).transaction(SLOTS, mode, { durability: "strict" });
      const request = work(transaction.objectStore(SLOTS));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (thrown) {
      // The player may allow storage, or make room, before the next save.
      this.close();
      throw thrown;
    }
  }

  #open(): Promise<IDBDatabase> {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(`trefoil ${this.storageKey}`);
      request.onupgradeneeded = () => request.result.createObjectStore(SLOTS, { keyPath: "slot" });
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        // Either means that the site's data is being cleared.
        database.onversionchange = database.onclose = () => this.close();
        resolve(database);
      };
    });
  }
}

function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
