// The Screens panel: HUDs and menus, their text and their theme, beside a live preview.

import { LayoutTemplate } from "lucide-react";
import { commands, openers, panels, showPanel } from "../../api/index.js";
import { screenName, state } from "./model.js";
import { Panel } from "./panel.js";
import "./screens.css";

export function install(): void {
  const [title, icon] = ["Screens", LayoutTemplate];
  panels.register({ id: "screens", title, icon, component: Panel, place: "centre", closed: true });
  const run = () => showPanel("screens");
  commands.register({ id: "file.screens", title, group: "File", section: "project", icon, run });
  openers.register({
    id: "screens",
    accepts: (path) => screenName(path) !== undefined,
    open(path) {
      state.setState({ screen: screenName(path), place: [] });
      run();
    },
  });
}
