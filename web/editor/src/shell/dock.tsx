// The panels, docked. One that is behind another's tab is unmounted, and so costs nothing.

import {
  DockviewReact,
  type DockviewTheme,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
} from "dockview-react";
import { Bug, LayoutDashboard, X } from "lucide-react";
import { type ReactNode, useCallback, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import { type Panel, panels, problemsOf, runCommand } from "../api/index.js";
import { Button, Empty } from "../ui/index.js";
import { adopt } from "./arrangement.js";
import { Fence } from "./fence.js";
import "dockview-react/dist/styles/dockview.css";
import "./dock.css";

const THEME: DockviewTheme = {
  name: "trefoil",
  className: "dockview-theme-dark shell-dock-theme",
  gap: 4,
  dndTabIndicator: "line",
};

const COMPONENTS = { panel: Body };

export function Dock(): ReactNode {
  return (
    <main className="shell-dock">
      <DockviewReact
        theme={THEME}
        components={COMPONENTS}
        defaultTabComponent={Tab}
        watermarkComponent={NoPanels}
        floatingGroupBounds="boundedWithinViewport"
        onReady={({ api }) => adopt(api)}
      />
    </main>
  );
}

function usePanel(id: string): Panel | undefined {
  return useStore(panels.items, (all) => all.find((panel) => panel.id === id));
}

function Body({ api }: IDockviewPanelProps): ReactNode {
  const panel = usePanel(api.id);
  const subscribe = useCallback(
    (onChange: () => void) => {
      const listener = api.onDidVisibilityChange(onChange);
      return () => listener.dispose();
    },
    [api],
  );
  const isVisible = useSyncExternalStore(subscribe, () => api.isVisible);
  if (!panel || !isVisible) return null;
  const failed = (thrown: unknown, retry: () => void) => (
    <Empty icon={Bug} title="This panel has hit a bug" hint={problemsOf(thrown)[0]?.cause}>
      <Button onClick={retry}>Try again</Button>
    </Empty>
  );
  return (
    <section className="shell-panel" data-panel={panel.id} aria-label={panel.title} tabIndex={-1}>
      <Fence fallback={failed}>
        <panel.component />
      </Fence>
    </section>
  );
}

function Tab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const panel = usePanel(api.id);
  if (!panel) return null;
  const maximise = () => (api.isMaximized() ? api.exitMaximized() : api.maximize());
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the dock's own element around it is the tab.
    <div
      className="shell-tab"
      onDoubleClick={maximise}
      onAuxClick={(event) => event.button === 1 && api.close()}
    >
      <panel.icon />
      <span>{panel.title}</span>
      <button
        type="button"
        tabIndex={-1}
        aria-label={`Close ${panel.title}`}
        onPointerDown={(event) => event.preventDefault()}
        onClick={() => api.close()}
      >
        <X />
      </button>
    </div>
  );
}

function NoPanels(): ReactNode {
  return (
    <Empty icon={LayoutDashboard} title="Every panel is closed" hint="The Window menu opens them.">
      <Button onClick={() => runCommand("window.reset")}>Reset the layout</Button>
    </Empty>
  );
}
