// The window around the panels. It draws what the registries hold, and knows no feature.

import type { ReactNode } from "react";
import { project, theme } from "../api/index.js";
import { Dialogs } from "../ui/index.js";
import { LinkBanner, StatusBar, TopBar } from "./bars.js";
import { installHistory, installView } from "./commands.js";
import { Dock } from "./dock.js";
import { installLayouts } from "./layouts.js";
import { Notices } from "./notices.js";
import { Palette } from "./palette.js";
import { attachShortcuts } from "./shortcuts.js";
import { attachTips } from "./tips.js";
import "./shell.css";

/** Installs the features between the shell's own commands, which begin and end the menus. */
export function installShell(features: readonly (() => void)[]): void {
  installHistory();
  for (const install of features) install();
  installView();
  installLayouts();
  attachShortcuts();
  attachTips();

  const paint = () => {
    document.documentElement.dataset.theme = theme.getState().name;
  };
  paint();
  theme.subscribe(paint);
  project.state.subscribe(({ name }) => {
    document.title = name ? `${name} · Trefoil` : "Trefoil";
  });
  window.addEventListener("beforeunload", (event) => {
    const { link, unanswered } = project.state.getState();
    if (link === "lost" && unanswered > 0) event.preventDefault();
  });
}

export function Shell(): ReactNode {
  return (
    <div className="shell">
      <TopBar />
      <LinkBanner />
      <Dock />
      <StatusBar />
      <Palette />
      <Dialogs />
      <Notices />
    </div>
  );
}
