// The arrow keys in the picture: they nudge the selection, or with none move the camera. A key that
// is held makes one change, when it is let go.

import { type Edit, selection, stage } from "../../api/index.js";
import { move } from "./camera.js";
import { ask, change, isEditing, markStage, type Vector } from "./core.js";

/** To the right, up and back. */
const STEPS: Record<string, Vector> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
  PageUp: [0, 1, 0],
  PageDown: [0, -1, 0],
};

export function attachArrows(picture: HTMLElement, signal: AbortSignal): void {
  let held: { by: Vector; edits: Edit[]; isSameStage(): boolean } | undefined;

  const onDown = (event: KeyboardEvent) => {
    // Another key may undo, delete or play, and must find the nudge made.
    if (!Object.hasOwn(STEPS, event.key) || event.ctrlKey || event.metaKey) return finish();
    if (held && !held.isSameStage()) finish();
    if (!isEditing() || (event.target !== picture && event.target !== stage.canvas)) return;
    event.preventDefault();
    const step = STEPS[event.key];
    if (event.altKey || selection.get().length === 0) return steer(step, event.shiftKey, picture);
    const times = event.shiftKey ? 10 : 1;
    const by = step.map((part, axis) => part * times + (held?.by[axis] ?? 0)) as Vector;
    stage.preview([]);
    held = { by, edits: ask("nudge", { by }), isSameStage: markStage() };
    stage.preview(held.edits);
  };
  const finish = () => {
    const edits = held?.isSameStage() && held.edits;
    held = undefined;
    if (edits) void change("Move", edits);
  };
  picture.addEventListener("keydown", onDown, { signal });
  picture.addEventListener("keyup", finish, { signal });
  picture.addEventListener("focusout", finish, { signal });
  picture.addEventListener("pointerdown", finish, { signal, capture: true });
  signal.addEventListener("abort", finish);
}

function steer([x, y, z]: Vector, pans: boolean, picture: HTMLElement): void {
  const at: [number, number] = [picture.clientWidth / 2, picture.clientHeight / 2];
  if (y !== 0) move("zoom", { at, factor: 0.8 ** y });
  else if (pans) move("pan", { by: [-40 * x, -40 * z] });
  else move("orbit", { by: [-7.5 * x, -7.5 * z] });
}
