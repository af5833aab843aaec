// Runs the command whose keys are pressed, unless something nearer has a use for them.

import { commands, runCommand } from "../api/index.js";
import { hasDialog, KEYS_OF_TEXT, matchesKeys } from "../ui/index.js";

const TYPING =
  "input:not([type=checkbox], [type=radio], [type=range]), textarea, [contenteditable=true], [data-captures-keys]";
const FLOATING = "[role=dialog], [role=menu]";

export function attachShortcuts(): void {
  window.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || !(event.target instanceof Element)) return;
    const { target } = event;
    const isPlain = !event.ctrlKey && !event.metaKey;
    // A list to choose from takes letters and arrows, and has no use for Ctrl+Z.
    const isTyping = target.closest(TYPING) || (isPlain && target instanceof HTMLSelectElement);
    const panel = target.closest<HTMLElement>("[data-panel]")?.dataset.panel;
    const bound = commands.items
      .getState()
      .filter(({ keys }) => keys?.some((it) => matchesKeys(it, event)))
      .filter(({ everywhere }) => everywhere || !isTyping)
      .filter(({ within }) => !within || (!event.repeat && (!panel || within.includes(panel))));
    // A dialog has the keys wherever the focus is. A popover changes things at once, and needs Ctrl+Z.
    const isLocal = isPlain || KEYS_OF_TEXT.some((it) => matchesKeys(it, event));
    const isFloating = target.closest(FLOATING) && (isLocal || !target.closest(".ui-popover"));
    if (isFloating || hasDialog()) {
      // The browser would print or save the page.
      if (bound.some(({ everywhere }) => everywhere) && !isPlain) event.preventDefault();
      return;
    }
    // Text that is selected in a panel is copied as anywhere else.
    if (matchesKeys("Mod+C", event) && getSelection()?.toString()) return;
    const command = bound.find((it) => it.enabled?.() ?? true);
    if (command || (bound.length > 0 && !isPlain)) event.preventDefault();
    if (command) void runCommand(command.id);
  });
}
