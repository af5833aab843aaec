// The panel's frame: which screen is shown, and which of its three sides is being edited.

import { Code, FileWarning, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { openFile, project, report } from "../../api/index.js";
import {
  askDialog,
  Button,
  confirmDialog,
  Divider,
  Empty,
  IconButton,
  Menu,
  Pane,
  ProblemList,
  Scroll,
  Segmented,
  Select,
  Spacer,
  Spinner,
  Toolbar,
} from "../../ui/index.js";
import { ElementForm, ThemeForm } from "./form.js";
import { amend, bodyOf, follow, screenNames, screenPath, state, THEME } from "./model.js";
import { Preview } from "./preview.js";
import { STARTS } from "./starts.js";
import { Tables } from "./tables.js";
import { Tree } from "./tree.js";

const SIDES = [
  { value: "elements", label: "Elements" },
  { value: "text", label: "Text" },
  { value: "theme", label: "Theme" },
] as const;

export function Panel(): ReactNode {
  const { loaded, screen: chosen, place } = useStore(state);
  const files = useStore(project.state, (it) => it.files);
  const problems = useStore(project.state, (it) => it.problems);
  const [side, setSide] = useState<(typeof SIDES)[number]["value"]>("elements");
  useEffect(follow, []);
  if (!loaded) return <Spinner label="Loading the screens" />;

  const names = screenNames(loaded, files);
  const name = chosen !== undefined && names.includes(chosen) ? chosen : usualScreen(names, files);
  const path = screenPath(name);
  const [body, isOwn] = [bodyOf(loaded, path), files.includes(path)];
  const isShown = (file: string) =>
    side === "text" ? file.endsWith(".strings.json") : file === (side === "theme" ? THEME : path);
  const faults = problems.filter(({ file }) => file && isShown(file));
  const label = (it: string) => (files.includes(screenPath(it)) ? it : `${it} (ready-made)`);
  const kinds = () =>
    Object.keys(STARTS).map((kind) => ({ label: `${kind}…`, run: () => create(kind, names) }));
  return (
    <Pane className="screens">
      <Toolbar>
        <Select
          label="Screen"
          value={name}
          options={names.map((value) => ({ value, label: label(value) }))}
          onChange={(screen) => state.setState({ screen, place: [] })}
        />
        <Menu items={kinds}>
          <IconButton icon={Plus} label="New screen" />
        </Menu>
        <IconButton
          icon={Code}
          label="Open as text"
          disabled={!isOwn}
          onClick={() => openFile(path, { line: 1 })}
        />
        <IconButton
          icon={Trash2}
          label="Delete the screen"
          disabled={!isOwn}
          onClick={() => remove(path)}
        />
        <Divider />
        <Segmented
          label="What to edit"
          value={side}
          options={SIDES}
          onChange={(it) => setSide(it)}
        />
        <Spacer />
      </Toolbar>
      <div className="screens-body" data-side={side}>
        <div className="screens-side">
          {side === "text" && <Tables loaded={loaded} />}
          {side === "theme" && (
            <Scroll className="screens-form">
              <ThemeForm loaded={loaded} />
            </Scroll>
          )}
          {side === "elements" && body && (
            <>
              <Tree forms={loaded.forms} name={name} screen={body} place={place} />
              <Scroll className="screens-form">
                <ElementForm key={`${path} ${place}`} loaded={loaded} path={path} place={place} />
              </Scroll>
            </>
          )}
          {side === "elements" && !body && (
            <Empty icon={FileWarning} title="This screen has an error" hint="Mend it as text.">
              <Button onClick={() => openFile(path, { line: faults[0]?.line ?? 1 })}>
                Open {path}
              </Button>
            </Empty>
          )}
        </div>
        <Preview game={loaded.game} screen={name} place={side === "elements" ? place : []} />
        {faults.length > 0 && (
          <div className="screens-problems">
            <ProblemList problems={faults} />
          </div>
        )}
      </div>
    </Pane>
  );
}

function usualScreen(names: readonly string[], files: readonly string[]): string {
  return names.find((name) => files.includes(screenPath(name))) ?? "pause";
}

async function create(kind: string, taken: readonly string[]): Promise<void> {
  const usual = kind === "Title menu" ? "title" : kind.toLowerCase();
  const check = (text: string) => {
    if (taken.includes(text)) return "There is a screen of that name.";
    return /^[\w-]+(\/[\w-]+)*$/.test(text) ? undefined : "Use letters, digits, - and _.";
  };
  const value = taken.includes(usual) ? undefined : usual;
  const question = { title: "New screen", label: "Name", action: "Create", hint: screenPath };
  const screen = await askDialog({ ...question, value, check });
  if (!screen) return;
  const sets = Object.entries(STARTS[kind]).map(([key, it]) => ({
    op: "set" as const,
    at: `/${key}`,
    value: it,
  }));
  if (await amend(screenPath(screen), `Create ${screen}`, sets, [])) state.setState({ screen });
}

async function remove(path: string): Promise<void> {
  const message = "Any ready-made screen of that name takes its place. This can be undone.";
  if (await confirmDialog({ title: `Delete ${path}?`, message, action: "Delete", danger: true })) {
    await project.call("assets_delete", { paths: [path] }).catch(report);
  }
}
