// The shell's own commands.

import { FileSearch, Keyboard, Redo2, Search, SunMoon, Undo2 } from "lucide-react";
import {
  type Command,
  commands,
  notify,
  type Outcome,
  play,
  project,
  stage,
  theme,
} from "../api/index.js";
import { showShortcuts } from "./help.js";
import { palette } from "./palette.js";

export function installHistory(): void {
  commands.register(
    rewinding("undo", "Undo", Undo2, ["Mod+Z"]),
    rewinding("redo", "Redo", Redo2, ["Mod+Shift+Z", "Mod+Y"]),
  );
}

/**
 * The history is the project's, so these take an agent's change as readily as this page's own.
 * During Play it is that of the edits to the game, and no file changes.
 */
function rewinding(
  action: "undo" | "redo",
  verb: string,
  icon: Command["icon"],
  keys: string[],
): Command {
  const isLive = () => stage.state.getState().mode !== "edit";
  const next = () => (isLive() ? play.state : project.state).getState()[action];
  return {
    id: `edit.${action}`,
    get title() {
      return next() ? `${verb}: ${next()}` : verb;
    },
    group: "Edit",
    section: "history",
    icon,
    keys,
    // A change that is on its way is not named yet, and will be there when this call arrives.
    enabled: () => next() !== undefined || (!isLive() && project.state.getState().unanswered > 0),
    async run() {
      if (isLive()) return notify("info", play[action]() ?? `Nothing to ${action}`);
      const done = await project.call<Outcome & { name: string }>("history", { action });
      // It may be in a file that is not on the stage.
      notify("info", done.name, done.files?.flatMap(({ path }) => path ?? []).join(", "));
    },
  };
}

export function installView(): void {
  commands.register(
    {
      id: "file.find",
      title: "Open a file…",
      group: "File",
      icon: FileSearch,
      keys: ["Mod+O"],
      everywhere: true,
      run: () => palette.setState("files", true),
    },
    {
      id: "file.save",
      title: "Check that all is saved",
      group: "Keyboard",
      keys: ["Mod+S"],
      everywhere: true,
      run() {
        if (project.state.getState().link === "open") {
          notify("success", "Saved", "Each change to a level is saved as you make it.");
        } else {
          notify("warning", "Not connected", "Your changes are saved when the server is back.");
        }
      },
    },
    {
      id: "view.palette",
      title: "Search commands, entities and files",
      group: "View",
      section: "shell",
      icon: Search,
      keys: ["Mod+K", "Mod+Shift+P"],
      everywhere: true,
      run: () => palette.setState("all", true),
    },
    {
      id: "view.theme",
      title: "Light theme",
      group: "View",
      section: "shell",
      icon: SunMoon,
      checked: () => theme.getState().name === "light",
      run: () => theme.setState(({ name }) => ({ name: name === "dark" ? "light" : "dark" })),
    },
    {
      id: "view.shortcuts",
      title: "Keyboard shortcuts",
      group: "View",
      section: "shell",
      icon: Keyboard,
      keys: ["F1"],
      everywhere: true,
      run: showShortcuts,
    },
  );
}
