// The Hierarchy: the open levels and prefabs, and the entities of the one that is shown.

import { ListTree } from "lucide-react";
import { panels } from "../../api/index.js";
import { installClipboard } from "./clipboard.js";
import { installEdits } from "./commands.js";
import { installFiles } from "./files.js";
import { Hierarchy } from "./panel.js";
import { followSelection } from "./view.js";

export function install(): void {
  panels.register({
    id: "hierarchy",
    title: "Hierarchy",
    icon: ListTree,
    component: Hierarchy,
    place: "left",
  });
  installFiles();
  installClipboard();
  installEdits();
  followSelection();
}
