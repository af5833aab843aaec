// Image-based light from the sky. The sky is the same all round and is a mix of three colours, so
// its prefiltered image needs only two axes, height and roughness, and can hold the share of each
// colour. It is made once, and a sky that changes on every frame costs nothing.

import { renderGroup, texture, uniform, vec2 } from "three/tsl";
import { DataTexture, LinearFilter, MathUtils, Node, type NodeBuilder } from "three/webgpu";
import type { SkyImage } from "./sky.js";

/** How fast the horizon's colour gives way to the zenith's, as the sine of the elevation grows. */
export const GRADIENT = 4.5;
/** Full-strength light from the sky would wash the sun's shadows out. */
export const SKY_LIGHT = 0.7;
/** Light that has been scattered and bounced is paler than the sky looks. */
const ZENITH_SHARE = 0.45;
/** How far below the horizon, as a sine, all light is the ground's. */
const GROUND_DEPTH = 0.2;

const HEIGHTS = 64;
const ROUGHNESSES = 16;
const SAMPLES = 256;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Rays of a GGX lobe: how far each goes along the lobe's axis, and how far to one side. */
function lobe(roughness: number): { along: number; sideways: number }[] {
  const rays = Array.from({ length: SAMPLES }, (_, sample) => {
    // A half vector drawn from GGX, and the ray that it reflects when the view is along the normal.
    const chance = (sample + 0.5) / SAMPLES;
    const along = (2 * (1 - chance)) / (1 + (roughness ** 4 - 1) * chance) - 1;
    const sideways = Math.sqrt(Math.max(1 - along * along, 0)) * Math.cos(sample * GOLDEN_ANGLE);
    return { along, sideways };
  });
  return rays.filter(({ along }) => along > 0);
}

/** The shares of zenith and of ground in a lobe whose axis has this height. The rest is horizon. */
function shares(height: number, rays: ReturnType<typeof lobe>): [number, number] {
  const level = Math.sqrt(1 - height * height);
  let [zenith, ground, total] = [0, 0, 0];
  for (const { along, sideways } of rays) {
    const up = height * along + level * sideways;
    if (up > 0) zenith += along * ZENITH_SHARE * (1 - Math.exp(-GRADIENT * up));
    else ground += along * MathUtils.smoothstep(-up, 0, GROUND_DEPTH);
    total += along;
  }
  return [zenith / total, ground / total];
}

function prefilter(): DataTexture {
  const texels = new Uint8ClampedArray(HEIGHTS * ROUGHNESSES * 4);
  for (let row = 0; row < ROUGHNESSES; row++) {
    const rays = lobe((row + 0.5) / ROUGHNESSES);
    for (let column = 0; column < HEIGHTS; column++) {
      const [zenith, ground] = shares((2 * column + 1) / HEIGHTS - 1, rays);
      texels.set([255 * zenith, 255 * ground], (row * HEIGHTS + column) * 4);
    }
  }
  const image = new DataTexture(new Uint8Array(texels.buffer), HEIGHTS, ROUGHNESSES);
  image.minFilter = LinearFilter;
  image.magFilter = LinearFilter;
  image.needsUpdate = true;
  return image;
}

/** What Three.js tells a scene's `environmentNode`: a direction in the world, and a roughness. */
interface Lookup {
  getUV(): Node<"vec3">;
  getTextureLevel(): Node<"float">;
}

export type SkyColors = Record<"zenith" | "horizon" | "ground", Node<"vec3">>;

export class SkylightNode extends Node<"vec3"> {
  readonly image = prefilter();
  readonly strength = uniform(1).setGroup(renderGroup);
  readonly #lookUp = texture(this.image);
  readonly #colors: SkyColors;
  #panorama: SkyImage | undefined;

  constructor(colors: SkyColors) {
    super("vec3");
    this.#colors = colors;
  }

  /** This node's key is a part of every shader's, so all that were built without it are built again. */
  include(panorama: SkyImage): void {
    this.#panorama = panorama;
    this.needsUpdate = true;
  }

  override customCacheKey(): number {
    return this.#panorama ? ~this.id : this.id;
  }

  override setup(builder: NodeBuilder): Node {
    const { getUV, getTextureLevel } = builder.context as Lookup;
    const { zenith, horizon, ground } = this.#colors;
    const [direction, roughness] = [getUV(), getTextureLevel()];
    const at = vec2(direction.y.mul(0.5).add(0.5), roughness);
    const share = texture(this.#lookUp, at, 0);
    const plain = horizon.add(zenith.sub(horizon).mul(share.r), ground.sub(horizon).mul(share.g));
    return (this.#panorama?.light(plain, direction, roughness) ?? plain).mul(this.strength);
  }
}
