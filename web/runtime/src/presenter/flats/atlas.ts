// Square pages of pixels in one texture, so that one draw can show any of them. Colours are stored
// as a browser composites them: in sRGB and times their alpha, so filtering leaves no dark fringe.

import { texture, uniform } from "three/tsl";
import {
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Node,
  type TextureNode,
} from "three/webgpu";

export class Atlas {
  readonly #side: number;
  readonly #mipmapped: boolean;
  readonly #node: TextureNode;
  readonly #texel: Node<"float">;
  #texture: DataArrayTexture;
  #data: Uint8ClampedArray;
  #uploaded = false;

  constructor(side: number, pages: number, mipmapped: boolean) {
    this.#side = side;
    this.#mipmapped = mipmapped;
    this.#data = new Uint8ClampedArray(side * side * 4 * pages);
    this.#texture = this.#allocate(pages);
    this.#node = texture(this.#texture);
    this.#texel = uniform(1 / side);
  }

  /** Shader code: the colour at a point that is given in texels. */
  sample(point: Node<"vec2">, page: Node<"int">, level: Node<"float">): Node<"vec4"> {
    return this.#node.sample(point.mul(this.#texel)).depth(page).level(level);
  }

  /** Copies pixels in, and adds pages if it has too few. */
  write({ data, width, height }: ImageData, page: number, left: number, top: number): void {
    if (page >= this.#texture.image.depth) this.#grow(2 ** Math.ceil(Math.log2(page + 1)));
    const texels = this.#data;
    for (let y = 0, from = 0; y < height; y++) {
      let to = ((page * this.#side + top + y) * this.#side + left) * 4;
      for (let x = 0; x < width; x++, from += 4, to += 4) {
        const alpha = data[from + 3];
        texels[to] = (data[from] * alpha) / 255;
        texels[to + 1] = (data[from + 1] * alpha) / 255;
        texels[to + 2] = (data[from + 2] * alpha) / 255;
        texels[to + 3] = alpha;
      }
    }
    // Until its first upload a texture must name no pages, or only those would travel.
    if (this.#uploaded) this.#texture.addLayerUpdate(page);
    this.#texture.needsUpdate = true;
  }

  /** Notes that the renderer is a new one, which must get every page. */
  forgetUploads(): void {
    this.#texture.clearLayerUpdates();
    this.#uploaded = false;
  }

  dispose(): void {
    this.#texture.dispose();
  }

  #grow(pages: number): void {
    const before = this.#data;
    this.#data = new Uint8ClampedArray(this.#side * this.#side * 4 * pages);
    this.#data.set(before);
    this.#texture.dispose();
    this.#texture = this.#allocate(pages);
    this.#node.value = this.#texture;
  }

  #allocate(pages: number): DataArrayTexture {
    const bytes = new Uint8Array(this.#data.buffer);
    const pixels = new DataArrayTexture(bytes, this.#side, this.#side, pages);
    pixels.magFilter = LinearFilter;
    pixels.minFilter = this.#mipmapped ? LinearMipmapLinearFilter : LinearFilter;
    pixels.generateMipmaps = this.#mipmapped;
    pixels.needsUpdate = true;
    this.#uploaded = false;
    pixels.onUpdate = () => {
      this.#uploaded = true;
    };
    return pixels;
  }
}

/** A canvas whose pixels are cheap to read. */
export function scratchCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no 2D canvas");
  return context;
}
