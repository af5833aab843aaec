// What a path says of its file.

import { KINDS, type Kind, type KindFacts } from "../../api/index.js";

export { KINDS, type Kind };

/** A file or a folder of the project. */
export interface Item {
  path: string;
  kind: Kind;
}

const ALL = Object.entries(KINDS) as [Kind, KindFacts][];

export function fileItem(path: string): Item {
  return { path, kind: ALL.find(([, { ending }]) => ending?.test(path))?.[0] ?? "other" };
}

export function isAsset({ kind }: Item): boolean {
  return kind === "model" || kind === "image" || kind === "sound" || kind === "font";
}

/** Whether the engine can draw it: such a file has a thumbnail, and can be put in a level. */
export function isPlaceable({ path, kind }: Item): boolean {
  return (
    kind === "model" || kind === "prefab" || (kind === "image" && /\.(png|jpe?g|webp)$/i.test(path))
  );
}

/** Whether it only serves a model, and so moves and goes with it. */
export function isSupport(path: string): boolean {
  return /(^|[/.])import\.json$|\.(bin|mtl)$/i.test(path);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Empty for the project's own folder. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function join(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** Its name in two parts: `wall` and `.prefab.json`. */
export function splitName({ path, kind }: Item): [stem: string, ending: string] {
  const name = nameOf(path);
  const at = (KINDS[kind] as KindFacts).ending?.exec(name)?.index || name.length;
  return [name.slice(0, at), name.slice(at)];
}

/** A model's path without its picks. */
export function fileOf(path: string): string {
  return /^.*?\.(glb|gltf|vrm|fbx|obj)(?=#)/i.exec(path)?.[0] ?? path;
}

/** "1 file", "1,200 files". */
export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
