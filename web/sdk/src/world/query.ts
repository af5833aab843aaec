// What `query(...)` gives: the entities that have some components and lack others.

import { badValue } from "../runtime/fault.ts";
import { guardMembers } from "../runtime/guard.ts";
import { Columns } from "./columns.ts";
import type { Layout, Layouts } from "./layouts.ts";
import type { Link } from "./link.ts";
import type { Numbers } from "./parcel.ts";
import { numbered, type Rows, type RowsClass, rowsClass } from "./rows.ts";
import { axesOf, type Kind } from "./schema.ts";
import type { Storage, Table } from "./storage.ts";

interface Tools {
  readonly link: Link;
  readonly layouts: Layouts;
}

/** There is one for each list of components that has been asked for. */
export class Matches implements Iterable<unknown[]> {
  readonly #tools: Tools;
  readonly #storage: Storage;
  readonly #layouts: readonly Layout[];
  readonly #without: readonly number[];
  /** By schema: the queries with it too, and without it. */
  readonly #narrower: (Matches | undefined)[] = [];
  readonly #sparing: (Matches | undefined)[] = [];
  readonly #columns: Columns;
  readonly #keepsViews = new Map<string, boolean>();
  #Rows: RowsClass | undefined;
  #spare: Rows | undefined;
  #spareUsedInRun = -1;
  #found: readonly Table[] = [];
  /** The epoch in which the tables were found. */
  #epoch: number | undefined;

  constructor(tools: Tools, layouts: readonly Layout[] = [], without: readonly number[] = []) {
    this.#tools = tools;
    this.#storage = tools.link.storage;
    this.#layouts = layouts;
    this.#without = without;
    this.#columns = new Columns(tools.link);
    Object.freeze(this);
  }

  /** The query for one more component. */
  static and(matches: Matches, layout: Layout): Matches {
    matches.#narrower[layout.id] ??= new Matches(matches.#tools, [...matches.#layouts, layout]);
    return matches.#narrower[layout.id] as Matches;
  }

  /**
   * The rows for a plain `for ... of`, which reuse one set of views. `kept` lists what the compiler
   * saw the loop keep. If a view is among that, each row has its own, so that a late use is caught.
   */
  static loop(matches: Matches, kept: string | undefined): Iterable<unknown> {
    const rows = matches.#rows();
    return kept && matches.#keepsView(kept) ? numbered(rows.apart(true)) : rows;
  }

  without(...components: unknown[]): Matches {
    let matches: Matches = this;
    for (const component of components) {
      const { id } = this.#tools.layouts.of(component, "component", "without");
      matches.#sparing[id] ??= new Matches(this.#tools, this.#layouts, [...matches.#without, id]);
      matches = matches.#sparing[id];
    }
    return matches;
  }

  get count(): number {
    return this.#tables().reduce((count, table) => count + table.entities.length, 0);
  }

  first(): unknown[] | undefined {
    return this.#rows().apart(false).next().value;
  }

  ids(): number[] {
    this.#tools.link.pay(this.count);
    return this.#tables().flatMap((table) => Array.from(table.entities));
  }

  read(component: unknown, field: string): Numbers {
    return this.#columns.read(this.#tables(), this.#member(component, "read"), field);
  }

  write(component: unknown, field: string, numbers: unknown): void {
    this.#columns.write(this.#tables(), this.#member(component, "write"), field, numbers);
  }

  /** Rows with views of their own, so that `[...query(A)]` means what it says. */
  [Symbol.iterator](): Iterator<unknown[]> {
    return this.#rows().apart(false);
  }

  #tables(): readonly Table[] {
    if (this.#epoch !== this.#storage.epoch) {
      const schemas = this.#layouts.map(({ id }) => id);
      this.#found = this.#storage.matching(schemas, this.#without);
      this.#epoch = this.#storage.epoch;
    }
    return this.#found;
  }

  #rows(): Rows {
    // No script keeps a view from one run to the next, so it cannot see one reuse in each run.
    const storage = this.#storage;
    const isUsed = this.#spareUsedInRun === storage.runs;
    this.#spareUsedInRun = storage.runs;
    this.#Rows ??= rowsClass(this.#layouts, this.#tools.layouts.evaluate);
    this.#spare ??= new this.#Rows(storage, this.#layouts);
    return (isUsed ? new this.#Rows(storage, this.#layouts) : this.#spare).start(this.#tables());
  }

  #member(component: unknown, caller: string): Layout {
    const layout = this.#tools.layouts.of(component, "component", caller);
    if (this.#layouts.includes(layout)) return layout;
    const names = this.#layouts.map(({ schema }) => schema.name).join(", ");
    throw badValue(`The component of \`${caller}\``, layout.schema.name, `one of: ${names}`);
  }

  /** `kept` is paths such as "0 1.position": a place in the row, and the members read from it. */
  #keepsView(kept: string): boolean {
    const isView = (path: string) => {
      const [index, ...names] = path.split(".");
      const row = this.#layouts[Number(index)];
      let kind: Kind | undefined = row && { kind: "record", fields: row.schema.fields };
      for (const name of names) kind = kind?.fields?.find((field) => field.name === name);
      return kind !== undefined && (kind.kind === "record" || kind.kind === "map" || axesOf(kind));
    };
    if (!this.#keepsViews.has(kept)) this.#keepsViews.set(kept, kept.split(" ").some(isView));
    return this.#keepsViews.get(kept) === true;
  }
}

guardMembers(
  Matches.prototype,
  "A query",
  "Write `for (const [a, b, id] of query(A, B))`, make an array with `[...query(A, B)]`, or use one of: without, count, first, ids, read, write.",
);
