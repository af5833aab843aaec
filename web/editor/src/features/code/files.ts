// The open files, and keeping them in step with the project.

import { createStore } from "zustand";
import { notify, type Place, project, report } from "../../api/index.js";
import { confirmDialog } from "../../ui/index.js";
import { Buffer, readIfThere } from "./buffer.js";
import { keepDraftSoon, keepDrafts, keepTabs, recallDraft, recallTabs } from "./drafts.js";
import { nameOf } from "./text.js";
import { checkTypes, forgetTypeErrors } from "./types.js";

export interface Files {
  open: readonly Buffer[];
  active?: Buffer;
  unsaved: readonly Buffer[];
  /** Goes up each time that the active file should take the focus. */
  summons: number;
}

export const files = createStore<Files>(() => ({ open: [], unsaved: [], summons: 0 }));
let restored: Promise<void> | undefined;

function find(path: string): Buffer | undefined {
  return files.getState().open.find((buffer) => buffer.path === path);
}

function countUnsaved(): void {
  const unsaved = files.getState().open.filter((it) => it.standing.getState().isUnsaved);
  files.setState({ unsaved });
}

function add(path: string, base: string): Buffer {
  const buffer = new Buffer(path, base);
  files.setState(({ open }) => ({ open: [...open, buffer] }));
  buffer.standing.subscribe((now, was) => {
    if (now.isUnsaved !== was.isUnsaved) countUnsaved();
  });
  return buffer;
}

function remove(buffer: Buffer): void {
  const { open, active } = files.getState();
  const rest = open.filter((it) => it !== buffer);
  const neighbour = rest[Math.min(open.indexOf(buffer), rest.length - 1)];
  files.setState({ open: rest, active: active === buffer ? neighbour : active });
  countUnsaved();
}

export async function openText(path: string, at?: Place): Promise<void> {
  await restored;
  const text = find(path) ? "" : (await project.read(path)).text;
  const buffer = find(path) ?? add(path, text);
  // A line is one of the file as it is now.
  await refresh(buffer);
  if (find(path) !== buffer) return;
  buffer.wanted = at;
  files.setState(({ summons }) => ({ active: buffer, summons: summons + 1 }));
}

export async function refresh(buffer: Buffer): Promise<void> {
  if ((await buffer.refresh().catch(report)) === false) remove(buffer);
}

export async function closeText(buffer: Buffer): Promise<void> {
  if (buffer.standing.getState().isUnsaved) {
    const title = `Close ${nameOf(buffer.path)} without saving?`;
    const message = "What you have typed since it was saved will be lost.";
    if (!(await confirmDialog({ title, message, action: "Discard", danger: true }))) return;
    keepDraftSoon(buffer.path, () => undefined);
  }
  remove(buffer);
}

export async function saveText(buffer: Buffer): Promise<void> {
  const wasWritten = await buffer.save().catch(report);
  if (buffer.standing.getState().rival) {
    files.setState({ active: buffer });
    const text = `${nameOf(buffer.path)} is not saved, since someone else has changed it.`;
    notify("warning", text, "Choose a version in the Code panel first.");
  } else if (wasWritten && buffer.path.endsWith(".ts")) {
    void checkTypes();
  }
}

async function restore(): Promise<void> {
  await project.ready;
  const { paths, active } = recallTabs();
  for (const path of paths) {
    const draft = recallDraft(path);
    const base = draft?.base ?? (await readIfThere(path).catch(() => undefined));
    if (base === undefined) continue;
    const buffer = add(path, base);
    if (!draft) continue;
    buffer.replace(draft.text);
    await refresh(buffer);
  }
  files.setState(({ open }) => ({ active: find(active ?? "") ?? open[0] }));
  files.subscribe(({ open, active }) => {
    keepTabs({ paths: open.map((it) => it.path), active: active?.path });
  });
}

export function followProject(): void {
  restored = restore().catch(report);
  project.onChange((change) => {
    for (const { path, after } of change.files) {
      forgetTypeErrors(path);
      const buffer = find(path);
      // The others are read when they are shown: a large level may change with every drag.
      const matters = buffer?.view || buffer?.standing.getState().isUnsaved || !after;
      if (buffer && matters) void refresh(buffer);
    }
  });
  // What a script's save said goes out of date when another script mends it.
  project.state.subscribe(({ problems }, was) => {
    if (problems === was.problems) return;
    for (const { path, standing } of files.getState().open) {
      const isSavedScript = path.startsWith("scripts/") && !standing.getState().isUnsaved;
      if (isSavedScript) standing.setState({ problems: [] });
    }
  });
  project.onResync(() => files.getState().open.forEach(refresh));
  document.addEventListener("visibilitychange", keepDrafts);
  window.addEventListener("beforeunload", (event) => {
    if (!keepDrafts()) event.preventDefault();
  });
}
