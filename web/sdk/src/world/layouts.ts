// Finds the layout behind the `{ kind, name }` by which a script names a schema.

import { badValue } from "../runtime/fault.ts";
import type { Slot } from "./accessors.ts";
import type { Cursor } from "./cursor.ts";
import { type Registry, type Schema, wordsOf } from "./schema.ts";
import { type ViewClass, type ViewTools, viewClass } from "./view.ts";

/** How many views `world.get` keeps of each schema. A power of two. */
export const RECENT_VIEWS = 64;

/** A view that stays on its entity for as long as the storage is in `epoch`. */
interface RecentView {
  readonly entity: number;
  readonly epoch: number;
  readonly view: object;
}

export class Layout {
  readonly id: number;
  readonly schema: Schema;
  /** Words in a row. */
  readonly stride: number;
  /** Its fields by name. */
  readonly slots: Record<string, Slot | undefined> = Object.create(null);
  /**
   * By the low bits of the entity. A hit and a miss leave the same entity here, so a script cannot
   * tell what earlier runs left.
   */
  readonly recent = new Array<RecentView | undefined>(RECENT_VIEWS).fill(undefined);
  readonly #tools: ViewTools;
  #View: ViewClass | undefined;

  constructor(id: number, schema: Schema, tools: ViewTools) {
    this.id = id;
    this.schema = schema;
    let offset = 0;
    for (const field of schema.fields) {
      const place = `${schema.name}.${field.name}`;
      this.slots[field.name] = { schema: id, field, offset, depth: 0, place };
      offset += wordsOf(field);
    }
    this.stride = offset;
    this.#tools = tools;
  }

  /** A view of whichever row `cursor` is on. */
  view(cursor: Cursor): object {
    this.#View ??= viewClass(this.id, this.schema, this.#tools);
    return new this.#View(cursor);
  }
}

export class Layouts {
  /** An object, since QuickJS finds a property without hashing the name again. */
  readonly #byName: Record<string, Layout | undefined> = Object.create(null);

  readonly evaluate: ViewTools["evaluate"];

  constructor(registry: Registry, tools: ViewTools) {
    this.evaluate = tools.evaluate;
    for (const [id, schema] of registry.schemas.entries()) {
      this.#byName[schema.name] = new Layout(id, schema, tools);
    }
  }

  named(name: string): Layout | undefined {
    return this.#byName[name];
  }

  schema(name: string | undefined): Schema | undefined {
    return this.#byName[name ?? ""]?.schema;
  }

  /** The layout of `declared`, which was given to the function `caller` as a `role`. */
  of(declared: unknown, role: "component" | "resource" | "event", caller: string): Layout {
    const layout = this.#byName[(declared as { name?: string } | undefined)?.name ?? ""];
    if (layout?.schema.role === role) return layout;
    const expected = `${role === "event" ? "an" : "a"} ${role}, defined in a script or imported from "trefoil"`;
    throw badValue(`The ${role} of \`${caller}\``, declared, expected);
  }
}
