// What the Inspector shows. Only the active entity is spelled out; the engine compares the others.

import { type Inspected, type Json, stage } from "../../api/index.js";

/** `Survey` in crates/inspector. */
export interface Survey {
  count: number;
  having: Record<string, number>;
  mixed: Record<string, string[] | undefined>;
}

export interface Subject {
  ids: readonly string[];
  /** The one that was selected last. */
  active: Inspected;
  /** How they agree, if there are several. */
  survey?: Survey;
}

export function subjectOf(ids: readonly string[]): Subject | undefined {
  const engine = stage.game?.engine;
  let active: Inspected | undefined;
  for (let at = ids.length - 1; at >= 0 && !active; at--) active = stage.entity(ids[at]);
  if (!engine || !active) return undefined;
  const survey =
    ids.length > 1 ? (JSON.parse(engine.surveyEntities(JSON.stringify(ids))) as Survey) : undefined;
  return survey && survey.count > 1 ? { ids, active, survey } : { ids: [active.id], active };
}

/** Those of `ids` that have a component. */
export function having(ids: readonly string[], component: string): string[] {
  const json = stage.game?.engine.entitiesHaving(JSON.stringify(ids), component);
  return JSON.parse(json ?? "[]") as string[];
}

/** Each entity's value of one field, as it is now. */
export function column(ids: readonly string[], component: string, field: string): [string, Json][] {
  // The world lacks an entity's values while one is at fault, and this is how they are mended.
  if (ids.length === 1) {
    const value = stage.entity(ids[0])?.components[component]?.[field];
    return value === undefined ? [] : [[ids[0], value]];
  }
  const json = stage.game?.engine.fieldColumn(JSON.stringify(ids), component, field);
  return JSON.parse(json ?? "[]") as [string, Json][];
}

export const isEditing = (): boolean => stage.state.getState().mode === "edit";

/** How the history names some entities. */
export function titleOf(ids: readonly string[]): string {
  if (ids.length !== 1) return `${ids.length.toLocaleString("en")} entities`;
  return stage.entity(ids[0])?.name || ids[0];
}
