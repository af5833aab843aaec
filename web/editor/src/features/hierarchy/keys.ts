// The tree's own keys: going about it, and with Alt moving entities within it.

import type { KeyboardEvent } from "react";
import { type Row, selection, stage } from "../../api/index.js";
import { hasMod } from "../../ui/index.js";
import { move, rename } from "./commands.js";
import { choose, fold, point, view } from "./view.js";

/** Gives whether the key meant anything here. `page` is how many rows are in sight. */
export function pressKey(event: KeyboardEvent, page: number): boolean {
  const { cursor, lastRow = 0 } = view.getState();
  const at = cursor === undefined ? undefined : stage.tree.position(cursor);
  const row = at === undefined ? undefined : stage.tree.rows(at, at + 1)[0];
  if (event.altKey) return row !== undefined && carry(event.key, row);

  const last = stage.tree.counts().rows - 1;
  const go = (index: number) => {
    const clamped = Math.max(0, Math.min(last, index));
    const [next] = stage.tree.rows(clamped, clamped + 1);
    if (next && hasMod(event) && !event.shiftKey) point(next.id);
    else if (next) choose(next.id, { range: event.shiftKey, add: hasMod(event) });
  };
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page };
  const step = (steps as Record<string, number | undefined>)[event.key];
  if (step !== undefined) go(at === undefined ? lastRow + Math.min(step, 0) : at + step);
  else if (event.key === "Home") go(0);
  else if (event.key === "End") go(last);
  else if (row === undefined || at === undefined) return false;
  else if (event.key === " ") choose(row.id, { add: true, range: event.shiftKey });
  else if (event.key === "Enter" && !hasMod(event)) rename(row.id);
  else if (event.key === "ArrowRight") {
    if (row.isOpen && !event.shiftKey) go(at + 1);
    else fold(row.id, true, event.shiftKey);
  } else if (event.key === "ArrowLeft") {
    const [parent] = stage.tree.relatives(row.id).ancestors;
    if (row.isOpen && !view.getState().filter) fold(row.id, false, event.shiftKey);
    else if (parent !== undefined) choose(parent);
  } else return false;
  return true;
}

/** Moves the selection one place among its siblings, out of its parent, or into the one above. */
function carry(key: string, row: Row): boolean {
  const ids = selection.get().includes(row.id) ? selection.get() : [row.id];
  const moved = new Set(ids);
  const { ancestors, earlier, later } = stage.tree.relatives(row.id);
  const [parent, grandparent] = ancestors;
  const [above] = earlier.filter((id) => !moved.has(id));
  const [below, beyond] = later.filter((id) => !moved.has(id));
  if (key === "ArrowUp") {
    if (above !== undefined) move(ids, parent, above);
  } else if (key === "ArrowDown") {
    if (below !== undefined) move(ids, parent, beyond);
  } else if (key === "ArrowRight") {
    if (above !== undefined) move(ids, above);
  } else if (key === "ArrowLeft") {
    if (parent !== undefined) move(ids, grandparent, stage.tree.relatives(parent).later[0]);
  } else {
    return false;
  }
  return true;
}
