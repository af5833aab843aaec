// Typed arrays over the engine's own columns. They never leave the SDK.
//
// Rows do not move while a system runs, so an array can only go stale in two ways: the layout
// changed between systems (everything here expires), or WebAssembly's memory grew under a
// running system (the arrays are replaced inside the objects that views point at).

import { type Port, Region } from "../host/port.ts";
import { Fault } from "../runtime/fault.ts";
import { request } from "./link.ts";
import { Parcel } from "./parcel.ts";

const NO_WORDS: Int32Array = new Int32Array(0);

/** The rows of one schema in one table. */
export class Column {
  words = NO_WORDS;
  floats: Float32Array = new Float32Array(0);
  dirty = NO_WORDS;
}

function refuse(): never {
  throw new Fault(
    "T0315",
    "A row of a query is used after its turn of the loop, or a view after its system.",
    "Keep the entity's id, the last item of a query's row, and call `world.get(id, Component)`; or `clone()` the vector that you need.",
  );
}

const trap = new Proxy({}, { get: refuse, set: refuse });

/** Where a query leaves its cursors, so that a kept view fails and a live one needs no check. */
export const EXPIRED: Column = Object.assign(new Column(), { words: trap, floats: trap });

/** The entities that have the same set of components. */
export class Table {
  readonly id: number;
  entities = NO_WORDS;
  /** By schema, as far as they were asked for; null where the table lacks the schema. */
  readonly columns: (Column | null | undefined)[] = [];

  constructor(id: number) {
    this.id = id;
  }
}

export class Storage {
  /** How many systems have begun. */
  runs = 0;
  /** Changes whenever rows may have moved. */
  epoch = -1;
  readonly #port: Port;
  readonly #tables = new Map<number, Table>();
  /** By size. */
  #parcels: (Parcel | undefined)[] = [];

  constructor(port: Port) {
    this.#port = port;
  }

  /** Gets ready for a system. */
  begin(epoch: number): void {
    this.runs += 1;
    if (epoch !== this.epoch) {
      this.epoch = epoch;
      this.expire();
    }
    if (this.#port.detached?.()) this.renew();
  }

  /** Lets go of every array, so that a view which a script has hidden cannot reach freed memory. */
  expire(): void {
    for (const table of this.#tables.values()) {
      for (const column of table.columns) {
        if (!column) continue;
        column.words = EXPIRED.words;
        column.floats = EXPIRED.floats;
        // No trap is needed here: a write fails before it marks its row.
        column.dirty = NO_WORDS;
      }
      table.columns.length = 0;
      table.entities = NO_WORDS;
    }
    this.#tables.clear();
    this.#parcels = [];
  }

  /** Replaces every array, after they were detached. */
  renew(): void {
    this.#parcels = [];
    for (const table of this.#tables.values()) {
      this.#attachTable(table);
      for (const [schema, column] of table.columns.entries()) {
        if (column) this.#attachColumn(column, table, schema);
      }
    }
  }

  /** The tables that have rows and all of `schemas` and none of `without`, in the engine's order. */
  matching(schemas: readonly number[], without: readonly number[]): readonly Table[] {
    // Free of charge: whether a query has to ask differs between a restored game and an unbroken one.
    const ids = request(this.#port, { op: "tables", schemas, without }) as number[];
    if (this.#port.detached?.()) this.renew();
    return ids.map((id) => this.table(id));
  }

  /** A parcel with room for `words`. */
  parcel(words: number): Parcel {
    const size = Parcel.sizeFor(words);
    const known = this.#parcels[size];
    if (known) return known;
    const parcel = new Parcel(size, this.#port.region(Region.Parcel, size, 0) ?? NO_WORDS);
    // The engine makes the buffer when it is first asked for.
    if (this.#port.detached?.()) this.renew();
    this.#parcels[size] = parcel;
    return parcel;
  }

  table(id: number): Table {
    let table = this.#tables.get(id);
    if (!table) {
      table = new Table(id);
      this.#attachTable(table);
      this.#tables.set(id, table);
    }
    return table;
  }

  column(table: Table, schema: number): Column | null {
    let column = table.columns[schema];
    if (column === undefined) {
      if (this.#tables.get(table.id) !== table) refuse();
      column = this.#attachColumn(new Column(), table, schema);
      table.columns[schema] = column;
    }
    return column;
  }

  #attachTable(table: Table): void {
    table.entities = this.#port.region(Region.Entities, table.id, 0) ?? NO_WORDS;
  }

  #attachColumn(column: Column, table: Table, schema: number): Column | null {
    const words = this.#port.region(Region.Column, table.id, schema);
    if (!words) return null;
    column.words = words;
    column.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    column.dirty = this.#port.region(Region.Dirty, 0, schema) ?? NO_WORDS;
    return column;
  }
}
