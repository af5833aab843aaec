// Walks the rows of the tables that match a query.

import { Cursor, EXPIRED } from "./cursor.ts";
import type { Layout } from "./layouts.ts";
import type { Storage, Table } from "./storage.ts";

/** What `query(...)` gives. */
export class Matches implements Iterable<unknown[]> {
  readonly #storage: Storage;
  readonly #layouts: readonly Layout[];

  constructor(storage: Storage, layouts: readonly Layout[]) {
    this.#storage = storage;
    this.#layouts = layouts;
  }

  /** Rows that reuse their views. The compiler asks for these in a plain `for ... of`. */
  inPlace(): Rows {
    return new Rows(this.#storage, this.#layouts);
  }

  /** Rows with views of their own, so that `[...query(A)]` means what it says. */
  *[Symbol.iterator](): Iterator<unknown[]> {
    const rows = this.inPlace();
    while (!rows.next().done) yield rows.copy();
  }
}

/** An iterator that is its own result and moves one set of views along, so a step allocates nothing. */
class Rows {
  done = false;
  /** A view for each component, then the entity. */
  readonly value: unknown[] = [];
  readonly #cursors: Cursor[] = [];
  readonly #strides: number[] = [];
  readonly #storage: Storage;
  readonly #layouts: readonly Layout[];
  readonly #tables: readonly Table[];
  #table: Table | undefined;
  #nextTable = 0;
  #row = 0;
  #rows = 0;

  constructor(storage: Storage, layouts: readonly Layout[]) {
    const schemas: number[] = [];
    for (let index = 0; index < layouts.length; index++) {
      const cursor = new Cursor(EXPIRED, 0, 0);
      schemas.push(layouts[index].id);
      this.#cursors.push(cursor);
      this.#strides.push(layouts[index].stride);
      this.value.push(layouts[index].view(cursor));
    }
    this.value.push(0);
    this.#storage = storage;
    this.#layouts = layouts;
    this.#tables = storage.matching(schemas);
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(): this {
    if (this.#row === this.#rows && !this.#enterTable()) return this;
    const row = this.#row++;
    const entity = (this.#table as Table).entities[row];
    const cursors = this.#cursors;
    const count = cursors.length;
    for (let index = 0; index < count; index++) {
      const cursor = cursors[index];
      cursor.at = row * this.#strides[index];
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
  #enterTable(): boolean {
    const table = this.#tables.at(this.#nextTable++);
    for (let index = 0; index < this.#cursors.length; index++) {
      const column = table && this.#storage.column(table, this.#layouts[index].id);
      this.#cursors[index].column = column ?? EXPIRED;
    }
    this.#table = table;
    this.#row = 0;
    this.#rows = table?.entities.length ?? 0;
    this.done = !table;
    return !this.done;
  }
}
