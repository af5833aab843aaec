// What can be done to the selected entities, other than through the clipboard.

import { CopyPlus, FolderInput, PencilLine, SquareDashed, Trash2 } from "lucide-react";
import { commands, type Gesture, selection, showPanel, stage } from "../../api/index.js";
import { chooseInPlace, isEditing, setFilter, titled, view, visit } from "./view.js";

export const hasSelection = (): boolean => selection.get().length > 0;

export function installEdits(): void {
  commands.register(
    {
      id: "edit.duplicate",
      title: "Duplicate",
      group: "Edit",
      section: "entities",
      icon: CopyPlus,
      keys: ["Mod+D"],
      enabled: hasSelection,
      run: () => make("Duplicate", "duplicate"),
    },
    {
      id: "edit.rename",
      title: "Rename",
      group: "Edit",
      section: "entities",
      icon: PencilLine,
      keys: ["F2"],
      enabled: () => isNameable(selection.get().at(-1)),
      run: () => rename(selection.get().at(-1)),
    },
    {
      id: "edit.group",
      title: "Group",
      group: "Edit",
      section: "entities",
      icon: FolderInput,
      keys: ["Mod+G"],
      enabled: () => isEditing() && hasSelection(),
      run: () => make("Group", "group"),
    },
    {
      id: "edit.delete",
      title: "Delete",
      group: "Edit",
      section: "entities",
      icon: Trash2,
      keys: ["Delete", "Backspace"],
      within: selection.panels,
      enabled: hasSelection,
      run: () => remove("Delete"),
    },
    {
      id: "edit.selectAll",
      title: "Select all",
      group: "Edit",
      section: "selection",
      icon: SquareDashed,
      keys: ["Mod+A"],
      enabled: () => stage.tree.counts().matches > 0,
      run: () => chooseInPlace(stage.tree.ids(0, stage.tree.counts().rows)),
    },
    {
      id: "edit.deselect",
      title: "Deselect",
      group: "Edit",
      section: "selection",
      keys: ["Escape"],
      enabled: hasSelection,
      run: () => selection.set([]),
    },
  );
}

async function make(verb: string, type: "duplicate" | "group"): Promise<void> {
  const entities = selection.get();
  await performAndSelect(titled(verb, entities), { type, entities });
}

/** What it makes is selected at once, so that the next key need not wait for the workspace. */
export async function performAndSelect(name: string, gesture: Gesture): Promise<void> {
  const [before, { shown }] = [selection.get(), stage.state.getState()];
  const made = await stage.perform(name, gesture, selection.set);
  if (!made && !hasSelection()) reselect(before, shown);
}

export async function remove(verb: string): Promise<void> {
  const [entities, { shown }] = [selection.get(), stage.state.getState()];
  const done = await stage.perform(titled(verb, entities), { type: "delete", entities });
  if (!done && !hasSelection()) reselect(entities, shown);
}

/** After a refusal, which took the selection with it while it was awaited. */
function reselect(ids: readonly string[], file: string | undefined): void {
  if (stage.state.getState().shown === file) selection.set(ids.filter((id) => stage.entity(id)));
}

/** A prefab's child has its name from the prefab. */
function isNameable(id: string | undefined): id is string {
  const entity = id === undefined ? undefined : stage.entity(id);
  return entity !== undefined && entity.instance === undefined;
}

export function rename(id: string | undefined): void {
  if (!isNameable(id)) return;
  if (stage.tree.position(id) === undefined) setFilter("");
  showPanel("hierarchy", { focus: false });
  visit(id);
  view.setState({ renaming: id });
}

export function move(entities: readonly string[], parent?: string, before?: string): void {
  const shown = () => visit(entities[entities.length - 1]);
  void stage.perform(titled("Move", entities), { type: "move", entities, parent, before }, shown);
}
