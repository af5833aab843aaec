// What the Inspector's gestures come to. Each is one edit of the stage, for all that is selected.

import { type Edit, type Fields, type Json, notify, type Schema, stage } from "../../api/index.js";
import { applyUpdate, isSame, spelled, type Update, words } from "../../forms/index.js";
import { column, having, isEditing, titleOf } from "./subject.js";

/** Changes the fields of one component of some entities. */
export class FieldEditor {
  /** The values from before a drag, to which each of its previews is applied. */
  #before?: [string, Json][];

  constructor(
    private readonly ids: readonly string[],
    private readonly schema: Schema,
  ) {}

  preview(field: string, update: Update | undefined): void {
    if (update === undefined) this.giveUp();
    else stage.preview(this.#edits(field, update));
  }

  commit(field: string, update: Update): void {
    const edits = this.#edits(field, update);
    if (edits.length === 0) this.giveUp();
    else void stage.edit(`Set ${words(field).toLowerCase()} of ${titleOf(this.ids)}`, edits);
    this.#before = undefined;
  }

  /** Ends a drag, if there is one, with no change. */
  giveUp(): void {
    if (this.#before) stage.preview([]);
    this.#before = undefined;
  }

  #edits(field: string, update: Update): Edit[] {
    const component = this.schema.name;
    const kind = this.schema.fields.find(({ name }) => name === field);
    this.#before ??= column(this.ids, component, field);
    return this.#before.flatMap(([entity, given]): Edit[] => {
      const old = kind ? spelled(kind, given) : given;
      const value = applyUpdate(update, old);
      // An equal value would become an override on an instance. A game may have moved on, though.
      const isNeedless = isEditing() && isSame(value, old);
      return isNeedless ? [] : [{ op: "setField", entity, component, field, value }];
    });
  }
}

function edit(verb: string, ids: readonly string[], edits: Edit[]): Promise<unknown> | undefined {
  return edits.length > 0 ? stage.edit(`${verb} ${titleOf(ids)}`, edits) : undefined;
}

export function resetFields(ids: readonly string[], component: string, fields: string[]): void {
  const edits = ids.flatMap((entity) =>
    fields.map((field): Edit => ({ op: "resetField", entity, component, field })),
  );
  const what = fields.length === 1 ? words(fields[0]).toLowerCase() : component;
  void edit(`Reset ${what} of`, ids, edits);
}

export function removeComponent(ids: readonly string[], component: string): void {
  const owners = ids.length === 1 ? ids : having(ids, component);
  const edits = owners.map((entity): Edit => ({ op: "removeComponent", entity, component }));
  void edit(`Remove ${component} from`, owners, edits);
}

function fittedCollider(id: string, keepShape: boolean): Fields | undefined {
  const json = stage.game?.engine.fitCollider(id, keepShape);
  return json === undefined ? undefined : (JSON.parse(json) as Fields);
}

/** Adds it to those that lack it. */
export async function addComponent(ids: readonly string[], schema: Schema): Promise<void> {
  const component = schema.name;
  const owners = new Set(having(ids, component));
  const lacking = ids.filter((id) => !owners.has(id));
  const edits = lacking.map((entity): Edit => {
    const fitted = component === "Collider" ? fittedCollider(entity, false) : undefined;
    return { op: "addComponent", entity, component, fields: unusual(schema, fitted ?? {}) };
  });
  await edit(`Add ${component} to`, lacking, edits);
}

/** Those of `values` that differ from their defaults, since an instance would keep them all. */
function unusual(schema: Schema, values: Fields): Fields {
  const given = schema.fields.filter(
    (it) => Object.hasOwn(values, it.name) && !isSame(values[it.name], spelled(it, it.default)),
  );
  return Object.fromEntries(given.map(({ name }) => [name, values[name]]));
}

/** Sets those of the fields that `valuesFor` gives an entity which it does not have already. */
function setValues(
  ids: readonly string[],
  schema: Schema,
  valuesFor: (id: string) => Fields | undefined,
): Edit[] {
  const wanted = new Map(ids.map((id) => [id, valuesFor(id) ?? {}]));
  const component = schema.name;
  return writable(schema).flatMap((field) =>
    column(ids, component, field).flatMap(([entity, old]): Edit[] => {
      const values = wanted.get(entity) ?? {};
      if (!Object.hasOwn(values, field) || isSame(values[field], old)) return [];
      return [{ op: "setField", entity, component, field, value: values[field] }];
    }),
  );
}

export function writable(schema: Schema): string[] {
  return schema.fields.filter((field) => !field.readOnly).map(({ name }) => name);
}

export function refitColliders(ids: readonly string[], schema: Schema): void {
  const edits = setValues(ids, schema, (id) => fittedCollider(id, true));
  if (edits.length > 0) void edit("Fit the collider of", ids, edits);
  else if (ids.some((id) => fittedCollider(id, true))) notify("info", "The collider fits already.");
  else notify("info", "There is nothing to fit.", "Add a Shape, a Model or a Geometry first.");
}

/** The values that were copied last, for each component. */
export const copied = new Map<string, Fields>();

export function pasteValues(ids: readonly string[], schema: Schema): void {
  void edit(
    `Paste ${schema.name} on`,
    ids,
    setValues(ids, schema, () => copied.get(schema.name)),
  );
}
