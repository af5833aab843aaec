// Where the panel is, and what it lists there. It outlasts the panel, which a tab can hide.

import { createStore, useStore } from "zustand";
import { notify, preference, project } from "../../api/index.js";
import {
  fileItem,
  fileOf,
  folderOf,
  type Item,
  isSupport,
  isWithin,
  type Kind,
  nameOf,
} from "./kinds.js";

export const TILE_SIZES = { small: 48, medium: 76, large: 128 } as const;

export const view = preference("content", {
  folder: "",
  size: "medium" as keyof typeof TILE_SIZES,
  details: true,
});

export interface Browsing {
  search: string;
  filter: Kind | "all";
  /** The paths that are selected. The last has the keyboard. */
  chosen: readonly string[];
  /** Folders that have been made and hold nothing yet. A project has only files. */
  fresh: readonly string[];
}

export const browsing = createStore<Browsing>(() => ({
  search: "",
  filter: "all",
  chosen: [],
  fresh: [],
}));

/** Goes up with each change to the project, and `looks` with each that may change a picture. */
export const changes = createStore(() => ({ all: 0, looks: 0 }));

export function followProject(): void {
  const count = (mayShow: boolean) =>
    changes.setState(({ all, looks }) => ({ all: all + 1, looks: looks + Number(mayShow) }));
  const isUnseen = (path: string) => ["level", "script"].includes(fileItem(path).kind);
  project.onChange(({ files }) => count(!files.every(({ path }) => isUnseen(path))));
  project.onResync(() => count(true));
}

const byName = new Intl.Collator("en", { numeric: true }).compare;
let known: { files: readonly string[]; fresh: readonly string[]; folders: Set<string> } | undefined;

/** Every folder, each just after the one that it is in. The project's own is "". */
export function allFolders(): ReadonlySet<string> {
  const [{ files }, { fresh }] = [project.state.getState(), browsing.getState()];
  if (known?.files === files && known.fresh === fresh) return known.folders;
  const found = new Set([""]);
  for (let folder of [...files.map(folderOf), ...fresh]) {
    for (; !found.has(folder); folder = folderOf(folder)) found.add(folder);
  }
  const inTreeOrder = (a: string, b: string) => {
    const [x, y] = [a.split("/"), b.split("/")];
    const at = x.findIndex((name, depth) => name !== y[depth]);
    return at < 0 ? -1 : at >= y.length ? 1 : byName(x[at], y[at]) || (x[at] < y[at] ? -1 : 1);
  };
  known = { files, fresh, folders: new Set([...found].sort(inTreeOrder)) };
  return known.folders;
}

export function useFolders(): ReadonlySet<string> {
  useStore(project.state, (state) => state.files);
  useStore(browsing, (state) => state.fresh);
  return allFolders();
}

/** The folder that is open: the one that was chosen, or the nearest above it that is still there. */
export function currentFolder(): string {
  let { folder } = view.getState();
  while (!allFolders().has(folder)) folder = folderOf(folder);
  return folder;
}

export function itemAt(path: string): Item {
  return allFolders().has(path) ? { path, kind: "folder" } : fileItem(path);
}

/** What is in `folder`. A search or a filter looks below it too. */
export function list(
  files: readonly string[],
  folder: string,
  search: string,
  filter: Browsing["filter"],
): Item[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const isDeep = words.length > 0 || filter !== "all";
  const isListed = (path: string) => {
    if (!isDeep) return path !== "" && folderOf(path) === folder;
    const way = path.slice(folder.length).toLowerCase();
    return isWithin(path, folder) && words.every((word) => way.includes(word));
  };
  const folders = isDeep ? [] : [...allFolders()].filter(isListed).map(itemAt);
  const isWanted = ({ path, kind }: Item) =>
    filter === "all" ? !isSupport(path) : kind === filter;
  const found = files.filter(isListed).map(fileItem).filter(isWanted);
  return [...folders, ...found.sort((a, b) => byName(nameOf(a.path), nameOf(b.path)))];
}

export function enter(folder: string): void {
  view.setState({ folder });
  browsing.setState({ search: "", chosen: [] });
}

/** Opens the folder that `path` is in, and selects it. */
export function goTo(path: string): void {
  const file = fileOf(path);
  if (!allFolders().has(file) && !project.state.getState().files.includes(file)) {
    notify("info", `${file} is not one of the project's files.`);
    return;
  }
  view.setState({ folder: folderOf(file) });
  browsing.setState({ search: "", filter: isSupport(file) ? "other" : "all", chosen: [file] });
}
