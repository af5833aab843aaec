// The mouse over the picture. While a game plays, all of it is left to the game.

import { stage } from "../../api/index.js";
import { move } from "./camera.js";
import { ask, isEditing, type Pixel } from "./core.js";
import { fly } from "./flight.js";
import { dragHandle, type Gesture, type Modifiers, orbit, pan, select, zoom } from "./gestures.js";
import { moment } from "./settings.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
/** Turns of the wheel that are closer than this, in milliseconds, go toward one point. */
const WHEEL_PAUSE = 300;

export function pixelOf(picture: HTMLElement, { clientX, clientY }: MouseEvent): Pixel {
  const { left, top } = picture.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function begin({ button, altKey, shiftKey }: PointerEvent, at: Pixel): Gesture | undefined {
  if (button === MIDDLE || (button === LEFT && altKey)) return shiftKey ? pan(at) : orbit();
  if (button === RIGHT) return altKey ? zoom(at) : fly(at);
  return button === LEFT ? (dragHandle(at) ?? select(at)) : undefined;
}

export function attachMouse(picture: HTMLElement, signal: AbortSignal): void {
  let gesture: Gesture | undefined;
  let last: Pixel = [0, 0];
  let wheeled = -Infinity;

  const end = (keys?: Modifiers) => {
    const ended = gesture;
    if (!ended) return;
    gesture = undefined;
    moment.setState({ gesture: undefined, handle: undefined, box: undefined, readout: undefined });
    ended.end?.(keys);
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => {
    // The page of a paused game's view scripts keeps its own clicks.
    const isOurs = ({ target }: Event) => target === picture || target === stage.canvas;
    const heard = (event: HTMLElementEventMap[Type]) =>
      isEditing() && isOurs(event) && listener(event);
    picture.addEventListener(type, heard, { signal, passive: false });
  };

  on("pointerdown", (event) => {
    if (gesture) return;
    // First, so that what was being typed in a field still goes to the old selection.
    picture.focus({ preventScroll: true });
    last = pixelOf(picture, event);
    gesture = begin(event, last);
    if (!gesture) return;
    picture.setPointerCapture(event.pointerId);
    moment.setState({ gesture: gesture.name });
  });
  on("pointermove", (event) => {
    const [from, at] = [last, pixelOf(picture, event)];
    last = at;
    if (gesture) return gesture.move(at, [at[0] - from[0], at[1] - from[1]], event);
    const handle = ask("hover", { at }) ?? undefined;
    if (handle !== moment.getState().handle) moment.setState({ handle });
  });
  on("pointerup", end);
  on("lostpointercapture", () => end());
  on("pointerleave", () => gesture || moment.setState({ handle: undefined }));
  for (const type of ["contextmenu", "mousedown", "auxclick"] as const) {
    on(type, (event) => event.preventDefault());
  }
  on("wheel", (event) => {
    event.preventDefault();
    const unit = [1, 30, 400][event.deltaMode];
    const [x, y, at] = [event.deltaX * unit, event.deltaY * unit, pixelOf(picture, event)];
    // A pinch on a trackpad comes as small turns with Ctrl held.
    const power = y * (event.ctrlKey && Math.abs(y) < 50 ? 0.01 : 0.0015);
    const factor = Math.exp(Math.max(-1, Math.min(1, power)));
    if (gesture) return gesture.wheel?.(factor);
    if (event.altKey) return move("orbit", { by: [-x / 4, -y / 4] });
    if (event.timeStamp - wheeled > WHEEL_PAUSE) move("focus", { at });
    wheeled = event.timeStamp;
    if (event.shiftKey) move("pan", { by: [-x, -y] });
    else move("zoom", { at, factor });
  });

  // A gesture has the keyboard to itself: W flies, and an undo cannot pull a drag's start away.
  // A key that outlasts it goes on repeating, which must not change the tool or nudge the selection.
  const taken = new Set<string>();
  const onKey = (event: KeyboardEvent) => {
    if (!event.repeat) taken.delete(event.code);
    if (gesture && event.type === "keydown") taken.add(event.code);
    if (!gesture && !taken.has(event.code)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!gesture) return;
    if (event.key === "Escape") return end();
    gesture.key?.(event);
    gesture.move(last, [0, 0], event);
  };
  window.addEventListener("keydown", onKey, { signal, capture: true });
  window.addEventListener("keyup", onKey, { signal, capture: true });
  window.addEventListener("blur", () => end(), { signal });
  const unsubscribe = stage.state.subscribe((now, old) => {
    if (now.mode !== old.mode || now.shown !== old.shown || now.status === "broken") end();
  });
  signal.addEventListener("abort", () => {
    unsubscribe();
    end();
  });
}
