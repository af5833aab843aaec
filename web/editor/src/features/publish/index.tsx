// The Publish panel: the game as a site, what that weighs, and whose work is in it.

import { Rocket } from "lucide-react";
import { commands, panels, project, showPanel } from "../../api/index.js";
import { PublishPanel } from "./panel.js";
import { outdate } from "./state.js";
import "./publish.css";

export function install(): void {
  const [title, icon] = ["Publish", Rocket];
  const component = PublishPanel;
  panels.register({ id: "publish", title, icon, component, place: "centre", closed: true });
  commands.register({
    id: "file.publish",
    title: "Publish…",
    group: "File",
    section: "project",
    icon,
    run: () => showPanel("publish"),
  });
  project.onChange(outdate);
  project.onResync(outdate);
}
