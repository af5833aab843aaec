// What a path says of its file.

import {
  Box,
  File,
  FileCode,
  Folder,
  Image,
  type LucideIcon,
  Map as MapIcon,
  Music,
  Package,
  Type,
} from "lucide-react";

interface About {
  label: string;
  plural: string;
  icon: LucideIcon;
  /** The end of the name of such a file, which a new name must keep. */
  ending?: RegExp;
}

/** A file is of the first kind whose ending it has. */
export const KINDS = {
  folder: { label: "Folder", plural: "Folders", icon: Folder },
  level: { label: "Level", plural: "Levels", icon: MapIcon, ending: /\.level\.json$/ },
  prefab: { label: "Prefab", plural: "Prefabs", icon: Package, ending: /\.prefab\.json$/ },
  model: { label: "Model", plural: "Models", icon: Box, ending: /(\.(glb|gltf|vrm|fbx|obj))+$/i },
  image: {
    label: "Image",
    plural: "Images",
    icon: Image,
    ending: /\.(png|jpe?g|webp|hdr|exr|ktx2)$/i,
  },
  sound: { label: "Sound", plural: "Sounds", icon: Music, ending: /\.(wav|mp3|ogg|oga|opus)$/i },
  font: { label: "Font", plural: "Fonts", icon: Type, ending: /\.(ttf|otf)$/i },
  script: { label: "Script", plural: "Scripts", icon: FileCode, ending: /\.ts$/ },
  other: { label: "File", plural: "Other files", icon: File, ending: /(?<=[^/])\.[^./]*$|$/ },
} satisfies Record<string, About>;

export type Kind = keyof typeof KINDS;

/** A file or a folder of the project. */
export interface Item {
  path: string;
  kind: Kind;
}

const ALL = Object.entries(KINDS) as [Kind, About][];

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
  const at = (KINDS[kind] as About).ending?.exec(name)?.index || name.length;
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
