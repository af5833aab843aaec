// What the panel lists, and what can be done about each row.

import { createStore } from "zustand";
import { type AgentCall, type Json, project, report, selection, stage } from "../../api/index.js";

/** A change in the journal, or one that waits to get into it. */
export interface Entry {
  number: number;
  name: string;
  by: string;
  isAgent: boolean;
  time: number;
  /** The id of the call that made it. */
  call: string;
  standing: "waiting" | "stands" | "undone" | "fixed";
  /** Why it waits. */
  why: string | null;
}

export interface Journal {
  /** The latest first. */
  changes: Entry[];
  waiting: Entry[];
}

/** What a change does to one file: by entity where that says it all, and else by line. */
export interface Shown {
  path: string;
  was: "created" | "changed" | "deleted";
  entities: EntityDifference[];
  lines: string[];
  /** How many entities or lines are left out. */
  more: number;
  /** The ids of all the entities that it made or changed. */
  touched: string[];
}

/** `EntityDifference` in crates/document. */
export interface EntityDifference {
  id: string;
  name: string;
  change: "added" | "removed" | "changed" | "moved";
  fields: { child?: string; component?: string; field?: string; before?: Json; after?: Json }[];
}

/** A call, a change, or a call with the change that it made. */
export interface Item {
  key: string;
  time: number;
  call?: AgentCall;
  entry?: Entry;
}

export const view = createStore<{ shows: "agents" | "history"; chosen?: string }>(() => ({
  shows: "agents",
}));

/** Nothing until it has been read. It is kept up only while the panel shows. */
export const journal = createStore<Journal | undefined>(() => undefined);

/** Keeps `journal` up, with one read at a time however many changes come, until it is stopped. */
export function followJournal(): () => void {
  let [isReading, isStale] = [false, false];
  const read = async () => {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale) {
      isStale = false;
      const fresh = await project.call<Journal>("history_list").catch(report);
      if (fresh) journal.setState(fresh, true);
    }
    isReading = false;
  };
  const stops = [
    project.onChange(read),
    project.onResync(read),
    project.state.subscribe((now, was) => now.waiting !== was.waiting && read()),
  ];
  void read();
  return () => {
    isStale = false;
    for (const stop of stops) stop();
  };
}

/** What waits, the oldest first, and then the rest, the latest first. */
export function itemsOf(
  shows: "agents" | "history",
  { changes, waiting }: Journal,
  calls: readonly AgentCall[],
): Item[] {
  const loose = new Map(calls.map((call) => [call.id, call]));
  const item = (entry: Entry): Item => {
    const call = loose.get(entry.call);
    loose.delete(entry.call);
    // A row keeps its key from the start of its call, through its review, into the journal.
    return {
      key: entry.isAgent && entry.call ? entry.call : `${entry.number}`,
      time: entry.time,
      entry,
      call,
    };
  };
  const held = waiting.map(item);
  const isHeld = new Set(held.map(({ key }) => key));
  const made = changes.filter((it) => shows === "history" || it.isAgent).map(item);
  const others = shows === "history" ? [] : [...loose.values()].reverse();
  const rest = [...others.map((call) => ({ key: call.id, time: call.time, call })), ...made];
  return [...held, ...rest.filter(({ key }) => !isHeld.has(key)).sort((a, b) => b.time - a.time)];
}

export async function filesOf({ standing, number }: Entry): Promise<Shown[]> {
  const which = { [standing === "waiting" ? "review" : "change"]: number };
  return (await project.call<{ files: Shown[] }>("history_show", which)).files;
}

/** Selects those of the entities that are there, and shows their level or prefab to do so. */
export async function reveal(path: string, ids: readonly string[]): Promise<void> {
  const { shown, mode } = stage.state.getState();
  if (path !== shown) {
    if (mode !== "edit" || !project.state.getState().files.includes(path)) return;
    await stage.open(path);
  }
  const present = ids.filter((id) => stage.entity(id));
  if (present.length > 0) selection.set(present);
}

/** The same for all that a change touched: in the level that is shown, if it touched that. */
export async function revealAll(files: readonly Shown[]): Promise<void> {
  const scenes = files.filter(({ touched }) => touched.length > 0);
  const scene = scenes.find(({ path }) => path === stage.state.getState().shown) ?? scenes[0];
  if (scene) await reveal(scene.path, scene.touched);
}

/** One after another, and no further than the first that is refused. */
export async function decide(
  verdict: "accept" | "reject",
  entries: readonly Entry[],
): Promise<void> {
  for (const { number } of entries) await project.call("review", { [verdict]: number });
}

export async function rewind(action: "undo" | "redo", { number }: Entry): Promise<void> {
  await project.call("history", { action, change: number });
}
