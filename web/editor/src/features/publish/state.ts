// What the panel asks of `build_publish`, and what it last heard. It outlasts the panel.

import { createStore } from "zustand";
import { type Problem, preference, problemsOf, project } from "../../api/index.js";

export interface Size {
  files: number;
  bytes: number;
  firstFrameBytes: number;
}

export interface Provenance {
  source: string;
  author: string;
  licence: string;
  redistributable: boolean;
}

/** One file that the game is made from. */
export interface Origin extends Provenance {
  /** The models that it is a part of. */
  partOf: string[];
}

/** The reply. It has sizes if it is `ok`, and a `folder` unless it was a dry run. */
export interface Findings extends Partial<Size> {
  ok: boolean;
  build?: "small" | "fast";
  parts?: Record<string, Size>;
  assets?: Record<string, Origin>;
  diagnostics?: Problem[];
  folder?: string;
  out?: string;
  zipBytes?: number;
}

export interface Options {
  form: "site" | "pwa" | "data";
  engine: "auto" | "small" | "fast";
  zip: boolean;
}

interface State {
  /** A folder beside the panel's own. It is not remembered, since it is one project's. */
  out: string;
  doing?: "measuring" | "publishing";
  findings?: Findings;
  /** The last publication that was written. */
  published?: Findings & { form: Options["form"] };
  /** Whether the project or the options have changed since the findings. */
  isOutdated: boolean;
  /** The same, since the publication. */
  isBehind: boolean;
}

export const options = preference<Options>("publish", { form: "site", engine: "auto", zip: false });
export const state = createStore<State>(() => ({ out: "", isOutdated: true, isBehind: false }));

let latest = 0;

export function outdate(): void {
  state.setState({ isOutdated: true, isBehind: true });
}

export function choose(choice: Partial<Options>): void {
  options.setState(choice);
  outdate();
  void measure();
}

/** Finds what publishing would, and writes nothing. */
export async function measure(): Promise<void> {
  if (state.getState().doing !== "publishing") await ask("measuring", { dryRun: true });
}

export async function publish(): Promise<void> {
  const [{ form, zip }, { out }] = [options.getState(), state.getState()];
  state.setState({ published: undefined, isBehind: false });
  const findings = await ask("publishing", { zip, out: out.trim() || undefined });
  if (findings.ok) state.setState({ published: { ...findings, form } });
}

async function ask(doing: State["doing"], more: object): Promise<Findings> {
  const turn = ++latest;
  const { form, engine } = options.getState();
  state.setState({ doing, isOutdated: false });
  const args = { form, engine: engine === "auto" ? undefined : engine, ...more };
  const findings = await project.call<Findings>("build_publish", args).catch((thrown) => ({
    ...state.getState().findings,
    ok: false,
    diagnostics: problemsOf(thrown),
  }));
  if (turn === latest) state.setState({ doing: undefined, findings });
  return findings;
}

export function bytes(count: number): string {
  return count <= 999e3 ? `${Math.ceil(count / 1e3)} kB` : `${(count / 1e6).toFixed(1)} MB`;
}
