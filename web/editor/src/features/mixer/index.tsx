// The mixer: buses, sounds and music, as the files under audio/ have them.

import { SlidersVertical } from "lucide-react";
import { panels } from "../../api/index.js";
import { followPlay } from "./desk.js";
import { MixerPanel } from "./panel.js";
import "./mixer.css";

export function install(): void {
  panels.register({
    id: "mixer",
    title: "Mixer",
    icon: SlidersVertical,
    component: MixerPanel,
    place: "bottom",
    closed: true,
  });
  followPlay();
}
