// What the panel works on, and the changes to its Animator.

import { useMemo } from "react";
import { createStore, useStore } from "zustand";
import {
  type Edit,
  type Field,
  type Fields,
  Refused,
  report,
  selection,
  stage,
} from "../../api/index.js";
import { faultsOf, spelled } from "../../forms/index.js";
import { nameOf } from "./models.js";
import type { Animator, Change } from "./types.js";

export interface Subject {
  /** Without it, the subject is a file. */
  entity?: string;
  name: string;
  model: string;
  animator?: Animator;
  /** The prefab that its Animator comes from. */
  prefab?: string;
  /** Of the entity and its ancestors: what its conditions can read. */
  components: string[];
}

/** What was asked for since the selection last changed. */
export const wanted = createStore<{ model?: string; isChoosing?: boolean }>(() => ({}));

export function useSubject(): Subject | undefined {
  const { model, isChoosing } = useStore(wanted);
  const id = useStore(selection.ids, (ids) => ids.at(-1));
  // As text, so that nothing is drawn again while the entity only moves.
  const text = useStore(stage.state, () => JSON.stringify(id === undefined ? id : read(id)));
  return useMemo(() => {
    if (model) return { name: nameOf(model), model, components: [] };
    return isChoosing || !text ? undefined : (JSON.parse(text) as Subject);
  }, [model, isChoosing, text]);
}

function read(id: string): Subject | undefined {
  const entity = stage.entity(id);
  const model = entity?.components.Model?.asset;
  if (!entity || typeof model !== "string" || model === "") return undefined;
  const components: string[] = [];
  for (
    let it: typeof entity | undefined = entity;
    it;
    it = it.parent ? stage.entity(it.parent) : undefined
  ) {
    components.push(...Object.keys(it.components));
  }
  const given = entity.components.Animator;
  const animator = given && (spelled({ kind: "record", fields: fieldsOf() }, given) as Animator);
  const instance = entity.instance ? stage.entity(entity.instance) : entity;
  const prefab = entity.inherited?.includes("Animator") ? instance?.prefab : undefined;
  return { entity: id, name: entity.name || id, model, animator, prefab, components };
}

/** The fields of the Animator, or of the records in one of its lists; all, or those in `names`. */
export function fieldsOf(list?: string, names?: readonly string[]): Field[] {
  const own = stage.state.getState().schemas.find(({ name }) => name === "Animator")?.fields ?? [];
  const field = own.find(({ name }) => name === list);
  const all = field?.kind === "list" && field.item.kind === "record" ? field.item.fields : own;
  return all.filter(({ name }) => names?.includes(name) ?? true);
}

/**
 * Makes one undoable change to a layer of the entity's Animator. Resolves with nothing if it was
 * refused, which has then been reported.
 */
export async function changeAnimator(
  entity: string,
  layer: number,
  name: string,
  change: Change,
): Promise<{ state: string | null } | undefined> {
  try {
    const { engine } = await stage.started;
    // One faulty state leaves the stage with none, and the change would write that over the rest.
    const faults = faultsOf([entity], "Animator");
    if (faults.length > 0) throw new Refused(faults);
    const animator = JSON.stringify(stage.entity(entity)?.components.Animator ?? {});
    const json = engine.animatorChange(animator, layer, JSON.stringify(change));
    const changed = JSON.parse(json) as { fields: Fields; state: string | null };
    const edits = Object.entries(changed.fields).map(
      ([field, value]): Edit => ({ op: "setField", entity, component: "Animator", field, value }),
    );
    return edits.length === 0 || (await stage.edit(name, edits)) ? changed : undefined;
  } catch (thrown) {
    return report(thrown);
  }
}

export function addAnimator({ entity, name }: Subject, fields: Fields): void {
  if (entity === undefined) return;
  const edit: Edit = { op: "addComponent", entity, component: "Animator", fields };
  void stage.edit(`Add an Animator to ${name}`, [edit]);
}
