// The project's folders.

import { ChevronRight, Folder, FolderOpen } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { createStore, useStore } from "zustand";
import { project } from "../../api/index.js";
import { ContextMenu } from "../../ui/index.js";
import { menuOf } from "./actions.js";
import { folderOf, isWithin, nameOf } from "./kinds.js";
import { currentFolder, enter, itemAt, useFolders } from "./state.js";
import { folderTarget } from "./target.js";

const unfolded = createStore<ReadonlySet<string>>(() => new Set([""]));

function unfold(folders: readonly string[], isOpen: boolean): void {
  unfolded.setState((all) => {
    const others = [...all].filter((it) => !folders.includes(it));
    return new Set(isOpen ? [...others, ...folders] : others);
  }, true);
}

/** The folders that `folder` is in, from the project's own down. */
export function above(folder: string): string[] {
  return folder === "" ? [] : [...above(folderOf(folder)), folderOf(folder)];
}

export function Tree({ folder }: { folder: string }): ReactNode {
  const name = useStore(project.state, (state) => state.name);
  const [all, open] = [[...useFolders()], useStore(unfolded)];
  const shown = all.filter((path) => above(path).every((it) => open.has(it)));
  const parents = new Set(all.filter(Boolean).map(folderOf));
  const at = shown.indexOf(folder);
  const current = useRef<HTMLDivElement>(null);
  useEffect(() => unfold(above(folder), true), [folder]);
  useEffect(() => void current.current?.scrollIntoView({ block: "nearest" }), [at]);

  const toggle = (path: string) => {
    if (open.has(path) && folder !== path && isWithin(folder, path)) enter(path);
    unfold([path], !open.has(path));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isOpen = parents.has(folder) && open.has(folder);
    const go = (to: number) => enter(shown[to] ?? folder);
    const actions: Record<string, () => void> = {
      ArrowUp: () => go(at - 1),
      ArrowDown: () => go(at + 1),
      Home: () => go(0),
      End: () => go(shown.length - 1),
      ArrowLeft: () => (isOpen ? toggle(folder) : enter(folderOf(folder))),
      ArrowRight: () => (isOpen ? go(at + 1) : unfold([folder], true)),
      // These would reach the selected entities, which is not what the tree's user means.
      Delete: () => {},
      Backspace: () => {},
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  };
  return (
    <ContextMenu items={() => menuOf(currentFolder() ? [itemAt(currentFolder())] : [])}>
      <div
        role="tree"
        className="content-tree"
        aria-label="Folders"
        aria-activedescendant={`content-folder-${at}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {shown.map((path, row) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the keyboard.
          <div
            key={path}
            id={`content-folder-${row}`}
            ref={row === at ? current : undefined}
            role="treeitem"
            aria-level={above(path).length + 1}
            aria-selected={row === at}
            aria-expanded={parents.has(path) ? open.has(path) : undefined}
            style={{ paddingLeft: 2 + 12 * above(path).length }}
            onClick={() => enter(path)}
            onContextMenu={() => enter(path)}
            onDoubleClick={() => toggle(path)}
            {...folderTarget(path)}
          >
            <ChevronRight
              onClick={(event) => {
                event.stopPropagation();
                toggle(path);
              }}
              onDoubleClick={(event) => event.stopPropagation()}
            />
            {row === at ? <FolderOpen /> : <Folder />}
            <span className="ui-ellipsis">{nameOf(path) || name}</span>
          </div>
        ))}
      </div>
    </ContextMenu>
  );
}
