// A finger on the left half is a stick, centred where it landed. One on the right half drags, or
// taps if it lifts again without moving.

import { type ControlSink, tap } from "./sink.js";

/** How far the stick leans at most, in CSS pixels. */
export const STICK_REACH = 56;
/** A finger that strays further than this, in CSS pixels, did not tap. */
const TAP_SLOP = 10;

interface Finger {
  isStick: boolean;
  landed: PointerEvent;
  last: PointerEvent;
  strayed: boolean;
}

export function attachTouch(
  canvas: HTMLCanvasElement,
  sink: ControlSink,
  signal: AbortSignal,
): void {
  const fingers = new Map<number, Finger>();

  const land = (event: PointerEvent) => {
    if (event.pointerType !== "touch") return;
    // Otherwise the browser follows a tap with mouse events.
    event.preventDefault();
    const { left, width } = canvas.getBoundingClientRect();
    const isStick = event.clientX < left + width / 2;
    fingers.set(event.pointerId, { isStick, landed: event, last: event, strayed: false });
  };
  const move = (event: PointerEvent) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const [x, y] = offset(finger.landed, event);
    const distance = Math.hypot(x, y);
    const reach = Math.max(distance, STICK_REACH);
    if (finger.isStick) sink.control("TouchStick", x / reach, y / reach);
    else sink.control("TouchDrag", ...offset(finger.last, event));
    finger.last = event;
    finger.strayed ||= distance > TAP_SLOP;
  };
  const lift = (event: PointerEvent) => {
    const finger = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (finger?.isStick) sink.control("TouchStick", 0, 0);
    else if (finger && !finger.strayed && event.type === "pointerup") tap(sink, "TouchTap");
  };

  canvas.style.touchAction = "none";
  canvas.addEventListener("pointerdown", land, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", lift, { signal });
  canvas.addEventListener("pointercancel", lift, { signal });
}

function offset(from: PointerEvent, to: PointerEvent): [number, number] {
  return [to.clientX - from.clientX, from.clientY - to.clientY];
}
