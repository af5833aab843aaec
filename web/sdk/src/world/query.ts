// Walks the rows of the tables that match a query.

import { guardMembers } from "../runtime/guard.ts";
import { outOfLine } from "../runtime/outline.ts";
import { Cursor } from "./cursor.ts";
import type { Layout } from "./layouts.ts";
import { EXPIRED, type Storage, type Table } from "./storage.ts";

/** What `query(...)` gives. There is one for each list of components that has been asked for. */
export class Matches implements Iterable<unknown[]> {
  readonly #storage: Storage;
  readonly #layouts: readonly Layout[];
  readonly #schemas: readonly number[];
  /** By schema. */
  readonly #narrower: (Matches | undefined)[] = [];
  readonly #spare: Rows;
  #spareUsedInRun = -1;
  #tables: readonly Table[] = [];
  /** The epoch in which `#tables` were found. */
  #epoch: number | undefined;

  constructor(storage: Storage, layouts: readonly Layout[]) {
    this.#storage = storage;
    this.#layouts = layouts;
    this.#schemas = layouts.map(({ id }) => id);
    this.#spare = new Rows(storage, layouts);
    Object.freeze(this);
  }

  /** The query for one more component. */
  and(layout: Layout): Matches {
    this.#narrower[layout.id] ??= new Matches(this.#storage, [...this.#layouts, layout]);
    return this.#narrower[layout.id] as Matches;
  }

  /** Rows that reuse their views. The compiler asks for these in a plain `for ... of`. */
  inPlace(): Rows {
    // No script keeps a view from one run to the next, so it cannot see one reuse in each run.
    const storage = this.#storage;
    const isUsed = this.#spareUsedInRun === storage.runs;
    this.#spareUsedInRun = storage.runs;
    const rows = isUsed ? new Rows(storage, this.#layouts) : this.#spare;
    if (this.#epoch !== storage.epoch) {
      this.#tables = storage.matching(this.#schemas);
      this.#epoch = storage.epoch;
    }
    return rows.start(this.#tables);
  }

  /** Rows with views of their own, so that `[...query(A)]` means what it says. */
  *[Symbol.iterator](): Iterator<unknown[]> {
    const rows = this.inPlace();
    while (!rows.next().done) yield rows.copy();
  }
}

guardMembers(
  Matches.prototype,
  "A query",
  "Write `for (const [a, b, id] of query(A, B))`, or make an array with `[...query(A, B)]`.",
);

/** An iterator that is its own result and moves one set of views, so a step allocates nothing. */
class Rows {
  done = false;
  /** A view for each component, then the entity. */
  readonly value: unknown[] = [];
  readonly #cursors: Cursor[] = [];
  readonly #strides: number[] = [];
  readonly #storage: Storage;
  readonly #layouts: readonly Layout[];
  #tables: readonly Table[] = [];
  #table: Table | undefined;
  #nextTable = 0;
  #row = 0;
  #rows = 0;

  constructor(storage: Storage, layouts: readonly Layout[]) {
    for (const layout of layouts) {
      const cursor = new Cursor(EXPIRED, 0, 0);
      this.#cursors.push(cursor);
      this.#strides.push(layout.stride);
      this.value.push(layout.view(cursor));
    }
    this.value.push(0);
    this.#storage = storage;
    this.#layouts = layouts;
  }

  /** Goes to just before the first row of `tables`. */
  start(tables: readonly Table[]): this {
    this.#tables = tables;
    this.#nextTable = 0;
    this.#row = 0;
    this.#rows = 0;
    return this;
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(): this {
    if (this.#row === this.#rows && !this.#enterTable()) return this;
    const row = this.#row++;
    const entity = (this.#table as Table).entities[row];
    const cursors = this.#cursors;
    const strides = this.#strides;
    const count = cursors.length;
    for (let index = 0; index < count; index++) {
      const cursor = cursors[index];
      cursor.at = row * strides[index];
      cursor.entity = entity;
    }
    this.value[count] = entity;
    return this;
  }

  /** The current row, with views that stay on it. */
  copy(): unknown[] {
    const views = this.#cursors.map(({ column, at, entity }, index) =>
      this.#layouts[index].view(new Cursor(column, at, entity)),
    );
    return [...views, this.value[views.length]];
  }

  /** Moves to the next table, which is never empty, or ends the walk. */
  readonly #enterTable = outOfLine((): boolean => {
    const cursors = this.#cursors;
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
    this.#table = table;
    this.#row = 0;
    this.#rows = table.entities.length;
    this.done = false;
    return true;
  });
}
