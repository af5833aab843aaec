// What the graph and its forms share: one layer of one entity's Animator, and the ways to change it.

import { askDialog } from "../../../ui/index.js";
import type { Change, End, Graph, Machine, Review, Transition } from "../types.js";

/** A box, or a transition by one of its arrows. */
export type Chosen = { state: End; transition?: undefined } | { transition: number; from: End };

export interface Board {
  /** 0 is the base. */
  layer: number;
  machine: Machine;
  graph: Graph;
  review: Review;
  chosen: Chosen | undefined;
  choose(chosen: Chosen | undefined): void;
  /** One undo step of that name. Resolves with nothing if it was refused. */
  change(name: string, change: Change): Promise<{ state: string | null } | undefined>;
}

export const titleOf = (end: End): string => (end === null ? "Any state" : end || "Nothing");

/** When a transition is taken, in words. */
export function conditionOf({ when, atEnd }: Transition): string {
  return [atEnd && "at its end", when && `when ${when}`].filter(Boolean).join(", ") || "at once";
}

/** What a transition can lead to: the boxes, and then the clips that have none. */
export function targetsOf({ graph, review }: Board): string[] {
  const boxes = graph.nodes.flatMap(({ name }) => name ?? []);
  return [...new Set([...boxes, ...review.clips.map(({ name }) => name)])];
}

export async function connect(board: Board, from: End, to: string): Promise<void> {
  const transition = board.machine.transitions.length;
  const name = `Add a transition from ${titleOf(from)} to ${titleOf(to)}`;
  if (await board.change(name, { op: "connect", from, to })) board.choose({ transition, from });
}

export function rename(board: Board, state: string, name: string): void {
  void board.change(`Rename the state ${state}`, { op: "rename", state, name });
}

export async function askToRename(board: Board, state: string): Promise<void> {
  const name = await askDialog({
    title: "Rename the state",
    label: "Name",
    value: state,
    action: "Rename",
  });
  if (name) rename(board, state, name);
}

/** Deletes a state, or one arrow of a transition. */
export function remove(board: Board, chosen: Chosen): void {
  if (chosen.transition !== undefined) {
    void board.change("Delete a transition", { op: "disconnect", ...chosen });
  } else if (chosen.state) {
    void board.change(`Delete the state ${chosen.state}`, { op: "delete", state: chosen.state });
  }
  board.choose(undefined);
}
