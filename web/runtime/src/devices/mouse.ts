// A click captures the pointer, and Escape frees it. Where it cannot be captured, dragging looks.
// A game that points, taps or swipes keeps it free.

import type { ControlSink } from "./sink.js";

const BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight"];

/** Gives a function that frees the pointer if the game has come to need that. */
export function attachMouse(
  canvas: HTMLCanvasElement,
  sink: ControlSink,
  leavesMouse: boolean,
  signal: AbortSignal,
): () => void {
  const isCaptured = () => document.pointerLockElement === canvas;
  let dragging = false;
  let canCapture = "requestPointerLock" in canvas;

  const button = (event: MouseEvent, value: number) => {
    const name = BUTTONS[event.button];
    if (name) sink.control(name, value, 0);
  };
  const press = (event: MouseEvent) => {
    dragging = true;
    const shouldCapture = !leavesMouse && !isCaptured() && sink.capturesMouse();
    // The click that captures the pointer is not meant for the game.
    if (!shouldCapture || !canCapture) button(event, 1);
    // Browsers refuse this just after Escape and in some frames; dragging still works there.
    if (shouldCapture)
      canvas.requestPointerLock?.()?.catch(() => {
        canCapture = false;
      });
  };
  const release = (event: MouseEvent) => {
    dragging &&= event.buttons !== 0;
    button(event, 0);
  };
  const move = (event: MouseEvent) => {
    if (dragging || isCaptured()) sink.control("MouseMove", event.movementX, -event.movementY);
  };
  const wheel = (event: WheelEvent) => sink.control("MouseWheel", event.deltaX, -event.deltaY);

  canvas.addEventListener("mousedown", press, { signal });
  window.addEventListener("mouseup", release, { signal });
  window.addEventListener("mousemove", move, { signal });
  canvas.addEventListener("wheel", wheel, { signal, passive: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  return () => {
    if (!leavesMouse && isCaptured() && !sink.capturesMouse()) document.exitPointerLock();
  };
}
