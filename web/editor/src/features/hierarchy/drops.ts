// Dropping on the tree: entities go before, into or after a row, and below all rows to the top. A
// file is placed in the view, wherever it is dropped.

import { type DragEvent, useEffect, useState } from "react";
import { dragged, place, placers, type Row, stage } from "../../api/index.js";
import { move } from "./commands.js";
import { rowAt, type Zone } from "./row.js";
import { fold, isEditing } from "./view.js";

/** The part of a row's height, at its top and at its bottom, that stands for the gap there. */
const EDGE = 0.27;
/** How long a drag rests on a folded row before that opens, in milliseconds. */
const LINGER = 700;

/** With no `id`, it is the tree itself. */
interface Target {
  id?: string;
  zone: Zone;
}

export function useDrops() {
  const [target, setTarget] = useState<Target>();
  const { id, zone } = target ?? {};
  useEffect(() => {
    if (id === undefined || zone !== "into") return;
    const timer = setTimeout(() => fold(id, true), LINGER);
    return () => clearTimeout(timer);
  }, [id, zone]);

  const over = (event: DragEvent<HTMLElement>) => {
    const next = aim(event);
    if (next?.id !== id || next?.zone !== zone) setTarget(next);
    if (!next) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = dragged.getState()?.type === "file" ? "copy" : "move";
  };
  const handlers = {
    onDragEnter: over,
    onDragOver: over,
    onDragLeave({ currentTarget, relatedTarget }: DragEvent<HTMLElement>) {
      if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) {
        setTarget(undefined);
      }
    },
    onDrop(event: DragEvent<HTMLElement>) {
      const [what, where] = [dragged.getState(), aim(event)];
      setTarget(undefined);
      if (!where || !what) return;
      event.preventDefault();
      // The row that the drag began on may be drawn anew, and then never hears of its end.
      dragged.setState(undefined, true);
      if (what.type === "file") return void place(what.path);
      if (where.id === undefined || where.zone === "into") return move(what.ids, where.id);
      const { ancestors, later } = stage.tree.relatives(where.id);
      move(what.ids, ancestors[0], where.zone === "before" ? where.id : later[0]);
    },
  };
  return { target, handlers };
}

/** Nothing, where the drag cannot land. */
function aim(event: DragEvent<HTMLElement>): Target | undefined {
  const [what, row] = [dragged.getState(), rowAt(event.target)];
  if (!what) return undefined;
  if (what.type === "file") {
    const isWelcome = placers.items.getState().some((it) => it.accepts(what.path));
    return isWelcome ? { zone: "into" } : undefined;
  }
  if (!row) return { zone: "into" };
  const lineage = new Set([row.id, ...ancestorsOf(row)]);
  if (what.ids.some((id) => lineage.has(id))) return undefined;
  const box = (event.target as Element).closest("[role=treeitem]")?.getBoundingClientRect();
  const share = box ? (event.clientY - box.top) / box.height : 0.5;
  // Only a file's own entities have an order, and the gap below an open row is inside it.
  const hasGaps = row.origin !== "part" && isEditing();
  if (hasGaps && share < EDGE) return { id: row.id, zone: "before" };
  return { id: row.id, zone: hasGaps && share > 1 - EDGE && !row.isOpen ? "after" : "into" };
}

function ancestorsOf(row: Row): string[] {
  const found = [];
  for (let id = stage.entity(row.id)?.parent; id !== undefined; id = stage.entity(id)?.parent) {
    found.push(id);
  }
  return found;
}
