// Buffers in the engine's memory, read where they lie: `Directory` in crates/wasm/src/directory.rs.
// A view is made again only when its buffer or the memory has moved, so a steady frame makes none.

/** One buffer, as it was when its directory was last read. */
export class Shared {
  /** In bytes. The views may be longer. */
  size = 0;
  readonly #memory: WebAssembly.Memory;
  #address = 0;
  #capacity = 0;
  #floats: Float32Array | undefined;
  #words: Uint32Array | undefined;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  /** In words. */
  get length(): number {
    return this.size >>> 2;
  }

  /** Ask again after any call into the engine: a growth of the memory empties all views. */
  get floats(): Float32Array {
    if (!this.#floats?.length) {
      this.#floats = new Float32Array(this.#memory.buffer, this.#address, this.#capacity >>> 2);
    }
    return this.#floats;
  }

  get words(): Uint32Array {
    if (!this.#words?.length) {
      this.#words = new Uint32Array(this.#memory.buffer, this.#address, this.#capacity >>> 2);
    }
    return this.#words;
  }

  place(address: number, size: number, capacity: number): void {
    this.size = size;
    if (address === this.#address && capacity === this.#capacity) return;
    this.#address = address;
    this.#capacity = capacity;
    this.#floats = this.#words = undefined;
  }
}

export class Directory {
  /** How many buffers it had when it was last read. */
  count = 0;
  readonly #memory: WebAssembly.Memory;
  readonly #buffers: Shared[] = [];
  #heap = new Uint32Array(0);

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  /** Always the same object for an index. */
  at(index: number): Shared {
    while (this.#buffers.length <= index) this.#buffers.push(new Shared(this.#memory));
    return this.#buffers[index];
  }

  /** Takes the list that the engine has just written at `address`. */
  read(address: number): void {
    if (this.#heap.length === 0) this.#heap = new Uint32Array(this.#memory.buffer);
    const heap = this.#heap;
    let at = address >>> 2;
    this.count = heap[at++];
    for (let index = 0; index < this.count; index++, at += 3) {
      this.at(index).place(heap[at], heap[at + 1], heap[at + 2]);
    }
    for (let index = this.count; index < this.#buffers.length; index++) this.at(index).size = 0;
  }
}
