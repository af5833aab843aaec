// An asset's measures, and the importer's suggestions, in words.

import { count } from "./kinds.js";
import type { Facts } from "./replies.js";

/** What accepting each kind of suggestion does, in the order in which they are offered. */
export const OFFERS: Record<string, string> = {
  character: "Make a playable character",
  collider: "Make a prefab with a collider",
  size: "Scale to a likely size",
  origin: "Move to the origin",
  lods: "Make levels of detail",
  textures: "Compress the textures",
};

const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const seconds = (value: number): string => `${figure(value)} s`;

/** Names and values, the most telling first. */
export function factsOf(asset: Facts): [string, string][] {
  switch (asset.kind) {
    case "model": {
      const { min, max } = asset.bounds;
      const all: [string, string | false][] = [
        ["Size", `${max.map((end, axis) => figure(end - min[axis])).join(" × ")} m`],
        ["Triangles", asset.triangles.toLocaleString("en")],
        [
          "Skeleton",
          asset.joints > 0 && count(asset.joints, "joint") + (asset.humanoid ? ", humanoid" : ""),
        ],
        ["Morphs", asset.morphTargets > 0 && `${asset.morphTargets}`],
        [
          "Look",
          `${count(asset.materials, "material")}, ${count(asset.textures.length, "texture")}`,
        ],
      ];
      return all.flatMap(([name, value]) => (value ? [[name, value]] : []));
    }
    case "image":
      return [
        ["Size", `${asset.width} × ${asset.height} px`],
        ["Format", asset.format.toUpperCase() + (asset.alpha ? ", with alpha" : "")],
      ];
    case "sound":
      return [
        ["Length", seconds(asset.duration)],
        ["Format", `${asset.format}, ${count(asset.channels, "channel")}, ${asset.sampleRate} Hz`],
      ];
    case "font":
      return [];
  }
}

/** The same in a line. */
export function summaryOf(asset: Facts): string {
  const [first] = factsOf(asset);
  if (asset.kind !== "model") return first?.[1] ?? "Font";
  const clips = asset.clips.length > 0 ? [count(asset.clips.length, "clip")] : [];
  return [first[1], count(asset.triangles, "triangle"), ...clips].join(" · ");
}
