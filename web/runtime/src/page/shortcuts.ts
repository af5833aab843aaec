// The keys that a developer has while playing.

import type { Engine } from "../../generated/trefoil_wasm.js";
import { download } from "../download.js";

export function attachShortcuts(engine: Engine): void {
  const shortcuts = new Map<string, () => void>([
    ["F2", () => download(`${engine.name()}.replay`, engine.recording())],
    ["F4", () => download(`${engine.name()}.snapshot`, engine.snapshot())],
    ["F8", () => Object.assign(engine, { paused: !engine.paused })],
    ["F9", () => engine.singleStep()],
  ]);
  window.addEventListener("keydown", (event) => {
    const shortcut = shortcuts.get(event.code);
    if (!shortcut || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    shortcut();
  });
}
