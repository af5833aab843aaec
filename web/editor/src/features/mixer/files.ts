// The project's audio files as the panel knows them, and its way to change them.

import { createStore } from "zustand";
import { Mixer } from "../../../../runtime/generated/trefoil_wasm.js";
import { type Field, type Fields, type Json, project, report, stage } from "../../api/index.js";
import { spelled } from "../../forms/index.js";

export const MIXER = "audio/mixer.json";
export const USUAL_BUSES = ["master", "music", "effects", "voice", "ui"];

export type FileKind = "mixer" | "sounds" | "music";

export interface AudioFiles {
  /** The fields of each kind of file. */
  forms: Record<FileKind, Field[]>;
  /** Those that have no error, by path. */
  definitions: Record<string, Fields>;
  /** The rest of a `Game` that their sound depends on. */
  sounds: Record<string, object>;
  /** With their schemas, and nothing to run. */
  scripts: object;
}

export type Amendment =
  { op: "set" | "insert"; at: string; value: Json } | { op: "remove"; at: string };

/** An item of a list, with the file and the pointer that lead to it. */
export interface Item {
  path: string;
  at: string;
  /** With the defaults filled in. */
  values: Fields;
}

export const files = createStore<AudioFiles | undefined>(() => undefined);

/** How many readings have been asked for, and which is the one that is shown. */
const readings = { asked: 0, shown: 0 };
let changing: Promise<unknown> = Promise.resolve();

export async function readFiles(): Promise<void> {
  const mine = ++readings.asked;
  const [stock] = await Promise.all([project.stock({ levels: false }), stage.started]);
  if (mine < readings.shown) return;
  readings.shown = mine;
  const { definitions, sounds, scripts: whole } = JSON.parse(stock.game) as AudioFiles;
  const scripts = { ...whole, code: "", systems: [] };
  const schemas = JSON.parse(Mixer.forms()) as { fields: Field[] }[];
  const forms = { mixer: schemas[0].fields, sounds: schemas[1].fields, music: schemas[2].fields };
  const own = Object.entries(definitions).filter(([path]) => path.startsWith("audio/"));
  const next = { forms, definitions: Object.fromEntries(own), sounds, scripts };
  if (JSON.stringify(next) !== JSON.stringify(files.getState())) files.setState(next, true);
}

/**
 * Changes a file as one step of the history. A function is asked for its amendments only when the
 * last change has been read back, so that its pointers are those of the file as it is.
 */
export function amend(
  path: string,
  name: string,
  wanted: Amendment[] | ((now: AudioFiles) => Amendment[]),
): Promise<unknown> {
  const change = async () => {
    const now = files.getState();
    const amendments = typeof wanted === "function" ? now && wanted(now) : wanted;
    await project.call("definition_amend", { path, name, amendments });
    await readFiles();
  };
  changing = changing.then(change).catch(report);
  return changing;
}

export function kindOf(path: string): FileKind {
  if (path === MIXER) return "mixer";
  return path.endsWith(".music.json") ? "music" : "sounds";
}

export function pathsOf({ definitions }: AudioFiles, kind: FileKind): string[] {
  return Object.keys(definitions).filter((path) => kindOf(path) === kind);
}

/** A whole file, which need not exist. */
export function fileOf({ forms, definitions }: AudioFiles, path: string): Item {
  const form = { kind: "record" as const, fields: forms[kindOf(path)] };
  return { path, at: "", values: spelled(form, definitions[path] ?? {}) as Fields };
}

/** The items of one list of each of these files. */
export function itemsOf(all: AudioFiles, paths: readonly string[], list: string): Item[] {
  return paths.flatMap((path) =>
    (fileOf(all, path).values[list] as Fields[]).map((values, index) => {
      return { path, at: `/${list}/${index}`, values };
    }),
  );
}

/** The fields of each item of a list. */
export function fieldsOf(fields: readonly Field[], list: string): Field[] {
  const field = fields.find(({ name }) => name === list);
  return field?.kind === "list" && field.item.kind === "record" ? field.item.fields : [];
}

export function nameOf({ values }: Item): string {
  return values.name as string;
}

export function busNames(all: AudioFiles): string[] {
  return [...new Set([...USUAL_BUSES, ...itemsOf(all, [MIXER], "buses").map(nameOf)])];
}

export function soundsOf(all: AudioFiles): Item[] {
  return itemsOf(all, pathsOf(all, "sounds"), "sounds");
}

export function pieceOf(path: string): string {
  return path.slice("audio/".length, -".music.json".length);
}

/** Every item whose field `key` has this name. */
export function usesOf(all: AudioFiles, keys: readonly string[], name: string): Item[] {
  const lists = Object.keys(all.definitions).flatMap((path) => {
    const names = all.forms[kindOf(path)].filter((it) => it.kind === "list").map((it) => it.name);
    return names.flatMap((list) => itemsOf(all, [path], list));
  });
  return lists.filter(({ values }) => keys.some((key) => values[key] === name));
}
