// Shortcuts, which are written as "Mod+Shift+Z": matching them, and showing them.

import type { ReactNode } from "react";

export const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

const NAMES: Record<string, string> = {
  ...(IS_MAC ? { Mod: "⌘", Shift: "⇧", Alt: "⌥", Backspace: "⌫" } : { Mod: "Ctrl" }),
  Escape: "Esc",
  Delete: "Del",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

/** Where there is text to work on, a command with one of these would be taken to mean the text. */
export const KEYS_OF_TEXT = ["Mod+X", "Mod+C", "Mod+V", "Mod+A", "Delete"];

type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

/** Whether the platform's own modifier is held: Command on a Mac, and Ctrl elsewhere. */
export function hasMod(event: { ctrlKey: boolean; metaKey: boolean }): boolean {
  return IS_MAC ? event.metaKey : event.ctrlKey;
}

export function matchesKeys(keys: string, event: Press): boolean {
  // On Windows, these spell a character.
  if (event.altKey && event.code.startsWith("Numpad")) return false;
  const parts = keys.split(/\+(?=.)/);
  const key = (parts.pop() ?? "").toLowerCase();
  // A letter goes by what the layout types. Where that is not Latin, and for digits, by its place.
  const typed = event.key === " " ? "space" : event.key.toLowerCase();
  const place =
    /^Digit(.)$/.exec(event.code) ?? (/^[ -~]+$/.test(typed) ? null : /^Key(.)$/.exec(event.code));
  // Which symbols need Shift depends on the layout.
  const isSymbol = /^[^a-z0-9]$/.test(key);
  return (
    (typed === key || place?.[1].toLowerCase() === key) &&
    hasMod(event) === parts.includes("Mod") &&
    !(IS_MAC ? event.ctrlKey : event.metaKey) &&
    event.altKey === parts.includes("Alt") &&
    (isSymbol || event.shiftKey === parts.includes("Shift"))
  );
}

/**
 * Keeps a dialog or a popover open while a control in it has something to give up, which that says
 * by `data-takes-escape`. They hear Escape before the control does.
 */
export function yieldEscape(event: KeyboardEvent): void {
  const { target } = event;
  if (target instanceof Element && target.closest("[data-takes-escape=true]"))
    event.preventDefault();
}

/** A shortcut as this platform writes it. */
export function formatKeys(keys: string): string {
  const parts = keys.split(/\+(?=.)/).map((part) => NAMES[part] ?? part);
  return parts.join(IS_MAC ? "" : "+");
}

export function Keys({ keys }: { keys: string }): ReactNode {
  return <kbd className="ui-keys">{formatKeys(keys)}</kbd>;
}
