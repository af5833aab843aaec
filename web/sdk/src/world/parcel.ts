// Calls that carry many numbers, which JSON would make slow. They go as plain words through a buffer
// in the engine's memory. The other end is crates/engine/src/bridge/parcels.rs.

export enum Verb {
  /** (prefab, parent) with the patches as its body. Gives the entity. */
  Spawn,
  /** (handle) puts the words of an array in the room after the body, and gives their number. */
  ReadArray,
  /** (the old handle) with the numbers as its body. Gives the new handle. */
  StoreArray,
  /** (a number of tables) fills the body. The tables are listed after it. */
  ReadColumn,
  WriteColumn,
}

/** The index of the body's first word. */
export const BODY = 8;

/** A field, as the engine finds it. */
export interface FieldAt {
  readonly schema: number;
  /** In words from the start of the row. */
  readonly offset: number;
  /** How many records lie between the schema and the field. */
  readonly depth: number;
}

export type Numbers = Float32Array | Int32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

/** One buffer. Any call into the engine can detach it, so ask for it again after each. */
export class Parcel {
  /** It has two to the power of this many words. */
  readonly size: number;
  readonly words: Int32Array;
  readonly floats: Float32Array;

  constructor(size: number, words: Int32Array) {
    this.size = size;
    this.words = words;
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  }

  /** The size of the smallest parcel with room for `words`. There are few, since all are kept. */
  static sizeFor(words: number): number {
    return Math.max(32 - Math.clz32(BODY + words - 1), 12);
  }

  /** Writes the header. `length` is that of the body. */
  address(verb: Verb, length: number, first: number, second = 0, at?: FieldAt): this {
    const { words } = this;
    words[0] = verb;
    words[1] = length;
    words[2] = first;
    words[3] = second;
    if (at) {
      words[4] = at.schema;
      words[5] = at.offset;
      words[6] = at.depth;
    }
    return this;
  }

  /** Fills the body from `numbers`. */
  pack(numbers: Numbers): this {
    (numbers instanceof Float32Array ? this.floats : this.words).set(numbers, BODY);
    return this;
  }

  /** Fills `numbers` from the body. */
  unpack<T extends Numbers>(numbers: T): T {
    const body = numbers instanceof Float32Array ? this.floats : this.words;
    numbers.set(body.subarray(BODY, BODY + numbers.length));
    return numbers;
  }
}
