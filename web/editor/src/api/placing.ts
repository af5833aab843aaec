// Putting a file into the level without dragging it there.

import { notify, report } from "./messages.js";
import { Registry } from "./registry.js";

export interface Placer {
  id: string;
  /** Of the placers that accept a path, the one that was registered first is used. */
  accepts(path: string): boolean;
  place(path: string): unknown;
}

export const placers = new Registry<Placer>();

/** Puts a file in the middle of the view, as one change that selects it. */
export async function place(path: string): Promise<void> {
  const placer = placers.items.getState().find((it) => it.accepts(path));
  try {
    if (placer) await placer.place(path);
    else
      notify("info", `${path} cannot be placed.`, "Choose a model, a prefab, an image or a sound.");
  } catch (thrown) {
    report(thrown);
  }
}
