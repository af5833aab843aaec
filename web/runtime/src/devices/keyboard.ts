// Keys go by their place on the keyboard, so W, A, S and D are the same four keys in every layout.

import type { ControlSink } from "./sink.js";

const SCROLLS_THE_PAGE = /^(Space|Arrow|Page|Home|End)/;
const FIELDS = "input, textarea, select, [contenteditable]";

export function attachKeyboard(
  canvas: HTMLCanvasElement,
  sink: ControlSink,
  signal: AbortSignal,
): void {
  const press = (event: KeyboardEvent) => {
    // macOS sends no keyup for a key that went down while Command was held.
    if (event.metaKey || !isForTheGame(event, canvas)) return;
    if (SCROLLS_THE_PAGE.test(event.code)) event.preventDefault();
    if (!event.repeat) sink.control(event.code, 1, 0);
  };
  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", (event) => sink.control(event.code, 0, 0), { signal });
}

/** A key goes to what has the focus, which may be in a shadow root. Any other control is the page's. */
function isForTheGame(event: KeyboardEvent, canvas: HTMLCanvasElement): boolean {
  const path = event.composedPath().filter((it) => it instanceof Element);
  const [target = document.body] = path;
  const parent = canvas.parentElement;
  if (target === document.body || target === canvas || target === parent) return true;
  const neighbour = path.find((it) => it.parentElement === parent);
  // Screens hold back the keys that their own fields need.
  if (neighbour?.matches(".trefoil-screens")) return true;
  return neighbour?.matches(".view-overlay") === true && !target.closest(FIELDS);
}
