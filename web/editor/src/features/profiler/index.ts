// The profiler: where a frame's time goes, what it draws, and how much memory is in use.

import { Gauge } from "lucide-react";
import { panels } from "../../api/index.js";
import { Profiler } from "./panel.js";
import "./profiler.css";

export function install(): void {
  panels.register({
    id: "profiler",
    title: "Profiler",
    icon: Gauge,
    component: Profiler,
    place: "bottom",
  });
}
