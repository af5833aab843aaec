// One use of a menu, from where the focus was to what was chosen.

import { type PointerEvent, useRef } from "react";
import { report } from "../api/messages.js";

interface Choice {
  run?(): unknown;
}

export interface Visit {
  begin(): void;
  /** Whether it began in a text editor. */
  isFromText(): boolean;
  choose(action: Choice): void;
  button: { onPointerDown(event: PointerEvent<HTMLElement>): void };
  ending: { onEscapeKeyDown(): void; onCloseAutoFocus(event: Event): void };
}

/**
 * Unless something else is clicked, the focus goes back to where it was, and not to the menu's
 * button. What was chosen runs only then, so that it can take the focus.
 */
export function useVisit(): Visit {
  const from = useRef<Element>(null);
  const outcome = useRef<Choice>(undefined);
  return {
    isFromText: () => from.current instanceof HTMLElement && from.current.isContentEditable,
    begin() {
      const focused = document.activeElement;
      // Opening a menu ends the typing in a field, which would take the next shortcut for text.
      const panel = focused instanceof HTMLInputElement ? focused.closest("[data-panel]") : null;
      from.current = panel ?? focused;
    },
    choose(action) {
      outcome.current = action;
    },
    button: {
      onPointerDown({ currentTarget }) {
        if (currentTarget.dataset.state === "open") outcome.current = {};
      },
    },
    ending: {
      onEscapeKeyDown() {
        outcome.current = {};
      },
      onCloseAutoFocus(event) {
        const chosen = outcome.current;
        outcome.current = undefined;
        if (!chosen) return;
        event.preventDefault();
        const isFree = document.activeElement?.matches("body, [aria-haspopup=menu]");
        if (isFree && from.current instanceof HTMLElement)
          from.current.focus({ preventScroll: true });
        if (chosen.run) Promise.resolve().then(chosen.run).catch(report);
      },
    },
  };
}
