// What can be done to files. Each is a call to the workspace, and so can be undone.

import {
  Copy,
  ExternalLink,
  FolderInput,
  FolderPlus,
  FolderSearch,
  MapPinPlus,
  Pencil,
  Trash2,
} from "lucide-react";
import {
  logProblem,
  notify,
  type Outcome,
  openFile,
  place,
  project,
  report,
  selection,
  stage,
} from "../../api/index.js";
import {
  askDialog,
  confirmDialog,
  Dialog,
  type MenuItem,
  Picker,
  showDialog,
} from "../../ui/index.js";
import {
  count,
  folderOf,
  type Item,
  isPlaceable,
  isWithin,
  join,
  KINDS,
  nameOf,
  splitName,
} from "./kinds.js";
import type { Deletion } from "./replies.js";
import { allFolders, browsing, currentFolder, enter, goTo } from "./state.js";

/** More names than this are only counted. */
const MAX_NAMED = 8;

export function open({ path, kind }: Item): void {
  if (kind === "folder") enter(path);
  else void openFile(path);
}

/** A script's imports would not follow it. */
export function canMove({ path }: Item): boolean {
  return path !== "" && path !== "project.json" && !isWithin(path, "scripts");
}

/** The menu of some items, or with none of the folder that is open. */
export function menuOf(items: readonly Item[]): MenuItem[] {
  const [item] = items;
  if (!item) {
    const folder = { label: "New folder…", icon: FolderPlus, run: newFolder };
    return ["content.import", "content.importFolder", "-", ...CREATING, folder];
  }
  const [isOne, isFixed] = [items.length === 1, !items.every(canMove)];
  const places = isOne && isPlaceable(item);
  return [
    places && {
      label: "Place in the level",
      icon: MapPinPlus,
      keys: "Enter",
      run: () => place(item.path),
    },
    isOne && {
      label: "Open",
      icon: ExternalLink,
      keys: places ? "Mod+Enter" : "Enter",
      run: () => open(item),
    },
    isOne &&
      folderOf(item.path) !== currentFolder() && {
        label: "Show in its folder",
        icon: FolderSearch,
        run: () => goTo(item.path),
      },
    "-",
    isOne && {
      label: "Rename…",
      icon: Pencil,
      keys: "F2",
      disabled: isFixed,
      run: () => rename(item),
    },
    { label: "Move to…", icon: FolderInput, disabled: isFixed, run: () => askWhere(items) },
    {
      label: isOne ? "Copy the path" : "Copy the paths",
      icon: Copy,
      run: () => navigator.clipboard.writeText(items.map(({ path }) => path).join("\n")),
    },
    "-",
    {
      label: "Delete…",
      icon: Trash2,
      keys: "Delete",
      disabled: item.path === "",
      run: () => remove(items),
    },
  ];
}

/** The commands that make a file. */
export const CREATING = ["level.new", "level.newPrefab", "code.newScript"];

