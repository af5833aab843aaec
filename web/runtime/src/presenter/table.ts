// An array of fixed-size rows that vertex shaders read by index. It is a float texture array
// because that is the one large buffer that both back ends can read, and update a part of.

import { ivec2, textureLoad } from "three/tsl";
import { DataArrayTexture, FloatType, type Node, type TextureNode } from "three/webgpu";
import type { Pages } from "./frame.js";
import { Spans } from "./spans.js";

const LINE_BITS = 8;
const LINE_ROWS = 1 << LINE_BITS;
/** The number of layers that WebGL2 and WebGPU both guarantee. */
const MAX_PAGES = 256;

export class Table {
  readonly #texels: number;
  readonly #pageRows: number;
  readonly #node: TextureNode;
  #data: Pages["data"];
  #texture: DataArrayTexture;
  #uploaded = false;

  /** A row is `texels` groups of four floats; `pageRows` is a power of two, 256 or more. */
  constructor(texels: number, pageRows: number) {
    this.#texels = texels;
    this.#pageRows = pageRows;
    this.#data = () => new Float32Array(this.pageFloats);
    this.#texture = this.#allocate(1);
    this.#node = textureLoad(this.#texture);
  }

  get pageFloats(): number {
    return this.#pageRows * this.#texels * 4;
  }

  /** The most floats that the table can hold. */
  get limit(): number {
    return this.pageFloats * MAX_PAGES;
  }

  /** Shader code: locates a row, and gives a function that reads its texels. */
  row(index: Node<"int">): (texel: number) => Node<"vec4"> {
    const row = index.toVar();
    const x = row.bitAnd(LINE_ROWS - 1).mul(this.#texels);
    const y = row.bitAnd(this.#pageRows - 1).shiftRight(LINE_BITS);
    const page = row.shiftRight(Math.log2(this.#pageRows));
    return (texel) =>
      textureLoad(this.#node, ivec2(x.add(texel), y))
        .depth(page)
        .toVar();
  }

  /** Makes `data` the table's contents. Only changed pages travel, unless the size changed. */
  update({ data, changed }: Pages): void {
    const pages = Math.min(data().length / this.pageFloats, MAX_PAGES);
    if (pages === 0) return;
    this.#data = data;
    if (pages !== this.#texture.image.depth) {
      this.#texture.dispose();
      this.#texture = this.#allocate(pages);
      this.#node.value = this.#texture;
      return;
    }
    if (changed.length === 0 || !this.#uploaded) return;
    for (const page of changed) if (page < pages) this.#texture.addLayerUpdate(page);
    this.#texture.needsUpdate = true;
  }

  dispose(): void {
    this.#texture.dispose();
  }

  #allocate(pages: number): DataArrayTexture {
    const texture = new DataArrayTexture(
      null,
      LINE_ROWS * this.#texels,
      this.#pageRows / LINE_ROWS,
      pages,
    );
    // Asked for at the upload itself, by when an array over the engine's memory may be detached.
    Object.defineProperty(texture.image, "data", { get: () => this.#data() });
    texture.type = FloatType;
    texture.needsUpdate = true;
    // Until its first upload a texture must name no pages, or only those would travel.
    this.#uploaded = false;
    texture.onUpdate = () => {
      this.#uploaded = true;
    };
    return texture;
  }
}

/** A table that the presenter fills itself. It is as long as the last row ever written needs. */
export class GrowingTable extends Table {
  /** Which rows are free. */
  readonly spans: Spans;
  readonly #rowFloats: number;
  readonly #written = new Set<number>();
  #data = new Float32Array(0);

  constructor(texels: number, pageRows: number) {
    super(texels, pageRows);
    this.#rowFloats = texels * 4;
    this.spans = new Spans(this.limit / this.#rowFloats);
  }

  /** Overwrites rows, from `first` on. */
  write(first: number, floats: ArrayLike<number>): void {
    const start = first * this.#rowFloats;
    const end = Math.ceil((start + floats.length) / this.pageFloats);
    if (end * this.pageFloats > this.#data.length) {
      const grown = new Float32Array(2 ** Math.ceil(Math.log2(end)) * this.pageFloats);
      grown.set(this.#data);
      this.#data = grown;
    }
    this.#data.set(floats, start);
    for (let page = Math.floor(start / this.pageFloats); page < end; page++)
      this.#written.add(page);
  }

  /** Sends what was written since the last call. */
  flush(): void {
    if (this.#written.size === 0) return;
    this.update({ data: () => this.#data, changed: Uint32Array.from(this.#written) });
    this.#written.clear();
  }
}
