// Choices that belong to the person and not to the project. The browser keeps them.

import { createStore, type StoreApi } from "zustand";

/** A store whose value lasts between visits. What was kept is laid over `initial`. */
export function preference<T extends object>(name: string, initial: T): StoreApi<T> {
  const key = `trefoil.${name}`;
  const store = createStore<T>(() => ({ ...initial, ...recall(key) }));
  store.subscribe((value) => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is full or switched off, and the choice lasts as long as the page.
    }
  });
  return store;
}

function recall(key: string): object | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}") as object;
  } catch {
    return undefined;
  }
}
