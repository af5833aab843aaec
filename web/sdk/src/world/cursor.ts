// The place of one row, shared by a view and the views of its vectors.

import type { Column } from "./storage.ts";

/** An entity id holds its slot in the low bits. A table has no more rows than there are slots. */
export const SLOTS = 1 << 20;

export class Cursor {
  // Only declared: a field that starts as undefined makes V8 check its type on every read.
  declare column: Column;
  /** The index of the row's first word. */
  declare at: number;
  declare entity: number;

  constructor(column: Column, at: number, entity: number) {
    this.column = column;
    this.at = at;
    this.entity = entity;
  }

  read(offset: number): number {
    return this.column.words[this.at + offset];
  }

  write(offset: number, word: number): void {
    this.column.words[this.at + offset] = word;
    this.column.dirty[(this.entity & (SLOTS - 1)) >> 5] |= 1 << this.entity;
  }

  /** A cursor that stays on this row. */
  copy(): Cursor {
    return new Cursor(this.column, this.at, this.entity);
  }
}
