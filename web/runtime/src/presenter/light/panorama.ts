// A sky from an HDR image. It comes filtered from crates/assets/src/panorama, so this only uploads
// it. It is loaded for a game that has one, and then stays in the shaders: a level that shows
// another image, or none, compiles nothing.

import { atan, mix, renderGroup, texture, uniform, vec2 } from "three/tsl";
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Node,
  RepeatWrapping,
  RGBFormat,
  UnsignedInt5999Type,
} from "three/webgpu";
import { messageOf } from "../../problem.js";
import type { PresenterOptions } from "../index.js";
import { SCENERY } from "../scenery.js";
import type { SkyImage } from "./sky.js";
import { SKY_LIGHT } from "./skylight.js";
import type { PanoramaFile } from "./source.js";

const HEADER_WORDS = 2;
/** Of each level of the light. Level `n` is for a roughness of `(n / 4) ** 1.5`. */
const WIDTHS = [512, 256, 128, 64, 32];
const LIGHT_WORDS = WIDTHS.reduce((sum, width) => sum + (width * width) / 2, 0);
/** The level that is the colour of fog: no shapes are left in it, but the horizon is. */
const FOG_LEVEL = 2.4;
/** The backdrop is fogged as if seen through a low bank of air: 100 m along it, 13 m upward. */
const BANK = { metres: 15, lift: 0.15 };

function image(data: Uint32Array, width: number): DataTexture {
  const image = new DataTexture(data, width, width / 2, RGBFormat, UnsignedInt5999Type);
  image.wrapS = RepeatWrapping;
  image.minFilter = image.magFilter = LinearFilter;
  image.needsUpdate = true;
  return image;
}

/** The light of any panorama fits one texture, so materials never need another binding. */
function lightImage(words: Uint32Array): DataTexture {
  const light = image(words, WIDTHS[0]);
  let at = 0;
  light.mipmaps = WIDTHS.map((width) => {
    const data = words.subarray(at, at + (width * width) / 2);
    at += data.length;
    return { data, width, height: width / 2 };
  });
  light.minFilter = LinearMipmapLinearFilter;
  return light;
}

export class Panorama implements SkyImage {
  readonly #options: PresenterOptions;
  /** By key. One that could not be loaded has no words. */
  #files = new Map<number, { hash: string; words?: Uint32Array }>();
  readonly #lightWords = new Uint32Array(LIGHT_WORDS);
  readonly #light = texture(lightImage(this.#lightWords));
  readonly #backdrop = texture(image(new Uint32Array(2), 2));
  readonly #turns = uniform(0).setGroup(renderGroup);
  readonly #intensity = uniform(0).setGroup(renderGroup);
  readonly #lightShare = uniform(0).setGroup(renderGroup);
  readonly #backdropShare = uniform(0).setGroup(renderGroup);
  /** What the textures hold. */
  #uploaded: Uint32Array | undefined;

  constructor(options: PresenterOptions) {
    this.#options = options;
  }

  /** Fetches those that it lacks or has in another version, and forgets any others. */
  async load(files: PanoramaFile[]): Promise<void> {
    const entries = files.map(async ({ path, hash, key }) => {
      const known = this.#files.get(key);
      const isCurrent = known?.hash === hash && known.words;
      return [key, isCurrent ? known : { hash, words: await this.#fetch(path, hash) }] as const;
    });
    this.#files = new Map(await Promise.all(entries));
  }

  update(scenery: Float32Array): void {
    const words = this.#files.get(scenery[SCENERY.image] | 0)?.words;
    if (words && words !== this.#uploaded) this.#upload(words);
    this.#turns.value = scenery[SCENERY.imageTurns];
    this.#intensity.value = scenery[SCENERY.imageIntensity];
    this.#lightShare.value = words ? scenery[SCENERY.imageLight] : 0;
    this.#backdropShare.value = words ? scenery[SCENERY.imageBackdrop] : 0;
  }

  light(plain: Node<"vec3">, direction: Node<"vec3">, roughness: Node<"float">): Node<"vec3"> {
    const level = roughness.pow(2 / 3).mul(WIDTHS.length - 1);
    const light = texture(this.#light, this.#place(direction), level).rgb;
    return mix(plain, light.mul(this.#intensity, 1 / SKY_LIGHT), this.#lightShare);
  }

  air(plain: Node<"vec3">, direction: Node<"vec3">): Node<"vec3"> {
    const air = texture(this.#light, this.#place(direction), FOG_LEVEL).rgb;
    return mix(plain, air.mul(this.#intensity), this.#backdropShare);
  }

  backdrop(plain: Node<"vec3">, direction: Node<"vec3">, density: Node<"float">): Node<"vec3"> {
    const place = this.#place(direction);
    const depth = density.mul(BANK.metres).div(direction.y.abs().add(BANK.lift));
    const air = texture(this.#light, place, FOG_LEVEL).rgb;
    const seen = mix(air, texture(this.#backdrop, place, 0).rgb, depth.mul(depth).negate().exp());
    return mix(plain, seen.mul(this.#intensity), this.#backdropShare);
  }

  dispose(): void {
    this.#light.value.dispose();
    this.#backdrop.value.dispose();
  }

  /** Shader code: where a direction lies in the image. */
  #place({ x, y, z }: Node<"vec3">): Node<"vec2"> {
    // Straight up has no bearing, and must not ask for one.
    const across = atan(x, z.negate().add(1e-12)).div(2 * Math.PI);
    return vec2(across.add(this.#turns, 0.5), y.clamp(-1, 1).acos().div(Math.PI));
  }

  #upload(words: Uint32Array): void {
    this.#uploaded = words;
    this.#lightWords.set(words.subarray(HEADER_WORDS, HEADER_WORDS + LIGHT_WORDS));
    this.#light.value.needsUpdate = true;
    this.#backdrop.value.dispose();
    this.#backdrop.value = image(words.subarray(HEADER_WORDS + LIGHT_WORDS), words[0]);
  }

  async #fetch(path: string, hash: string): Promise<Uint32Array | undefined> {
    try {
      const response = await fetch(this.#options.fileUrl(hash));
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const words = new Uint32Array(await response.arrayBuffer());
      const length = HEADER_WORDS + LIGHT_WORDS + words[0] * words[1];
      if (words.length !== length) throw new Error("it is not as it was cooked");
      return words;
    } catch (error) {
      const cause = `The panorama ${path} could not be loaded: ${messageOf(error)}.`;
      const remedy = "Reload the page. Until then the sky has its plain colours.";
      this.#options.onProblem({ code: "T2203", severity: "error", cause, remedy });
      return undefined;
    }
  }
}