/** What is wrong with a name for a new file or folder at `path`, if anything is. */
function checkName(name: string, path: string): string | undefined {
  if (/[/\\:*?"<>|#]|^\.|\.$/.test(name)) {
    return 'A name cannot start or end with a full stop, or hold any of / \\ : * ? " < > | #';
  }
  const all = [...project.state.getState().files, ...allFolders()];
  const taken = all.find((other) => other.toLowerCase() === path.toLowerCase());
  return taken && `${taken} exists already.`;
}

export async function rename(item: Item): Promise<void> {
  if (!canMove(item)) return;
  const [stem, ending] = splitName(item);
  const pathFor = (name: string) => join(folderOf(item.path), name + ending);
  const name = await askDialog({
    title: `Rename ${nameOf(item.path)}`,
    label: "Name",
    value: stem,
    action: "Rename",
    check: (name) => (name === stem ? undefined : checkName(name, pathFor(name))),
    hint: (name) => `${pathFor(name)}. Whatever names it is rewritten.`,
  });
  if (name === undefined || name === stem) return;
  if (await move(item.path, pathFor(name))) goTo(pathFor(name));
}

export function canMoveInto(item: Item, folder: string): boolean {
  const isOpen = folderOf(item.path) !== folder && !isWithin(folder, item.path);
  return isOpen && canMove(item) && !isWithin(folder, "scripts");
}

export async function moveInto(items: readonly Item[], folder: string): Promise<void> {
  for (const { path } of items.filter((item) => canMoveInto(item, folder))) {
    // A texture may have gone with a model before it.
    const isThere = allFolders().has(path) || project.state.getState().files.includes(path);
    if (isThere && !(await move(path, join(folder, nameOf(path))))) return;
  }
}

async function askWhere(items: readonly Item[]): Promise<void> {
  const { name } = project.state.getState();
  const choices = [...allFolders()]
    .filter((folder) => items.some((item) => canMoveInto(item, folder)))
    .map((id) => ({ id, label: id || `${name} (the project's folder)`, icon: KINDS.folder.icon }));
  const folder = await showDialog<string>((close) => (
    <Dialog title={`Move ${describe(items)} to`} onClose={() => close()}>
      <Picker label="Find a folder" choices={choices} onPick={({ id }) => close(id)} />
    </Dialog>
  ));
  if (folder !== undefined) await moveInto(items, folder);
}

/** Returns whether it has moved. */
async function move(from: string, to: string): Promise<boolean> {
  const moved = (path: string) => (isWithin(path, from) ? to + path.slice(from.length) : path);
  if (project.state.getState().files.some((file) => isWithin(file, from))) {
    const done = await project
      .call<Outcome & { references: number }>("assets_move", { from, to })
      .catch(report);
    if (!done) return false;
    const detail =
      done.references > 0 ? `Rewrote ${count(done.references, "reference")}.` : undefined;
    notify("success", `Moved to ${to}`, detail);
    warnOf(done.diagnostics);
  }
  browsing.setState(({ fresh }) => ({ fresh: fresh.map(moved) }));
  return true;
}

export function warnOf(problems: Outcome["diagnostics"] = []): void {
  for (const problem of problems) logProblem(problem);
  if (problems[0]) notify("warning", problems[0].cause, problems[0].remedy);
}

export async function remove(items: readonly Item[]): Promise<void> {
  const { files } = project.state.getState();
  const all = items.map(({ path }) => path);
  const paths = all.filter((path) => files.some((file) => isWithin(file, path)));
  if (paths.length > 0) {
    const plan = await project.call<Deletion>("assets_delete", { paths, dryRun: true });
    const title = `Delete ${describe(items)}?`;
    const message = <Consequences {...plan} />;
    if (!(await confirmDialog({ title, message, action: "Delete", danger: true }))) return;
    await project.call("assets_delete", { paths });
  }
  const stays = (folder: string) => !all.some((path) => isWithin(folder, path));
  browsing.setState(({ fresh }) => ({ fresh: fresh.filter(stays), chosen: [] }));
}

function Consequences({ paths, usedBy }: Deletion) {
  const users = [...new Set(usedBy.map(({ from }) => from))];
  const hasScript = paths.some((path) => path.endsWith(".ts"));
  const names = (all: string[]) => (
    <ul>
      {all.slice(0, MAX_NAMED).map((path) => (
        <li key={path}>{path}</li>
      ))}
      {all.length > MAX_NAMED && <li>and {all.length - MAX_NAMED} more</li>}
    </ul>
  );
  return (
    <div className="content-consequences">
      <p>This deletes {count(paths.length, "file")}, which Undo brings back.</p>
      {names(paths)}
      {hasScript && <p>What imports a script, or has its components, is not looked for.</p>}
      {users.length === 0 ? (
        !hasScript && <p>No level, prefab or model needs {paths.length > 1 ? "them" : "it"}.</p>
      ) : (
        <div role="alert">
          <p>Still used by {count(users.length, "file")}, which will then have an error:</p>
          {names(users)}
        </div>
      )}
    </div>
  );
}

function describe(items: readonly Item[]): string {
  return items.length === 1 ? nameOf(items[0].path) : count(items.length, "item");
}

export async function newFolder(): Promise<void> {
  const pathFor = (name: string) => join(currentFolder(), name);
  const name = await askDialog({
    title: "New folder",
    label: "Name",
    action: "Create",
    check: (name) => checkName(name, pathFor(name)),
    hint: () => "It is on the disk once a file is put in it.",
  });
  if (name === undefined) return;
  browsing.setState(({ fresh }) => ({ fresh: [...fresh, pathFor(name)] }));
  goTo(pathFor(name));
}

/** Makes a prefab in `folder` of entities of the level that is shown. */
export async function makePrefab(entities: readonly string[], folder: string): Promise<void> {
  const pathFor = (name: string) => join(folder || "prefabs", `${name}.prefab.json`);
  const name = await askDialog({
    title: "Make a prefab",
    label: "Name",
    value: stage.entity(entities[0])?.name,
    action: "Make",
    check: (name) => checkName(name, pathFor(name)),
    hint: pathFor,
  });
  if (name === undefined) return;
  const [scene, path] = [stage.state.getState().shown, pathFor(name)];
  const { id } = await project.call<{ id: string }>("prefab_make", { scene, entities, path });
  selection.set([id]);
  goTo(path);
}
