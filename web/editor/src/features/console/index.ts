// The console: what the game and the editor have said, under the project's present problems.

import { Ban, SquareTerminal } from "lucide-react";
import { bars, commands, panels, stage } from "../../api/index.js";
import { Console, Counts } from "./panel.js";
import { choices, clear } from "./state.js";
import "./console.css";

export function install(): void {
  panels.register({
    id: "console",
    title: "Console",
    icon: SquareTerminal,
    component: Console,
    place: "bottom",
  });
  bars.register({ id: "console", place: "status-left", component: Counts });
  commands.register({
    id: "console.clear",
    title: "Clear the console",
    group: "Console",
    icon: Ban,
    run: clear,
  });
  stage.state.subscribe((now, before) => {
    if (before.mode === "edit" && now.mode !== "edit" && choices.getState().clearsOnPlay) clear();
  });
}
