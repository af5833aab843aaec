// The textures of a material, and the coordinates that they are read at. Textures that sample alike
// become one, so each is uploaded once however many models and materials use it.

import { Matrix3, NoColorSpace, SRGBColorSpace, type Texture } from "three/webgpu";
import type { SourceMaterial } from "./materials.js";

const ANISOTROPY = 8;
/** The sets of coordinates that a vertex has room for. */
const MAX_SETS = 2;

const COLOR_SLOTS = ["map", "emissiveMap", "sheenColorMap", "specularColorMap"] as const;
/** The normal map comes first, since tangents are worked out from the first set of coordinates. */
const SLOTS = [
  "normalMap",
  ...COLOR_SLOTS,
  "roughnessMap",
  "metalnessMap",
  "aoMap",
  "bumpMap",
  "anisotropyMap",
  "clearcoatMap",
  "clearcoatNormalMap",
  "clearcoatRoughnessMap",
  "iridescenceMap",
  "iridescenceThicknessMap",
  "sheenRoughnessMap",
  "specularIntensityMap",
] as const;
type Slot = (typeof SLOTS)[number];

export type Maps = Partial<Record<Slot, Texture>>;

/** One of a vertex's sets of coordinates. */
export interface UvSet {
  /** Which of the source's sets it is made from. */
  channel: number;
  /** The transform that all its textures share, if they do. Baked in, it tells no materials apart. */
  baked: Matrix3 | undefined;
}

function texturesOf(material: SourceMaterial): [Slot, Texture][] {
  const slots: Partial<Record<Slot, Texture | null>> = material;
  return SLOTS.flatMap((slot) => {
    const map = slots[slot];
    if (map?.matrixAutoUpdate) map.updateMatrix();
    return map ? [[slot, map] as [Slot, Texture]] : [];
  });
}

/** The pixels of a texture, which its copies share. */
export type Image = Texture["source"];

export function imagesOf(material: SourceMaterial): Image[] {
  return texturesOf(material).map(([, map]) => map.source);
}

/** The sets that the vertices of a material carry. */
export function uvSets(material: SourceMaterial): UvSet[] {
  const sets: UvSet[] = [];
  for (const [, { channel, matrix }] of texturesOf(material)) {
    const set = sets.find((set) => set.channel === channel);
    if (!set) sets.push({ channel, baked: matrix });
    else if (!set.baked?.equals(matrix)) set.baked = undefined;
  }
  // Anisotropy follows the tangents, with or without a texture.
  if (sets.length === 0 && "anisotropy" in material) sets.push({ channel: 0, baked: undefined });
  return sets.slice(0, MAX_SETS);
}

/** Owns every texture that is drawn. */
export class SharedMaps {
  readonly #known = new Map<string, Texture>();

  /** A material's textures, each with the `channel` and the transform that suit its `uvSets`. */
  of(material: SourceMaterial): Maps {
    const sets = uvSets(material);
    const maps: Maps = {};
    for (const [slot, map] of texturesOf(material)) {
      const channel = sets.findIndex((set) => set.channel === map.channel);
      if (channel < 0) continue;
      const isColor = COLOR_SLOTS.some((color) => color === slot);
      maps[slot] = this.#share(map, {
        channel,
        matrix: sets[channel]?.baked ? new Matrix3() : map.matrix,
        colorSpace: isColor ? SRGBColorSpace : NoColorSpace,
      });
    }
    return maps;
  }

  showing(images: ReadonlySet<Image>): Texture[] {
    return [...this.#known.values()].filter(({ source }) => images.has(source));
  }

  /** Takes all other textures off the graphics device. One that is drawn again is uploaded again. */
  keepOnly(images: ReadonlySet<Image>): void {
    for (const map of this.#known.values()) if (!images.has(map.source)) map.dispose();
  }

  dispose(): void {
    this.keepOnly(new Set());
  }

  #share(map: Texture, use: Pick<Texture, "channel" | "matrix" | "colorSpace">): Texture {
    const { source, wrapS, wrapT, magFilter, minFilter } = map;
    const key = JSON.stringify([source.uuid, wrapS, wrapT, magFilter, minFilter, use]);
    const shared =
      this.#known.get(key) ??
      Object.assign(map.clone(), use, { matrixAutoUpdate: false, anisotropy: ANISOTROPY });
    this.#known.set(key, shared);
    return shared;
  }
}
