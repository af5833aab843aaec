// Walks the rows of some tables.

import { outOfLine } from "../runtime/outline.ts";
import { Cursor } from "./cursor.ts";
import type { Layout } from "./layouts.ts";
import { EXPIRED, type Storage, Table } from "./storage.ts";

/** An iterator that is its own result and moves one set of views, so a step allocates nothing. */
export abstract class Rows {
  done = false;
  /** The row: `$0`, `$1` and so on are a view for each component, and then the entity. */
  readonly value = this;
  readonly views: object[] = [];
  readonly cursors: Cursor[] = [];
  table = new Table(-1);
  row = 0;
  rows = 0;
  readonly #storage: Storage;
  readonly #layouts: readonly Layout[];
  #tables: readonly Table[] = [];
  #nextTable = 0;

  constructor(storage: Storage, layouts: readonly Layout[]) {
    for (const layout of layouts) {
      const cursor = new Cursor(EXPIRED, 0, 0);
      this.cursors.push(cursor);
      this.views.push(layout.view(cursor));
    }
    this.#storage = storage;
    this.#layouts = layouts;
  }

  /** Goes to just before the first row of `tables`. */
  start(tables: readonly Table[]): this {
    this.#tables = tables;
    this.#nextTable = 0;
    this.row = 0;
    this.rows = 0;
    return this;
  }

  [Symbol.iterator](): this {
    return this;
  }

  abstract next(): this;

  /**
   * Every row with views of its own. They stay on it, or if they `expire`, refuse to be used once
   * the loop has gone on.
   */
  *apart(expire: boolean): Generator<unknown[]> {
    while (!this.next().done) {
      const cursors = this.cursors.map((cursor) => cursor.copy());
      const views = cursors.map((cursor, index) => this.#layouts[index].view(cursor));
      yield [...views, this.table.entities[this.row - 1]];
      if (expire) for (const cursor of cursors) cursor.column = EXPIRED;
    }
  }

  /** Moves to the next table, which is never empty, or ends the walk. */
  readonly enterTable = outOfLine((): boolean => {
    const cursors = this.cursors;
    const count = cursors.length;
    if (this.#nextTable >= this.#tables.length) {
      for (let index = 0; index < count; index++) cursors[index].column = EXPIRED;
      this.done = true;
      return false;
    }
    const table = this.#tables[this.#nextTable++];
    for (let index = 0; index < count; index++) {
      const { id } = this.#layouts[index];
      cursors[index].column = table.columns[id] ?? this.#storage.column(table, id) ?? EXPIRED;
    }
    this.table = table;
    this.row = 0;
    this.rows = table.entities.length;
    this.done = false;
    return true;
  });
}

/** Rows that are lists, in the form that a compiled loop reads. */
export function* numbered(rows: Iterable<Iterable<unknown>>): Generator<object> {
  for (const row of rows) {
    yield Object.fromEntries(Array.from(row, (item, index) => [`$${index}`, item]));
  }
}

export type RowsClass = new (storage: Storage, layouts: readonly Layout[]) => Rows;

/**
 * The walker of one query. With text of its own, a step has no loop, its strides are constants,
 * and the loop reads fields whose classes V8 knows.
 */
export function rowsClass(
  layouts: readonly Layout[],
  evaluate: (code: string) => unknown,
): RowsClass {
  const each = (line: (index: number, stride: number) => string) =>
    layouts.map(({ stride }, index) => line(index, stride)).join("\n");
  const source = `(Rows) => class extends Rows {
    ${each((index) => `c${index} = this.cursors[${index}];`)}
    ${each((index) => `$${index} = this.views[${index}];`)}
    $${layouts.length} = 0;
    next() {
      if (this.row === this.rows && !this.enterTable()) return this;
      var row = this.row++, entity = this.table.entities[row], c;
      ${each((index, stride) => `c = this.c${index}; c.at = row * ${stride}; c.entity = entity;`)}
      this.$${layouts.length} = entity;
      return this;
    }
  }`;
  return (evaluate(source) as (base: typeof Rows) => RowsClass)(Rows);
}
