// The tabs, and the list of scripts that stands in for them when no file is open.

import { Code, FileCode, FilePlus, FolderOpen, Save, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { openFile, project, runCommand, showPanel } from "../../api/index.js";
import {
  Badge,
  Button,
  Empty,
  IconButton,
  Pane,
  Picker,
  Popover,
  Toolbar,
} from "../../ui/index.js";
import type { Buffer } from "./buffer.js";
import { closeText, files, saveText } from "./files.js";
import { Sheet } from "./sheet.js";
import { nameOf } from "./text.js";

export function CodePanel(): ReactNode {
  const { open, active, unsaved } = useStore(files);
  if (!active) return <Scripts />;
  const sideways = (event: KeyboardEvent) => {
    const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
    if (step === 0 && event.key !== "Delete") return;
    event.preventDefault();
    if (step === 0) return void closeText(active);
    const at = (open.indexOf(active) + step + open.length) % open.length;
    files.setState({ active: open[at] });
    event.currentTarget.querySelectorAll<HTMLElement>("[role=tab]")[at]?.focus();
  };
  return (
    <Pane>
      <Toolbar className="code-bar">
        <div role="tablist" aria-label="Open files" className="code-tabs" onKeyDown={sideways}>
          {open.map((it) => (
            <Tab
              key={it.path}
              buffer={it}
              isActive={it === active}
              isUnsaved={unsaved.includes(it)}
              isNamesake={open.some(
                (other) => other !== it && nameOf(other.path) === nameOf(it.path),
              )}
            />
          ))}
        </div>
        <ScriptPicker />
        <IconButton
          icon={FilePlus}
          label="New script"
          onClick={() => runCommand("code.newScript")}
        />
        <IconButton
          icon={Save}
          label="Save"
          keys="Mod+S"
          disabled={!unsaved.includes(active)}
          onClick={() => saveText(active)}
        />
      </Toolbar>
      <Sheet key={active.path} buffer={active} />
    </Pane>
  );
}

interface TabProps {
  buffer: Buffer;
  isActive: boolean;
  isUnsaved: boolean;
  /** Whether another open file has its name. */
  isNamesake: boolean;
}

function Tab({ buffer, isActive, isUnsaved, isNamesake }: TabProps): ReactNode {
  const name = isNamesake ? buffer.path : nameOf(buffer.path);
  const tab = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isActive) tab.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [isActive]);
  return (
    <div ref={tab} className="code-tab" data-unsaved={isUnsaved || undefined}>
      <button
        type="button"
        role="tab"
        aria-label={isUnsaved ? `${name}, unsaved` : name}
        aria-selected={isActive}
        tabIndex={isActive ? 0 : -1}
        data-tip={buffer.path}
        onClick={() => files.setState(({ summons }) => ({ active: buffer, summons: summons + 1 }))}
        onAuxClick={(event) => event.button === 1 && closeText(buffer)}
      >
        {name}
      </button>
      <IconButton
        icon={X}
        label={`Close ${name}`}
        tabIndex={-1}
        onClick={() => closeText(buffer)}
      />
    </div>
  );
}

function useScripts(): string[] {
  const all = useStore(project.state, (state) => state.files);
  return all.filter((path) => /^(scripts|tests)\/.*\.ts$/.test(path));
}

function ScriptPicker(): ReactNode {
  const choices = useScripts().map((id) => ({ id, label: nameOf(id), detail: id, icon: FileCode }));
  const [isOpen, setOpen] = useState(false);
  const trigger = <IconButton icon={FolderOpen} label="Open a script" />;
  const pick = ({ id }: { id: string }) => {
    setOpen(false);
    void openFile(id);
  };
  return (
    <Popover label="Scripts" trigger={trigger} align="end" open={isOpen} onOpenChange={setOpen}>
      <Picker label="Find a script" choices={choices} onPick={pick} />
    </Popover>
  );
}

function Scripts(): ReactNode {
  const scripts = useScripts();
  const problems = useStore(project.state, (state) => state.problems);
  const create = (
    <Button look="primary" icon={FilePlus} data-main onClick={() => runCommand("code.newScript")}>
      New script
    </Button>
  );
  if (scripts.length === 0) {
    const hint = "A script gives entities behaviour. A new one starts as a small working example.";
    return (
      <Empty icon={Code} title="This project has no scripts" hint={hint}>
        {create}
      </Empty>
    );
  }
  return (
    <div className="code-start">
      <header>
        <strong>Open a script</strong>
        {create}
      </header>
      <ul aria-label="Scripts">
        {scripts.map((path) => (
          <li key={path}>
            <button type="button" aria-label={path} onClick={() => openFile(path)}>
              <FileCode />
              <span className="ui-ellipsis">{nameOf(path)}</span>
              {problems.some((it) => it.file === path && it.severity === "error") && (
                <Badge tone="error">error</Badge>
              )}
              <small className="ui-ellipsis">{path.slice(0, path.lastIndexOf("/"))}</small>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function UnsavedCount(): ReactNode {
  const unsaved = useStore(files, (state) => state.unsaved);
  if (unsaved.length === 0) return null;
  const show = () => {
    files.setState({ active: unsaved[0] });
    showPanel("code");
  };
  return (
    <Button look="quiet" className="code-unsaved" onClick={show}>
      {unsaved.length === 1 ? nameOf(unsaved[0].path) : `${unsaved.length} files`} unsaved
    </Button>
  );
}
