// The kinds of file that a project holds, by the ends of their names.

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

export interface KindFacts {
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
} satisfies Record<string, KindFacts>;

export type Kind = keyof typeof KINDS;
