// The project's screens, tables and theme as the panel has them, and changes to them.

import { createStore } from "zustand";
import { type Fields, type Json, project, report, type Schema, stage } from "../../api/index.js";

/** `forms` in crates/ui, and what `screenForms` adds. */
export interface Forms {
  screen: Schema;
  elements: Schema[];
  /** The types of element that have children. */
  holders: string[];
  strings: Schema;
  theme: Schema;
  expressions: string[];
  colors: string[];
  icons: string[];
  ready: Record<string, Fields>;
  events: Schema[];
  actions: string[];
}

/** The part of the stock's game that screens are shown from. It lacks any file that has an error. */
export interface Stocked {
  name: string;
  definitions: Record<string, Fields>;
  credits: Json;
  files: Record<string, string>;
}

export interface Loaded {
  game: Stocked;
  forms: Forms;
}

export type Amendment =
  | { op: "set" | "insert"; at: string; value: Json }
  | { op: "remove"; at: string }
  | { op: "move"; at: string; to: string };

/** The way down from a screen to one of its elements: an index for each step. */
export type Place = readonly number[];

export const THEME = "ui/theme.json";

export const state = createStore<{ loaded?: Loaded; screen?: string; place: Place }>(() => ({
  place: [],
}));

let latest: Promise<void> | undefined;

/** Resolves once the newest answer is in, whichever call asked for it. */
function load(): Promise<void> {
  const turn: Promise<void> = Promise.all([stage.started, project.stock({ levels: false })]).then(
    ([{ engine }, stock]) => {
      if (turn !== latest) return latest;
      const { name, definitions, credits, files } = JSON.parse(stock.game) as Stocked;
      const forms = JSON.parse(engine.screenForms()) as Forms;
      return state.setState({ loaded: { game: { name, definitions, credits, files }, forms } });
    },
    report,
  );
  latest = turn;
  return turn;
}

/** Keeps `state` up to date. Returns the function that ends it. */
export function follow(): () => void {
  const stops = [
    project.onResync(load),
    project.onRestock(({ part }) => part === "game" && load()),
    stage.state.subscribe((now, before) => now.schemas !== before.schemas && load()),
  ];
  void load();
  return () => {
    for (const stop of stops) stop();
  };
}

export const screenPath = (name: string): string => `ui/${name}.screen.json`;

export function screenName(path: string): string | undefined {
  return /^ui\/(.+)\.screen\.json$/.exec(path)?.[1];
}

/** The project's screens, and then the ready-made ones that it has not replaced. */
export function screenNames({ forms }: Loaded, files: readonly string[]): string[] {
  const paths = new Set([...files, ...Object.keys(forms.ready)]);
  return [...paths].flatMap((path) => screenName(path) ?? []);
}

export function isOwn(path: string): boolean {
  return project.state.getState().files.includes(path);
}

/** A definition as it stands, unless its file has an error. */
export function bodyOf({ game, forms }: Loaded, path: string): Fields | undefined {
  return game.definitions[path] ?? (isOwn(path) ? undefined : forms.ready[path]);
}

export function childrenOf(element: Fields | undefined): Fields[] {
  return (element?.children ?? []) as Fields[];
}

export function elementAt(screen: Fields | undefined, place: Place): Fields | undefined {
  return place.reduce<Fields | undefined>((parent, at) => childrenOf(parent)[at], screen);
}

export function pointerOf(place: Place): string {
  return place.map((at) => `/children/${at}`).join("");
}

/** A key as a step of a JSON pointer. */
export function step(key: string): string {
  return `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** Settles when the panel has the outcome of every change so far. */
let queue: Promise<unknown> = Promise.resolve();
/** The screens whose elements are about to change places. */
const shifting = new Set<string>();

/**
 * Makes one undoable change after those before it, and says whether it was taken. A change that adds,
 * moves or removes an element gives the `place` to choose after it. Until the panel shows that, the
 * screen takes no other change, which would be aimed at where an element used to be.
 */
export function amend(
  path: string,
  name: string,
  amendments: readonly Amendment[],
  place?: Place,
): Promise<boolean> {
  if (shifting.has(path)) return Promise.resolve(false);
  if (place) shifting.add(path);
  const turn = queue
    .then(() => send(path, name, amendments))
    .finally(() => place && shifting.delete(path))
    .then((isTaken) => {
      if (isTaken && place) state.setState({ place });
      return isTaken;
    });
  queue = Promise.allSettled([turn]);
  return turn;
}

/** The first change to a ready-made screen copies that into the project. */
async function send(
  path: string,
  name: string,
  amendments: readonly Amendment[],
): Promise<boolean> {
  const { loaded } = state.getState();
  const isCopy = path.endsWith(".screen.json") && !isOwn(path) && !loaded?.game.definitions[path];
  const copied = Object.entries((isCopy && loaded?.forms.ready[path]) || {});
  const copy = copied.map(([key, value]) => ({ op: "set", at: step(key), value }));
  const call = { path, name, amendments: [...copy, ...amendments] };
  if (!(await project.call("definition_amend", call).catch(report))) return false;
  await load();
  return true;
}
