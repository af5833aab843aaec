// Doing what the registries list.

import { createStore } from "zustand";
import { report } from "./messages.js";
import { commands, openers, type Place } from "./registry.js";

/** The latest request to show a panel, which the dock follows. */
export const wantedPanel = createStore<{ id: string; focus: boolean } | undefined>(() => undefined);

/** Brings a panel to the front, and opens it if it is closed. */
export function showPanel(id: string, { focus = true } = {}): void {
  wantedPanel.setState({ id, focus }, true);
}

/** The latest request to show where a file is, which the Content panel follows. */
export const wantedFile = createStore<{ path: string } | undefined>(() => undefined);

/** Shows a file or a folder among the project's others, selected. */
export function revealFile(path: string): void {
  wantedFile.setState({ path }, true);
  showPanel("content");
}

/** Runs a command unless it is disabled, and reports its failure. */
export async function runCommand(id: string): Promise<void> {
  const command = commands.get(id);
  try {
    if (!command) throw new Error(`There is no command "${id}".`);
    commitTyping();
    if (command.enabled?.() ?? true) await command.run();
  } catch (thrown) {
    report(thrown);
  }
}

/**
 * A field commits when it loses the focus, which a shortcut does not take. Save would pass its text
 * by, and after Play or Stop that would go to the game in place of the level, or the other way.
 */
function commitTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  if (document.activeElement === document.body) field.focus({ preventScroll: true });
}

/** Opens a file of the project in the panel that is made for it, or else reveals it. */
export async function openFile(path: string, at?: Place): Promise<void> {
  const opener = openers.items.getState().find((it) => it.accepts(path, at));
  try {
    if (opener) await opener.open(path, at);
    else revealFile(path);
  } catch (thrown) {
    report(thrown);
  }
}
