// The page's one way to the project: the workspace's operations, and word of what has changed.

import type { Manifest, Problem } from "@trefoil/runtime/internal";
import type { StoreApi } from "zustand";

export interface ProjectState {
  link: "connecting" | "open" | "lost";
  /** While the link is lost: the name of another project that is served at this address now. */
  stranger?: string;
  /** How many calls wait for an answer, or for the link to come back. */
  unanswered: number;
  /** Tells this project from others that are served at the same address. */
  key: string;
  name: string;
  startLevel: string;
  /** The level or prefab that `--level` named. A new tab shows it first. */
  firstLevel?: string;
  /** The path of every file, sorted. */
  files: readonly string[];
  /** What is wrong with the scripts, the prefabs and `project.json` as they are now. */
  problems: readonly Problem[];
  /** The names of the changes that undo and redo would take. */
  undo?: string;
  redo?: string;
  /** How many changes of agents wait for review. */
  waiting: number;
}

/** `AgentCall` in crates/operations: one call of an agent, in a few words. */
export interface AgentCall {
  id: string;
  agent: string;
  tool: string;
  arguments: string;
  /** When it began, in milliseconds since 1970. */
  time: number;
  progress: "running" | "done" | "failed" | "refused" | "abandoned";
  result: string;
  milliseconds: number;
  /** The number of the change that it made, or under which that waits for review. */
  change: number | null;
  review: number | null;
}

/** One entry of the journal, whoever made it. */
export interface Change {
  number: number;
  name: string;
  /** "editor", "agent NAME", "outside" and so on. */
  by: string;
  files: Touch[];
}

export interface Touch {
  path: string;
  /** The hashes of its content, where it was there. */
  before?: string;
  after?: string;
  /** For a level or a prefab whose two versions can be read: a `Delta`, as JSON. */
  delta?: string;
}

/** What an operation that changes files answers. */
export interface Outcome {
  status: "done" | "unchanged" | "dryRun";
  change?: number;
  files?: { path: string; made?: string[]; changed?: string[]; removed?: string[] }[];
  diagnostics?: Problem[];
}

/** All of a game but its level. */
export interface Stock {
  /**
   * A `Game`, as JSON, with no entities. It has every prefab that loads, the last scripts that
   * compiled, and the levels and assets that those scripts can reach.
   */
  game: string;
  views: Manifest;
  sourceMap: string;
}

/** Which parts of the stock are new. */
export type Restock =
  /** `scripts` is a `Scripts`, as JSON. */
  | { part: "scripts"; scripts: string; sourceMap: string }
  | { part: "views"; views: Manifest }
  /** Prefabs, the input map, or the levels and assets that scripts can reach: ask for it again. */
  | { part: "game" }
  /** These assets cook to something else now. */
  | { part: "assets"; paths: string[] };

type Unsubscribe = () => void;

export interface Project {
  readonly state: StoreApi<ProjectState>;
  /** Resolves when `state` has been filled for the first time. */
  readonly ready: Promise<void>;
  /** The latest calls of agents, oldest first. */
  readonly agentCalls: StoreApi<readonly AgentCall[]>;
  /**
   * Calls an operation with a person's rights, and gives the fields of its reply and any `text`.
   * It rejects with `Refused`. Changes are made in the order of their calls, and each resolves
   * after its `onChange`. While the link is lost a call waits, and is then carried out once.
   */
  call<Reply = Outcome>(operation: string, args?: object): Promise<Reply>;
  /**
   * A file's exact text, with any byte-order mark, whether or not it parses, and the hash by which a
   * `Touch` names it. It is never older than a change that has been heard.
   */
  read(path: string): Promise<{ text: string; hash: string }>;
  /**
   * No `Restock` follows an edit to a level, so ask anew before each game. With `levels: false` it
   * has no levels and none is parsed, which is all that editing needs.
   */
  stock(options?: { levels: boolean }): Promise<Stock>;
  /**
   * Cooks models, images and fonts. `game` is a `Game`, as JSON, with only `models`, `rigs` and
   * `files`. They are then served at `cooked/HASH.glb` and `cooked/HASH.bin`.
   */
  assets(paths: readonly string[]): Promise<{ game: string; problems: Problem[] }>;
  /** Sends files to a scratch folder outside the project, and gives its path, for an import. */
  upload(files: readonly { path: string; content: Blob }[]): Promise<string>;
  /** Hears each change, in order. */
  onChange(listener: (change: Change) => void): Unsubscribe;
  onRestock(listener: (restock: Restock) => void): Unsubscribe;
  /** Hears of a gap, such as a restart of the server, in which anything may have changed. */
  onResync(listener: () => void): Unsubscribe;
}
