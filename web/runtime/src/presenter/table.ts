// An array of fixed-size rows that vertex shaders read by index. It is a float texture array
// because that is the one large buffer that both back ends can read, and update a part of: a layer.

import { ivec2, renderGroup, textureLoad, uniform } from "three/tsl";
import { DataArrayTexture, FloatType, type Node, type TextureNode } from "three/webgpu";
import { PAGE_ROWS, type Pages } from "./frame.js";
import { Spans } from "./spans.js";

/** A page is one line of the texture. */
const PAGE_BITS = Math.log2(PAGE_ROWS);
/** More layers would make a change smaller, and a whole upload more calls. */
const MAX_LAYERS = 64;
const MAX_PAGES = 16384;

export class Table {
  readonly #texels: number;
  readonly #node: TextureNode;
  /** A layer has two to the power of this many pages. */
  readonly #layerBits = uniform(0, "int").setGroup(renderGroup);
  #rows: { floats: Float32Array };
  #pages = 0;
  #texture: DataArrayTexture;
  #isUploaded = false;

  /** A row is `texels` groups of four floats. */
  constructor(texels: number) {
    this.#texels = texels;
    this.#rows = { floats: new Float32Array(this.pageFloats) };
    this.#texture = this.#allocate(1);
    this.#node = textureLoad(this.#texture);
  }

  get pageFloats(): number {
    return PAGE_ROWS * this.#texels * 4;
  }

  /** Shader code: locates a row, and gives a function that reads its texels. */
  row(index: Node<"int">): (texel: number) => Node<"vec4"> {
    const row = index.toVar();
    const x = row.bitAnd(PAGE_ROWS - 1).mul(this.#texels);
    const page = row.shiftRight(PAGE_BITS);
    const layer = page.shiftRight(this.#layerBits);
    const y = page.sub(layer.shiftLeft(this.#layerBits));
    return (texel) =>
      textureLoad(this.#node, ivec2(x.add(texel), y))
        .depth(layer)
        .toVar();
  }

  /** Mirrors one of the engine's tables. */
  update({ rows, changed }: Pages): void {
    this.hold(rows, rows.length / this.pageFloats);
    for (let at = 0; at < changed.length; at++) this.renew(changed.words[at]);
  }

  /** Notes that the renderer is a new one, which must be sent every layer. */
  forgetUploads(): void {
    this.#texture.clearLayerUpdates();
    this.#isUploaded = false;
  }

  dispose(): void {
    this.#texture.dispose();
  }

  /** Makes `rows` the contents, which have a power of two of pages. All travel if that changes. */
  protected hold(rows: { floats: Float32Array }, pages: number): void {
    if (pages === 0) return;
    this.#rows = rows;
    if (pages === this.#pages) return;
    this.#texture.dispose();
    this.#texture = this.#allocate(pages);
    this.#node.value = this.#texture;
  }

  /** Sends the layer that has this page. */
  protected renew(page: number): void {
    // Until its first upload a texture must name no layers, or only those would travel.
    if (!this.#isUploaded) return;
    this.#texture.addLayerUpdate(page >> this.#layerBits.value);
    this.#texture.needsUpdate = true;
  }

  #allocate(pages: number): DataArrayTexture {
    const layers = Math.min(pages, MAX_LAYERS);
    const texture = new DataArrayTexture(null, PAGE_ROWS * this.#texels, pages / layers, layers);
    // Asked for at the upload itself, by when an array over the engine's memory may be detached.
    Object.defineProperty(texture.image, "data", { get: () => this.#rows.floats });
    texture.name = "Trefoil table";
    texture.type = FloatType;
    texture.needsUpdate = true;
    texture.onUpdate = () => {
      this.#isUploaded = true;
    };
    this.#isUploaded = false;
    this.#pages = pages;
    this.#layerBits.value = Math.log2(pages / layers);
    return texture;
  }
}

/** A table that the presenter fills itself. It is as long as the last row ever written needs. */
export class GrowingTable extends Table {
  /** Which rows are free. */
  readonly spans = new Spans(MAX_PAGES * PAGE_ROWS);
  readonly #rows = { floats: new Float32Array(0) };

  /** Overwrites rows, from `first` on. */
  write(first: number, floats: ArrayLike<number>): void {
    const { pageFloats } = this;
    const start = (first * pageFloats) / PAGE_ROWS;
    const end = Math.ceil((start + floats.length) / pageFloats);
    if (end * pageFloats > this.#rows.floats.length) {
      const grown = new Float32Array(2 ** Math.ceil(Math.log2(end)) * pageFloats);
      grown.set(this.#rows.floats);
      this.#rows.floats = grown;
      this.hold(this.#rows, grown.length / pageFloats);
    }
    this.#rows.floats.set(floats, start);
    for (let page = Math.floor(start / pageFloats); page < end; page++) this.renew(page);
  }
}
