// The Inspector: the selection's components, as forms made from their schemas.

import { SlidersHorizontal } from "lucide-react";
import { commands, panels } from "../../api/index.js";
import { ADD_COMPONENT } from "./adding.js";
import { InspectorPanel } from "./panel.js";
import { PREFAB_COMMANDS } from "./prefabs.js";
import "./inspector.css";

export function install(): void {
  panels.register({
    id: "inspector",
    title: "Inspector",
    icon: SlidersHorizontal,
    component: InspectorPanel,
    place: "right",
  });
  commands.register(ADD_COMPONENT, ...PREFAB_COMMANDS);
}
