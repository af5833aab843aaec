// Keys go by their place on the keyboard, so W, A, S and D are the same four keys in every layout.

import type { ControlSink } from "./sink.js";

const SCROLLS_THE_PAGE = /^(Space|Arrow|Page|Home|End)/;

export function attachKeyboard(sink: ControlSink, signal: AbortSignal): void {
  const press = (event: KeyboardEvent) => {
    // macOS sends no keyup for a key that went down while Command was held.
    if (event.metaKey || isForThePage(event)) return;
    if (SCROLLS_THE_PAGE.test(event.code)) event.preventDefault();
    if (!event.repeat) sink.control(event.code, 1, 0);
  };
  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", (event) => sink.control(event.code, 0, 0), { signal });
}

function isForThePage({ target }: KeyboardEvent): boolean {
  const fields = "input, textarea, select, [contenteditable]";
  return target instanceof Element && target.closest(fields) !== null;
}
