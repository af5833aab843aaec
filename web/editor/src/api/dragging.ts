// What is being dragged between panels. A browser hides a drag's data until the drop, and the
// viewport must know sooner to show where it will land.

import type { DragEvent } from "react";
import { createStore } from "zustand";

export type Dragged =
  /** An asset or a prefab. A model's path may end in picks. */
  { type: "file"; path: string } | { type: "entities"; ids: readonly string[] };

export const dragged = createStore<Dragged | undefined>(() => undefined);

/** The props that make an element the start of a drag. */
export function draggable(what: () => Dragged) {
  return {
    draggable: true,
    onDragStart(event: DragEvent): void {
      // Firefox starts no drag that carries nothing.
      event.dataTransfer.setData("application/x-trefoil", "1");
      event.dataTransfer.effectAllowed = "all";
      dragged.setState(what(), true);
      // The element may be gone by the end, as a row of a virtual list is once it scrolls away.
      const end = () => dragged.setState(undefined, true);
      event.currentTarget.addEventListener("dragend", end, { once: true });
    },
  };
}
