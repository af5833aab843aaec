// The Window menu: panels, and layouts that are kept under a name.

import type { SerializedDockview } from "dockview-react";
import { LayoutDashboard, Maximize2, Save, Trash2, X } from "lucide-react";
import { type Command, commands, type Panel, panels, preference, showPanel } from "../api/index.js";
import { askDialog, commandItems, IS_MAC, type MenuItem } from "../ui/index.js";
import { arrange, dock, focusNextGroup } from "./arrangement.js";

interface Saved {
  name: string;
  layout: SerializedDockview;
}

const layouts = preference<{ saved: Saved[] }>("layouts", { saved: [] });

/** The panels that Alt and a digit go to, from 1. */
const NUMBERED = ["viewport", "hierarchy", "inspector", "content", "code", "console"];

export function installLayouts(): void {
  let remove = () => {};
  const follow = () => {
    remove();
    const saved = layouts.getState().saved.map(layoutCommand);
    remove = commands.register(...panels.items.getState().map(panelCommand), ...OTHERS, ...saved);
  };
  follow();
  panels.items.subscribe(follow);
  layouts.subscribe(follow);
}

export function windowMenu(): MenuItem[] {
  const { saved } = layouts.getState();
  const items = saved.map(({ name }) => ({ label: name, run: () => forget(name) }));
  const deleting = saved.length > 0 && { label: "Delete a layout", icon: Trash2, items };
  return [...commandItems("Window").slice(0, -1), deleting];
}

function panelCommand({ id, title, icon }: Panel): Command {
  const keys = NUMBERED.includes(id) ? [`Alt+${NUMBERED.indexOf(id) + 1}`] : [];
  const run = () => showPanel(id);
  // On a Mac, these keys type symbols.
  const command = { title, group: "Window", section: "panels", icon, keys, everywhere: !IS_MAC };
  return { id: `window.show.${id}`, ...command, run };
}

function layoutCommand({ name, layout }: Saved): Command {
  const [id, title] = [`window.layout.${name}`, `Layout: ${name}`];
  const run = () => arrange(layout);
  return { id, title, group: "Window", section: "layouts", icon: LayoutDashboard, run };
}

function forget(name: string): void {
  layouts.setState(({ saved }) => ({ saved: saved.filter((it) => it.name !== name) }));
}

async function save(): Promise<void> {
  const isTaken = (name: string) => layouts.getState().saved.some((it) => it.name === name);
  const hint = (name: string) => (isTaken(name) ? "It replaces the layout of that name." : "");
  const name = await askDialog({ title: "Save the layout", label: "Name", action: "Save", hint });
  if (name === undefined) return;
  forget(name);
  layouts.setState(({ saved }) => ({ saved: [...saved, { name, layout: dock().toJSON() }] }));
}

const OTHERS: Command[] = [
  {
    id: "window.maximise",
    title: "Maximise the panel",
    group: "Window",
    icon: Maximize2,
    keys: ["Shift+Space"],
    checked: () => dock().hasMaximizedGroup(),
    run: () => {
      if (dock().hasMaximizedGroup()) dock().exitMaximizedGroup();
      else dock().activePanel?.api.maximize();
    },
  },
  {
    id: "window.close",
    title: "Close the panel",
    group: "Window",
    icon: X,
    enabled: () => dock().activePanel !== undefined,
    run: () => dock().activePanel?.api.close(),
  },
  ...([1, -1] as const).map((step) => ({
    id: step > 0 ? "window.next" : "window.previous",
    title: step > 0 ? "Go to the next panel" : "Go to the previous panel",
    group: "Keyboard",
    keys: [step > 0 ? "F6" : "Shift+F6"],
    everywhere: true,
    run: () => focusNextGroup(step),
  })),
  {
    id: "window.save",
    title: "Save the layout…",
    group: "Window",
    section: "layouts",
    icon: Save,
    run: save,
  },
  {
    id: "window.reset",
    title: "Reset the layout",
    group: "Window",
    section: "layouts",
    icon: LayoutDashboard,
    run: () => arrange(),
  },
];
