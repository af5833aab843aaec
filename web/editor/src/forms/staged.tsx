// What a panel needs whose forms edit the stage.

import { Pause, Play } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { selection, stage } from "../api/index.js";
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
