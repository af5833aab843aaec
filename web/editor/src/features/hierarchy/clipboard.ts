// Entities on the system's clipboard, as the text of a level.

import { ClipboardPaste, Copy, Scissors } from "lucide-react";
import { commands, report, selection, stage } from "../../api/index.js";
import { hasDialog, matchesKeys } from "../../ui/index.js";
import { hasSelection, performAndSelect, remove } from "./commands.js";
import { isEditing } from "./view.js";

/** Where pasting means something else. */
const ELSEWHERE =
  "input, textarea, [contenteditable=true], [data-captures-keys], [role=dialog], [role=menu]";

/** What this page copied last, for a browser that keeps the clipboard from it. */
let copied = "";

export function installClipboard(): void {
  const shared = { group: "Edit", section: "clipboard" };
  const canCopy = () => isEditing() && hasSelection();
  commands.register(
    {
      ...shared,
      id: "edit.cut",
      title: "Cut",
      icon: Scissors,
      keys: ["Mod+X"],
      enabled: canCopy,
      run: () => Promise.all([copy(), remove("Cut")]),
    },
    {
      ...shared,
      id: "edit.copy",
      title: "Copy",
      icon: Copy,
      keys: ["Mod+C"],
      enabled: canCopy,
      run: copy,
    },
    {
      ...shared,
      id: "edit.paste",
      title: "Paste",
      icon: ClipboardPaste,
      keys: ["Mod+V"],
      enabled: isEditing,
      run: () => pasteUnder(besideSelection()),
    },
  );

  // Reading the clipboard asks for the person's leave, and the browser's own paste does not. So the
  // keys are kept from the shell, which would run the command and cancel that.
  const isOurs = ({ target, defaultPrevented }: Event) =>
    !defaultPrevented &&
    isEditing() &&
    target instanceof Element &&
    !target.closest(ELSEWHERE) &&
    !hasDialog();
  document.addEventListener("keydown", (event) => {
    if (matchesKeys("Mod+V", event) && isOurs(event)) event.stopPropagation();
  });
  document.addEventListener("paste", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    paste(event.clipboardData?.getData("text/plain") || copied, besideSelection()).catch(report);
  });
}

/** It throws at once if they cannot be copied, so that a cut then deletes nothing. */
function copy(): Promise<void> | undefined {
  copied = stage.copy(selection.get());
  return navigator.clipboard?.writeText(copied).catch(() => {});
}

export async function pasteUnder(parent: string | undefined): Promise<void> {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  await paste(text ?? copied, parent);
}

function paste(text: string, parent: string | undefined): Promise<void> {
  return performAndSelect("Paste", { type: "paste", text, parent });
}

/** The parent of the active entity, or of the instance that it is a part of. */
function besideSelection(): string | undefined {
  const active = stage.entity(selection.get().at(-1) ?? "");
  return (active?.instance === undefined ? active : stage.entity(active.instance))?.parent;
}
