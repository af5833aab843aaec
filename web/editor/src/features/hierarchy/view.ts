// What the panel keeps while it is hidden, and the ways in which rows are chosen.

import { createStore } from "zustand";
import { selection, stage } from "../../api/index.js";

interface View {
  filter: string;
  /** Goes up when rows are folded or opened. */
  folds: number;
  /** The entity that the keyboard is on, and the one that a range starts from. */
  cursor?: string;
  anchor?: string;
  /** The cursor's last row, from which the keyboard goes on if its entity is deleted. */
  lastRow?: number;
  /** Goes up when the cursor should be scrolled to. */
  visits: number;
  renaming?: string;
}

export const view = createStore<View>(() => ({ filter: "", folds: 0, visits: 0 }));

/** Whether the selection is being changed by the panel, which has placed its own cursor. */
let isChoosing = false;

export function setFilter(filter: string): void {
  stage.tree.filter(filter);
  view.setState({ filter, lastRow: 0 });
  const active = selection.get().at(-1);
  if (active !== undefined && filter.trim() === "") visit(active);
}

export function fold(id: string | undefined, isOpen: boolean, deep = false): void {
  stage.tree.fold(id, isOpen, deep);
  view.setState(({ folds }) => ({ folds: folds + 1 }));
}

/** Puts the cursor on an entity, and brings it into sight. */
export function visit(id: string): void {
  stage.tree.reveal(id);
  point(id, id);
}

export interface Manner {
  /** From the anchor to here. */
  range?: boolean;
  /** On top of what is selected. A single row is toggled. */
  add?: boolean;
}

export function choose(id: string, { range, add }: Manner = {}): void {
  const { anchor = id } = view.getState();
  const [from, to] = [stage.tree.position(anchor), stage.tree.position(id)];
  isChoosing = true;
  if (range && from !== undefined && to !== undefined) {
    const ids = stage.tree.ids(Math.min(from, to), Math.max(from, to) + 1);
    selection.set([...(add ? selection.get() : []), ...(from > to ? ids.reverse() : ids)]);
    point(id, anchor);
  } else {
    if (add) selection.toggle(id);
    else selection.set([id]);
    point(id, id);
  }
  isChoosing = false;
}

/** Moves the cursor, and selects nothing. */
export function point(cursor: string, anchor = view.getState().anchor): void {
  const lastRow = stage.tree.position(cursor);
  view.setState(({ visits }) => ({ cursor, anchor, lastRow, visits: visits + 1 }));
}

/** Selects entities without going to any of them. */
export function chooseInPlace(ids: readonly string[]): void {
  isChoosing = true;
  selection.set(ids);
  isChoosing = false;
}

export function followSelection(): void {
  selection.ids.subscribe((ids) => {
    const active = ids.at(-1);
    if (!isChoosing && active !== undefined) visit(active);
  });
  stage.state.subscribe((now, before) => {
    if (now.shown === before.shown) return;
    stage.tree.filter("");
    view.setState({
      filter: "",
      renaming: undefined,
      cursor: undefined,
      anchor: undefined,
      lastRow: 0,
    });
  });
}

/** What a change to these entities is called in the history, such as `Delete Crate`. */
export function titled(verb: string, ids: readonly string[]): string {
  if (ids.length !== 1) return `${verb} ${ids.length} entities`;
  return `${verb} ${stage.entity(ids[0])?.name || ids[0]}`;
}

/** Whether the shown file itself takes edits, as it does not during Play. */
export function isEditing(): boolean {
  const { status, mode, shown } = stage.state.getState();
  return mode === "edit" && shown !== undefined && status !== "broken";
}
