// The first gamepad that is connected, in the W3C's standard layout.

import type { ControlSink } from "./sink.js";

const BUTTONS = [
  "A",
  "B",
  "X",
  "Y",
  "LeftBumper",
  "RightBumper",
  "LeftTrigger",
  "RightTrigger",
  "Select",
  "Start",
  "LeftStickPress",
  "RightStickPress",
  "Up",
  "Down",
  "Left",
  "Right",
].map((name) => `Gamepad${name}`);

const STICKS = ["GamepadLeftStick", "GamepadRightStick"];

export function pollGamepads(sink: ControlSink, signal: AbortSignal): () => void {
  /** The controls that were not at rest when they were last reported. */
  const moved = new Set<string>();
  const report = (name: string, x: number, y: number) => {
    if (x !== 0 || y !== 0) moved.add(name);
    else if (!moved.delete(name)) return;
    sink.control(name, x, y);
  };
  // Asking makes garbage, so with no pad it waits for one to be announced.
  let mayHavePad = true;
  const expectPad = () => {
    mayHavePad = true;
  };
  window.addEventListener("gamepadconnected", expectPad, { signal });

  return () => {
    // A page that supplies pads of its own may announce none.
    if (!mayHavePad && !Object.hasOwn(navigator, "getGamepads")) return;
    const pad = navigator.getGamepads?.().find(isConnected);
    mayHavePad = pad != null;
    // With no pad, this lets go of whatever the last one held.
    const buttons = pad?.buttons;
    const axes = pad?.axes;
    for (let index = 0; index < BUTTONS.length; index++) {
      report(BUTTONS[index], buttons?.[index]?.value ?? 0, 0);
    }
    for (let index = 0; index < STICKS.length; index++) {
      report(STICKS[index], axes?.[2 * index] ?? 0, 0 - (axes?.[2 * index + 1] ?? 0));
    }
  };
}

function isConnected(pad: Gamepad | null): boolean {
  return pad?.connected === true;
}
