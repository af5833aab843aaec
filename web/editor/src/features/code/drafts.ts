// What the browser keeps of the Code panel: its tabs, and any text that is not saved.

import { project } from "../../api/index.js";

export interface Draft {
  /** The file that it was typed over. */
  base: string;
  text: string;
}

export interface Tabs {
  paths: string[];
  active?: string;
}

const DELAY_MS = 300;
const pending = new Map<string, () => Draft | undefined>();
/** The paths whose drafts did not fit. */
const unkept = new Set<string>();
let timer: number | undefined;

function prefix(): string {
  return `trefoil.code.${project.state.getState().key}.`;
}

function read<T>(name: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(prefix() + name) ?? "") as T;
  } catch {
    return undefined;
  }
}

function write(name: string, value: object | undefined): boolean {
  try {
    if (value) localStorage.setItem(prefix() + name, JSON.stringify(value));
    else localStorage.removeItem(prefix() + name);
    return true;
  } catch {
    return value === undefined;
  }
}

export function keepTabs(tabs: Tabs): void {
  write("tabs", tabs);
}

/** With every file that has a draft, even if another tab of the browser has closed it since. */
export function recallTabs(): Tabs {
  const { paths = [], active } = read<Tabs>("tabs") ?? {};
  const start = `${prefix()}draft.`;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
    return { paths: [...new Set([...paths, ...keys.map((it) => it.slice(start.length))])], active };
  } catch {
    return { paths, active };
  }
}

export function recallDraft(path: string): Draft | undefined {
  keepDrafts();
  const draft = read<Partial<Draft> | null>(`draft.${path}`);
  const { base, text } = draft ?? {};
  return typeof base === "string" && typeof text === "string" ? { base, text } : undefined;
}

/** Keeps what `draft` gives in a moment, or forgets the draft if it gives nothing. */
export function keepDraftSoon(path: string, draft: () => Draft | undefined): void {
  pending.set(path, draft);
  timer ??= window.setTimeout(keepDrafts, DELAY_MS);
}

/** Whether all unsaved text is now safe in the browser. */
export function keepDrafts(): boolean {
  window.clearTimeout(timer);
  timer = undefined;
  for (const [path, draft] of pending) {
    if (write(`draft.${path}`, draft())) unkept.delete(path);
    else unkept.add(path);
  }
  pending.clear();
  return unkept.size === 0;
}
