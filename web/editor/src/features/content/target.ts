// Lets a folder take what is dragged: files move into it, and entities become a prefab there.

import type { DragEvent } from "react";
import { dragged, report, stage } from "../../api/index.js";
import { canMoveInto, makePrefab, moveInto } from "./actions.js";
import { browsing, itemAt } from "./state.js";

function dropOn(folder: string, takesFiles: boolean): (() => Promise<void>) | undefined {
  const what = dragged.getState();
  if (what?.type === "entities") {
    return stage.state.getState().mode === "edit" ? () => makePrefab(what.ids, folder) : undefined;
  }
  if (!what || !takesFiles || !canMoveInto(itemAt(what.path), folder)) return undefined;
  const { chosen } = browsing.getState();
  return () => moveInto((chosen.includes(what.path) ? chosen : [what.path]).map(itemAt), folder);
}

/** The props that make an element stand for `folder`. It has `data-over` while it would take a drop. */
export function folderTarget(folder: string, { takesFiles = true } = {}) {
  const leave = (event: DragEvent) => event.currentTarget.removeAttribute("data-over");
  return {
    onDragOver(event: DragEvent): void {
      const takes = !event.defaultPrevented && dropOn(folder, takesFiles) !== undefined;
      event.currentTarget.toggleAttribute("data-over", takes);
      if (!takes) return;
      event.preventDefault();
      event.dataTransfer.dropEffect = "move";
    },
    onDragLeave: leave,
    onDrop(event: DragEvent): void {
      leave(event);
      const drop = event.defaultPrevented ? undefined : dropOn(folder, takesFiles);
      if (!drop) return;
      event.preventDefault();
      // The dragged element may be gone before it hears that the drag has ended.
      dragged.setState(undefined, true);
      drop().catch(report);
    },
  };
}
