// The tree's context menu. A command that no feature has registered is left out.

import { ChevronsDownUp, ChevronsUpDown, Package, Plus } from "lucide-react";
import { openFile, selection, stage } from "../../api/index.js";
import { commandItems, type MenuItem } from "../../ui/index.js";
import { pasteUnder } from "./clipboard.js";
import { fold, isEditing } from "./view.js";

export function menuItems(): MenuItem[] {
  const active = stage.entity(selection.get().at(-1) ?? "");
  const creations = commandItems("Create");
  const create = creations.length > 0 && { label: "Create", icon: Plus, items: creations };
  if (!active) {
    return [
      create,
      "edit.paste",
      "edit.selectAll",
      "-",
      { label: "Open all", icon: ChevronsUpDown, run: () => fold(undefined, true) },
      { label: "Fold all", icon: ChevronsDownUp, run: () => fold(undefined, false) },
    ];
  }
  const { id, instance } = active;
  const { prefab } = stage.entity(instance ?? id) ?? {};
  const disabled = !isEditing();
  return [
    create,
    "-",
    "edit.cut",
    "edit.copy",
    "edit.paste",
    { label: "Paste as a child", disabled, run: () => pasteUnder(id) },
    "-",
    "edit.duplicate",
    "edit.rename",
    "edit.group",
    "edit.delete",
    "-",
    "prefab.make",
    prefab !== undefined && {
      label: "Open the prefab",
      icon: Package,
      disabled,
      run: () => openFile(prefab),
    },
    instance !== undefined && {
      label: "Select the instance",
      run: () => selection.set([instance]),
    },
    "-",
    "view.frame",
  ];
}
