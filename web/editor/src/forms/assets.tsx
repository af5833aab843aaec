// Choosing a file of the project.

import { ArrowUpRight, File, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { type Field, KINDS, project, revealFile } from "../api/index.js";
import { type Choice, rankChoices } from "../ui/index.js";
import { Link } from "./link.js";

export type AssetSort = "model" | "image" | "panorama" | "font" | "sound" | "prefab" | "level";

/** The files of each sort, and the words by which a field asks for it. */
const SORTS: Record<AssetSort, { files: RegExp; words: RegExp }> = {
  prefab: { files: KINDS.prefab.ending, words: /prefab/i },
  // Of all images, those that the engine can draw.
  image: { files: /\.(png|jpe?g|webp)$/i, words: /image|texture|sprite|PNG/i },
  panorama: { files: /\.(hdr|exr)$/i, words: /panorama|\bHDRI?\b/i },
  font: { files: KINDS.font.ending, words: /font|TTF/i },
  sound: { files: KINDS.sound.ending, words: /sound|audio|music/i },
  model: { files: KINDS.model.ending, words: /model|mesh|glTF/i },
  level: { files: KINDS.level.ending, words: /level/i },
};
const NAMES = Object.keys(SORTS) as AssetSort[];

/** A schema does not say which files a field takes, but its name or its doc nearly always does. */
export function sortOf({ name, doc }: Field): AssetSort | undefined {
  const named = (text: string) => NAMES.find((sort) => SORTS[sort].words.test(text));
  // A field that is called an image may still want this kind of one.
  return SORTS.panorama.words.test(doc) ? "panorama" : (named(name) ?? named(doc));
}

/** A path without the picks that may follow a model's extension. */
const fileOf = (path: string) => path.replace(/(\.(?:gl(?:b|tf)|vrm|fbx|obj))#.*$/i, "$1");
const sortOfFile = (path: string) => NAMES.find((sort) => SORTS[sort].files.test(fileOf(path)));

function choiceOf(path: string): Choice & { icon: LucideIcon } {
  const [sort, slash] = [sortOfFile(path), fileOf(path).lastIndexOf("/")];
  const [label, detail] = [path.slice(slash + 1), path.slice(0, Math.max(slash, 0))];
  return {
    id: path,
    label,
    detail,
    icon: sort ? KINDS[sort === "panorama" ? "image" : sort].icon : File,
  };
}

export interface AssetPickerProps {
  label: string;
  /** A path. It is empty for none, and `undefined` for several that differ. */
  value: string | undefined;
  /** Without it, any asset, prefab or level is offered. */
  sort?: AssetSort;
  disabled?: boolean;
  onChange(path: string): void;
}

export function AssetPicker({ sort, ...props }: AssetPickerProps): ReactNode {
  const { value, label } = props;
  const files = useStore(project.state, (state) => state.files);
  const isThere = (path: string) => {
    const file = fileOf(path).normalize();
    return files.includes(file) || files.some((it) => it.normalize() === file);
  };
  const fits = (path: string) =>
    sort ? sortOfFile(path) === sort : sortOfFile(path) !== undefined || /^assets\//.test(path);
  const search = (text: string) => {
    // A whole path is taken at its word: it may have picks, or be of a sort that was not guessed.
    if (text && isThere(text)) return [choiceOf(text)];
    return rankChoices(files.filter(fits).map(choiceOf), text);
  };
  const found = value && isThere(value) ? choiceOf(value) : undefined;
  return (
    <Link
      {...props}
      target={found && { name: found.label, icon: found.icon, tip: value }}
      follow={{
        label: `Show the file of ${label}`,
        icon: ArrowUpRight,
        run: () => revealFile(fileOf(value ?? "")),
      }}
      prompt={`Search ${sort ?? "file"}s`}
      search={search}
      accept={(what) => (what.type === "file" && fits(what.path) ? what.path : undefined)}
    />
  );
}
