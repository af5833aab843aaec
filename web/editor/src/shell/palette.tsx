// One search for every command, entity and file.

import * as Modal from "@radix-ui/react-dialog";
import { Box, File } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { createStore, useStore } from "zustand";
import { commands, openFile, project, runCommand, selection, stage } from "../api/index.js";
import { type Choice, Picker, rankChoices } from "../ui/index.js";

type Scope = "all" | "files";
type Found = Choice & { run(): unknown };

/** What the palette searches, while it is open. */
export const palette = createStore<Scope | undefined>(() => undefined);

const MAX_ENTITIES = 12;

export function Palette(): ReactNode {
  const scope = useStore(palette);
  const chosen = useRef<Found>(undefined);
  const opener = useRef<Element>(null);
  if (!scope) return null;
  opener.current ??= document.activeElement;
  const close = () => palette.setState(undefined, true);
  // A command runs with the focus where it was, and may then take it elsewhere.
  const finish = (event: Event) => {
    event.preventDefault();
    if (opener.current instanceof HTMLElement) opener.current.focus();
    const run = chosen.current?.run;
    [chosen.current, opener.current] = [undefined, null];
    run?.();
  };
  const label = scope === "all" ? "Search commands, entities and files" : "Search files";
  return (
    <Modal.Root open onOpenChange={close}>
      <Modal.Portal>
        <Modal.Overlay className="ui-scrim" />
        <Modal.Content
          className="ui-floating shell-palette"
          aria-describedby={undefined}
          onCloseAutoFocus={finish}
        >
          <Modal.Title hidden>Palette</Modal.Title>
          <Picker
            label={label}
            choices={(text) => find(scope, text)}
            onPick={(found) => {
              chosen.current = found;
              close();
            }}
          />
        </Modal.Content>
      </Modal.Portal>
    </Modal.Root>
  );
}

function find(scope: Scope, text: string): Found[] {
  if (scope === "files") return rankChoices(files(), text);
  if (text.trim() === "") return runnable();
  return [...rankChoices(runnable(), text), ...entities(text), ...rankChoices(files(), text)];
}

function runnable(): Found[] {
  const enabled = commands.items.getState().filter((command) => command.enabled?.() ?? true);
  return enabled.map(({ id, title, group, icon, keys }) => {
    const run = () => runCommand(id);
    return { id: `command ${id}`, label: title, detail: group, icon, keys: keys?.[0], run };
  });
}

function entities(text: string): Found[] {
  return stage.search(text.trim(), MAX_ENTITIES).map(({ id, name }) => {
    const run = () => selection.set([id]);
    return { id: `entity ${id}`, label: name || id, detail: "Entity", icon: Box, run };
  });
}

function files(): Found[] {
  return project.state.getState().files.map((path) => {
    const cut = path.lastIndexOf("/") + 1;
    const [label, detail] = [path.slice(cut), path.slice(0, cut)];
    return { id: `file ${path}`, label, detail, icon: File, run: () => openFile(path) };
  });
}
