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
  const pressed = useRef<Element>(null);
  const from = useRef<Element>(null);
  const outcome = useRef<Choice>(undefined);
  return {
    begin() {
      from.current = placeToReturn(pressed.current);
      pressed.current = null;
      if (!outcome.current?.run) outcome.current = undefined;
    },
    isFromText: () => from.current instanceof HTMLElement && from.current.isContentEditable,
    choose(action) {
      outcome.current = action;
    },
    button: {
      onPointerDown({ currentTarget }) {
        if (currentTarget.dataset.state === "open") outcome.current = {};
        else pressed.current = currentTarget;
      },
    },
    ending: {
      onEscapeKeyDown() {
        outcome.current = {};
      },
      onCloseAutoFocus(event) {
        const [chosen, place] = [outcome.current, from.current];
        if (!chosen) return;
        // Several menus of a bar may be closing. The choice runs once, and none takes the focus.
        outcome.current = {};
        event.preventDefault();
        const isFree = document.activeElement?.matches("body, [aria-haspopup=menu]");
        if (isFree && place instanceof HTMLElement) place.focus({ preventScroll: true });
        if (chosen.run) Promise.resolve().then(chosen.run).catch(report);
      },
    },
  };
}

function placeToReturn(button: Element | null): Element | null {
  const [focused, home] = [document.activeElement, button?.closest("[data-panel]")];
  // A click on a panel's own menu is a click in that panel.
  if (home && !home.contains(focused)) return home.querySelector("[data-main]") ?? home;
  // The typing in a field is over, and it would take the next shortcut for text.
  const isField = focused?.matches("input, textarea");
  return (isField && focused?.closest("[data-panel]")) || focused;
}
