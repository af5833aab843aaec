// The lists that the shell is drawn from. It knows no panel or command that is not in them.

import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import { createStore, type StoreApi } from "zustand";

export interface Panel {
  id: string;
  title: string;
  icon: LucideIcon;
  component: ComponentType;
  /** Where the default layout has it. */
  place: "centre" | "left" | "right" | "bottom";
  /** Left out of the default layout, until something opens it. */
  closed?: boolean;
}

export interface Command {
  id: string;
  /** As a menu and the palette show it, such as "Frame selection". */
  title: string;
  /** Its heading in the palette. "File", "Edit", "Create", "View" and "Play" are also menus. */
  group: string;
  /** A menu draws a line between commands whose sections differ. */
  section?: string;
  icon?: LucideIcon;
  /** Such as "Mod+Shift+Z", "F2" or "W". Mod is Command on a Mac, and Ctrl elsewhere. */
  keys?: string[];
  /** Whether its keys work in a text field, and while a game has the keyboard. */
  everywhere?: boolean;
  /** The panels in which its keys work, if not all. Such keys do not repeat while they are held. */
  within?: readonly string[];
  enabled?(): boolean;
  checked?(): boolean;
  run(): unknown;
}

export interface BarItem {
  id: string;
  /** The middle or the right of the top bar, or the left or the right of the status bar. */
  place: "top-centre" | "top-right" | "status-left" | "status-right";
  component: ComponentType;
}

/** Says how a file is opened, such as by a double click or from a line of the console. */
export interface Opener {
  id: string;
  /** Of the openers that accept a path, the one that was registered first is used. */
  accepts(path: string, at?: Place): boolean;
  open(path: string, at?: Place): unknown;
}

export interface Place {
  line?: number | null;
  column?: number | null;
}

export class Registry<Item extends { id: string }> {
  /** In the order of registration. */
  readonly items: StoreApi<readonly Item[]> = createStore<readonly Item[]>(() => []);

  /** Returns the function that takes the items away again. */
  register(...items: Item[]): () => void {
    const taken = items.find(({ id }) => this.get(id));
    if (taken) throw new Error(`"${taken.id}" is registered already.`);
    this.items.setState((all) => [...all, ...items], true);
    return () => this.items.setState((all) => all.filter((it) => !items.includes(it)), true);
  }

  get(id: string): Item | undefined {
    return this.items.getState().find((item) => item.id === id);
  }
}

export const panels = new Registry<Panel>();
export const commands = new Registry<Command>();
export const bars = new Registry<BarItem>();
export const openers = new Registry<Opener>();
