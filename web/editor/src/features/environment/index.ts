// The Environment panel: a level's sky, air and sun.

import { CloudSun } from "lucide-react";
import { panels } from "../../api/index.js";
import { EnvironmentPanel } from "./panel.js";
import "./environment.css";

export function install(): void {
  panels.register({
    id: "environment",
    title: "Environment",
    icon: CloudSun,
    component: EnvironmentPanel,
    place: "right",
  });
}
