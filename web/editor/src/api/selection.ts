// Which entities of the stage are selected. Each tab has its own selection.

import { createStore } from "zustand";

/** The ids, in the order in which they were chosen. The last is the active one. */
const ids = createStore<readonly string[]>(() => []);

function set(next: Iterable<string>): void {
  const [now, unique] = [ids.getState(), [...new Set(next)]];
  const isSame = unique.length === now.length && unique.every((id, at) => id === now[at]);
  if (!isSame) ids.setState(unique, true);
}

export const selection = {
  /** The panels in which a key such as Delete plainly means the selected entities. */
  panels: ["viewport", "hierarchy", "inspector"] as readonly string[],
  ids,
  get: ids.getState,
  set,
  add: (more: Iterable<string>): void => set([...ids.getState(), ...more]),
  toggle(id: string): void {
    const now = ids.getState();
    set(now.includes(id) ? now.filter((other) => other !== id) : [...now, id]);
  },
};
