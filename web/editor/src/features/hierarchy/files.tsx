// Opening, making and closing levels and prefabs, and their tabs.

import { FilePlus2, FolderOpen, Map as Level, Package, PackagePlus, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { commands, openers, project, report, showPanel, stage } from "../../api/index.js";
import { askDialog, Dialog, IconButton, Menu, Picker, showDialog } from "../../ui/index.js";

const SCENE = /\.(level|prefab)\.json$/;

export const nameOf = (path: string): string => path.replace(SCENE, "").replace(/.*\//, "");
const iconOf = (path: string) => (path.endsWith(".prefab.json") ? Package : Level);
const isStopped = () => stage.game !== undefined && stage.state.getState().mode === "edit";

export function installFiles(): void {
  const shared = { group: "File", section: "levels", enabled: isStopped };
  commands.register(
    { ...shared, id: "level.new", title: "New level…", icon: FilePlus2, run: () => make("level") },
    {
      ...shared,
      id: "level.newPrefab",
      title: "New prefab…",
      icon: PackagePlus,
      run: () => make("prefab"),
    },
    { ...shared, id: "level.open", title: "Open a level or prefab…", icon: FolderOpen, run: pick },
    {
      ...shared,
      id: "level.close",
      get title() {
        const { shown } = stage.state.getState();
        return shown === undefined ? "Close the level" : `Close ${nameOf(shown)}`;
      },
      icon: X,
      enabled: () => isStopped() && stage.state.getState().shown !== undefined,
      run: () => stage.close(stage.state.getState().shown ?? ""),
    },
  );
  openers.register({ id: "level", accepts: (path, at) => SCENE.test(path) && !at?.line, open });
}

function open(path: string): Promise<void> {
  for (const panel of ["hierarchy", "viewport"]) showPanel(panel, { focus: false });
  return stage.open(path);
}

async function pick(): Promise<void> {
  const paths = project.state.getState().files.filter((path) => SCENE.test(path));
  const isLevel = (path: string) => Number(path.endsWith(".level.json"));
  const choices = paths
    .sort((a, b) => isLevel(b) - isLevel(a))
    .map((id) => ({ id, label: nameOf(id), detail: id, icon: iconOf(id) }));
  const path = await showDialog<string>((close) => (
    <Dialog title="Open a level or prefab" onClose={() => close()}>
      <Picker label="Find by name" choices={choices} onPick={({ id }) => close(id)} />
    </Dialog>
  ));
  if (path !== undefined) await open(path);
}

async function make(kind: "level" | "prefab"): Promise<void> {
  const slug = (name: string) =>
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "";
  const pathOf = (name: string) =>
    `${kind === "level" ? "scenes" : "prefabs"}/${slug(name)}.${kind}.json`;
  const name = await askDialog({
    title: `New ${kind}`,
    label: "Name",
    action: "Create",
    hint: pathOf,
    check(text) {
      const isTaken = (path: string) => path.toLowerCase() === pathOf(text);
      if (slug(text) === "") return "A name needs a letter or a digit.";
      return project.state.getState().files.some(isTaken) ? `${pathOf(text)} exists.` : undefined;
    },
  });
  if (name === undefined) return;
  const root = { op: "create", id: slug(name), name, components: { Transform: {} } };
  await project.call("scene_mutate", {
    scene: pathOf(name),
    create: true,
    name: `Create the ${kind} ${name}`,
    commands: [{ op: "rename", name }, ...(kind === "prefab" ? [root] : [])],
  });
  await open(pathOf(name));
}

export function Tabs(): ReactNode {
  const paths = useStore(stage.state, (state) => state.open);
  const shown = useStore(stage.state, (state) => state.shown);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const tab = list.current?.children[paths.indexOf(shown ?? "")];
    tab?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (list.current?.contains(document.activeElement)) tab?.querySelector("button")?.focus();
  }, [paths, shown]);
  const show = (path: string | undefined) => path && stage.open(path).catch(report);
  const press = (event: KeyboardEvent, at: number) => {
    if (event.key === "ArrowLeft") show(paths.at(at - 1));
    else if (event.key === "ArrowRight") show(paths[(at + 1) % paths.length]);
    else if (event.key === "Delete" || event.key === "Backspace") stage.close(paths[at]);
    else return;
    event.preventDefault();
  };
  return (
    <div className="hierarchy-tabs">
      <div ref={list} role="tablist" aria-label="Open levels and prefabs">
        {paths.map((path, at) => {
          const Icon = iconOf(path);
          return (
            <span key={path} data-prefab={Icon === Package || undefined}>
              <button
                type="button"
                role="tab"
                aria-selected={path === shown}
                tabIndex={path === shown ? 0 : -1}
                data-tip={path}
                onClick={() => show(path)}
                onAuxClick={(event) => event.button === 1 && stage.close(path)}
                onKeyDown={(event) => press(event, at)}
              >
                <Icon />
                <span className="ui-ellipsis">{nameOf(path)}</span>
              </button>
              {path === shown && (
                <IconButton
                  icon={X}
                  label={`Close ${nameOf(path)}`}
                  tabIndex={-1}
                  onClick={() => stage.close(path)}
                />
              )}
            </span>
          );
        })}
      </div>
      <Menu align="end" items={() => ["level.open", "-", "level.new", "level.newPrefab"]}>
        <IconButton icon={FolderOpen} label="Open or make a level" />
      </Menu>
    </div>
  );
}
