// Reports what the keyboard, mouse, gamepads and fingers do, under the names that input maps use.
// What a control means is decided in Rust. X is to the right and Y is up, on every device.

import { pollGamepads } from "./gamepad.js";
import { attachKeyboard } from "./keyboard.js";
import { attachMouse } from "./mouse.js";
import { attachPointer } from "./pointer.js";
import type { ControlSink } from "./sink.js";
import { attachTouch } from "./touch.js";

export interface Devices {
  /** Reads the devices that send no events. Call it before each frame. */
  poll(): void;
  dispose(): void;
}

/** With `leavesMouse`, the pointer lock is neither taken nor released. */
export function attachDevices(
  canvas: HTMLCanvasElement,
  sink: ControlSink,
  { leavesMouse = false } = {},
): Devices {
  const attached = new AbortController();
  const { signal } = attached;
  attachKeyboard(canvas, sink, signal);
  const pollMouse = attachMouse(canvas, sink, leavesMouse, signal);
  const pollPads = pollGamepads(sink, signal);
  attachPointer(canvas, sink, signal);
  attachTouch(canvas, sink, signal);
  // A key that is let go while another window has the keyboard sends no event.
  window.addEventListener("blur", () => sink.releaseControls(), { signal });
  const poll = () => {
    pollMouse();
    pollPads();
  };
  return { poll, dispose: () => attached.abort() };
}
