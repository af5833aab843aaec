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
 * The ref of a panel. What is being typed in it is committed when the selection changes, while the
 * field still stands for the entity that it was typed for: a field that is taken away hears no blur.
 */
export function useSettledTyping(): RefObject<HTMLDivElement | null> {
  const pane = useRef<HTMLDivElement>(null);
  useEffect(
    () =>
      selection.ids.subscribe(() => {
        const field = document.activeElement;
        if (field instanceof HTMLElement && pane.current?.contains(field)) field.blur();
      }),
    [],
  );
  return pane;
}
