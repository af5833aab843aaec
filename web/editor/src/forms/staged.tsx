// What a panel needs whose forms edit the stage.

import { Pause, Play } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { type Problem, selection, stage } from "../api/index.js";
import { Banner } from "../ui/index.js";

/** While a game is on the stage, says that edits go to it. */
export function LiveBanner(): ReactNode {
  const mode = useStore(stage.state, (state) => state.mode);
  if (mode === "edit") return null;
  return (
    <Banner tone="play" icon={mode === "paused" ? Pause : Play}>
      Edits go to the running game, not the level.
    </Banner>
  );
}

/**
 * What is wrong with the values that the shown file gives a component of these entities. The stage
 * has the default in place of one that it cannot read, so a change to a part would replace it all.
 */
export function faultsOf(ids: readonly string[], component: string): Problem[] {
  type Fault = Problem & { subject?: { entity: string; component: string } | null };
  return stage.state
    .getState()
    .problems.filter(
      ({ subject }: Fault) => subject?.component === component && ids.includes(subject.entity),
    );
}

/**
 * For a panel whose forms follow the selection. What is being typed is committed when that changes,
 * while the field still stands for the entity that it was typed for. `key` changes only if a form was
 * in use then, which ends any drag or picker. Otherwise its elements are kept, which is far quicker.
 */
export function useFollowing(): { pane: RefObject<HTMLDivElement | null>; key: number } {
  const pane = useRef<HTMLDivElement>(null);
  const key = useRef(0);
  useEffect(
    () =>
      selection.ids.subscribe(() => {
        const field = document.activeElement;
        const isInside = field instanceof HTMLElement && pane.current?.contains(field);
        if (isInside || document.querySelector(".ui-popover, .ui-menu")) key.current++;
        if (isInside) field.blur();
      }),
    [],
  );
  return { pane, key: key.current };
}
