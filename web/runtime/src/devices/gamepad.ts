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

export function pollGamepads(sink: ControlSink): () => void {
  let wasConnected = false;
  return () => {
    const pad = navigator.getGamepads?.().find((candidate) => candidate?.connected);
    // One more report after the pad goes lets go of whatever it held.
    if (!pad && !wasConnected) return;
    wasConnected = pad != null;
    for (const [index, name] of BUTTONS.entries()) {
      sink.control(name, pad?.buttons[index]?.value ?? 0, 0);
    }
    for (const [index, name] of STICKS.entries()) {
      sink.control(name, pad?.axes[2 * index] ?? 0, -(pad?.axes[2 * index + 1] ?? 0));
    }
  };
}
