// Where the panels are: the default layout, the one that was left, and moving among them.

import type { DockviewApi, IDockviewPanel, SerializedDockview } from "dockview-react";
import { type Panel, panels, preference, wantedPanel } from "../api/index.js";

const last = preference<{ layout?: SerializedDockview }>("layout", {});
let current: DockviewApi | undefined;

const DIRECTIONS = { left: "left", right: "right", bottom: "below", centre: "above" } as const;

/** The dock, once it is on the page. */
export function dock(): DockviewApi {
  if (!current) throw new Error("The panels are not on the page yet.");
  return current;
}

export function adopt(api: DockviewApi): void {
  current = api;
  arrange(last.getState().layout);
  api.onDidLayoutChange(() => last.setState({ layout: api.toJSON() }));
  panels.items.subscribe(() => {
    for (const open of api.panels) if (!panels.get(open.id)) open.api.close();
  });
  wantedPanel.subscribe((wanted) => wanted && show(wanted.id, wanted.focus));
}

/** Puts the panels as `layout` has them. With none, or one that does not fit, as by default. */
export function arrange(layout?: SerializedDockview): void {
  const api = dock();
  try {
    if (layout && Object.keys(layout.panels).every((id) => panels.get(id))) {
      api.fromJSON(layout);
      return;
    }
  } catch {
    // It was kept by another version of the dock.
  }
  api.clear();
  const all = panels.items.getState().filter((panel) => !panel.closed);
  const clamp = (least: number, size: number, most: number) =>
    Math.round(Math.min(most, Math.max(least, size)));
  // In this order, the bottom runs under the left and the centre, and the right is of full height.
  const [, left, bottom, right] = (["centre", "left", "bottom", "right"] as const).map(
    (place) => all.filter((panel) => panel.place === place).map((it, at) => add(it, at > 0))[0],
  );
  // What one gives up goes to the last group of its row, so the right comes after the left.
  left?.group.api.setSize({ width: clamp(250, innerWidth * 0.155, 340) });
  right?.group.api.setSize({ width: clamp(310, innerWidth * 0.19, 400) });
  bottom?.group.api.setSize({ height: clamp(215, innerHeight * 0.27, 340) });
}

/** Adds a panel beside another that has the same place, or else at that side of the window. */
function add({ id, title, place }: Panel, inactive: boolean): IDockviewPanel {
  const api = dock();
  const fellow = api.panels.find((open) => panels.get(open.id)?.place === place);
  const position = fellow ? { referenceGroup: fellow.group } : { direction: DIRECTIONS[place] };
  const size = { initialWidth: place === "centre" ? undefined : 300, initialHeight: 240 };
  const least = { minimumWidth: 200, minimumHeight: 110 };
  const sized = fellow || place === "centre" ? least : { ...least, ...size };
  return api.addPanel({ id, title, component: "panel", position, inactive, ...sized });
}

function show(id: string, takesFocus: boolean): void {
  const [api, panel] = [dock(), panels.get(id)];
  if (!panel) return;
  const open = api.getPanel(id) ?? add(panel, false);
  if (api.hasMaximizedGroup() && !open.api.isMaximized()) api.exitMaximizedGroup();
  // Making a panel active puts its element in again, which would take the focus out of it.
  if (!open.api.isVisible) open.api.setActive();
  if (takesFocus) focus(open);
}

/** Gives the keyboard to a panel's main control, unless something in it has taken it. */
function focus(panel: IDockviewPanel): void {
  // A panel that has just come to the front is not drawn yet.
  setTimeout(() => {
    const body = document.querySelector<HTMLElement>(`[data-panel="${CSS.escape(panel.id)}"]`);
    if (body?.contains(document.activeElement)) return;
    const find = (selector: string) => body?.querySelector<HTMLElement>(selector);
    (find("[data-main]") ?? find("input, button") ?? body)?.focus({ preventScroll: true });
  });
}

/** Moves the keyboard to the next group of panels, or with −1 to the one before. */
export function focusNextGroup(step: 1 | -1): void {
  const { groups } = dock();
  const at = groups.findIndex((group) => group.element.contains(document.activeElement));
  const panel = groups.at((Math.max(at, step < 0 ? 0 : -1) + step) % groups.length)?.activePanel;
  if (panel) show(panel.id, true);
}
