// The keys of a list that is one stop for Tab.

import { type KeyboardEvent, useEffect, useId } from "react";

export interface Listing {
  /** For the element that holds the rows. */
  list: {
    tabIndex: number;
    "aria-activedescendant"?: string;
    onKeyDown(event: KeyboardEvent): void;
  };
  idOf(row: number): string;
}

/** `active` is −1 if no row is. The active row is kept in view. */
export function useListing(count: number, active: number, choose: (row: number) => void): Listing {
  const prefix = useId();
  useEffect(() => {
    document.getElementById(`${prefix}${active}`)?.scrollIntoView({ block: "nearest" });
  }, [prefix, active]);
  const onKeyDown = (event: KeyboardEvent) => {
    const rows = {
      ArrowUp: active - 1,
      ArrowDown: active + 1,
      PageUp: active - 10,
      PageDown: active + 10,
      Home: 0,
      End: count,
    };
    if (!(event.key in rows) || count === 0) return;
    event.preventDefault();
    choose(Math.min(Math.max(rows[event.key as keyof typeof rows], 0), count - 1));
  };
  const current = active < 0 ? undefined : `${prefix}${active}`;
  return {
    list: { tabIndex: 0, "aria-activedescendant": current, onKeyDown },
    idOf: (row) => `${prefix}${row}`,
  };
}
