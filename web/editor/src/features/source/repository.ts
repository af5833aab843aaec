// What git says of the project, and what the user has chosen to commit. It lasts while the panel is closed.

import { createStore } from "zustand";
import { type Json, notify, type Problem, problemsOf, project } from "../../api/index.js";

/** `ChangedFile` in crates/workspace. */
export interface ChangedFile {
  path: string;
  state: "added" | "changed" | "deleted" | "conflict";
  isStaged: boolean;
}

/** The reply of `git_status` where there is a repository. */
export interface Standing {
  hasRepository: true;
  branch?: string;
  head?: string;
  underway?: string;
  files: ChangedFile[];
  more: number;
  private: number;
  commits: { id: string; author: string; time: number; subject: string }[];
  hasDriver: boolean;
}

/** `FieldDifference` in crates/document. */
export interface FieldDifference {
  child?: string;
  component?: string;
  field?: string;
  before?: Json;
  after?: Json;
}

export interface EntityDifference {
  id: string;
  name: string;
  change: "added" | "removed" | "changed" | "moved";
  fields: FieldDifference[];
}

export interface Hunk {
  line: number;
  lines: string[];
}

/** `Difference` in crates/workspace. */
export type Difference =
  | { form: "entities"; own: FieldDifference[]; entities: EntityDifference[]; more: number }
  | { form: "lines"; hunks: Hunk[]; more: number; problem: Problem | null }
  | { form: "bytes"; before: number | null; after: number | null };

type Status = Standing | { hasRepository: false };

export interface Source {
  status?: Status;
  /** Why there is no status. */
  failure?: Problem;
  /** Why the last commit or setting up was refused. */
  refusal?: readonly Problem[];
  isBusy: boolean;
  message: string;
  /** The tick boxes that the user has touched. */
  ticks: ReadonlyMap<string, boolean>;
  /** The files whose differences are shown. */
  unfolded: readonly string[];
}

export const source = createStore<Source>(() => ({
  isBusy: false,
  message: "",
  ticks: new Map(),
  unfolded: [],
}));

let [isLooking, isWanted] = [false, false];

/** Asks git again, after any question that is still on its way. */
export async function refresh(): Promise<void> {
  isWanted = true;
  if (isLooking) return;
  isLooking = true;
  while (isWanted) {
    isWanted = false;
    await project.call<Status>("git_status").then(take, (thrown) => {
      source.setState({ status: undefined, failure: problemsOf(thrown)[0] });
    });
  }
  isLooking = false;
}

function take(status: Status): void {
  const paths = new Set(status.hasRepository ? status.files.map((file) => file.path) : []);
  source.setState(({ ticks, unfolded }) => ({
    status,
    failure: undefined,
    ticks: new Map([...ticks].filter(([path]) => paths.has(path))),
    unfolded: unfolded.filter((path) => paths.has(path)),
  }));
}

/** What a merge has staged is committed with it, whatever the user would choose. */
export function isForced(standing: Standing, file: ChangedFile): boolean {
  return standing.underway === "merge" && file.isStaged;
}

/** A file in conflict waits for a tick, which says that it is resolved. */
export function chosen({ status, ticks }: Source): ChangedFile[] {
  if (!status?.hasRepository) return [];
  const isChosen = (file: ChangedFile) => ticks.get(file.path) ?? file.state !== "conflict";
  return status.files.filter((file) => isForced(status, file) || isChosen(file));
}

export function tick(files: readonly ChangedFile[], isOn: boolean): void {
  const more = files.map(({ path }) => [path, isOn] as const);
  source.setState(({ ticks }) => ({ ticks: new Map([...ticks, ...more]) }));
}

/** What stands in the way of a commit, if anything does. */
export function obstacle(state: Source): string | undefined {
  const { status, message } = state;
  if (!status?.hasRepository) return "There is no repository.";
  if (status.underway && status.underway !== "merge") return `A ${status.underway} is under way.`;
  const files = chosen(state);
  if (!status.underway && files.length === 0) return "Tick the files to commit.";
  const isOpen = (file: ChangedFile) => file.state === "conflict" && !files.includes(file);
  if (status.underway && status.files.some(isOpen))
    return "Resolve each conflict, and tick its file.";
  return message.trim() ? undefined : "Write a message first.";
}

async function act(operation: string, args?: object): Promise<boolean> {
  if (source.getState().isBusy) return false;
  source.setState({ isBusy: true, refusal: undefined });
  try {
    take(await project.call<Status>(operation, args));
    return true;
  } catch (thrown) {
    source.setState({ refusal: problemsOf(thrown) });
    void refresh();
    return false;
  } finally {
    source.setState({ isBusy: false });
  }
}

export async function commit(): Promise<void> {
  const state = source.getState();
  const why = obstacle(state);
  if (why) return notify("info", why);
  const { message } = state;
  if (!(await act("git_commit", { message, paths: chosen(state).map((file) => file.path) })))
    return;
  if (source.getState().message === message) source.setState({ message: "" });
  notify("success", "Committed", message.trim().split("\n")[0]);
}

/** Makes a repository if there is none, and sets the merge driver. */
export async function setUp(): Promise<void> {
  if (await act("git_set_up")) notify("success", "Git now merges levels by entity and field.");
}
