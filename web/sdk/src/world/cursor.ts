// The place of one row, shared by a view and the views of its vectors.

import { Fault } from "../runtime/fault.ts";
import { Column } from "./storage.ts";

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
}

function refuse(): never {
  throw new Fault(
    "T0315",
    "A view from `query` is used after its loop has ended.",
    "Keep the entity's id, the last item of the row, and call `world.get(id, Component)`.",
  );
}

const trap = new Proxy({}, { get: refuse, set: refuse });

/** Where a query leaves its cursors, so that a kept view fails and a live one needs no check. */
export const EXPIRED: Column = Object.assign(new Column(), { words: trap, floats: trap });
