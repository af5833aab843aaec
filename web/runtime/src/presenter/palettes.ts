// The poses of the animated things in a frame, as one float texture that travels in one call. Rust
// keeps it little longer than the frame needs, since a texture can only be sent whole.

import { ivec2, textureLoad } from "three/tsl";
import { DataTexture, FloatType, type Node, RGBAFormat, type TextureNode } from "three/webgpu";
import { PALETTE_LINE_TEXELS } from "./frame.js";

const LINE_FLOATS = PALETTE_LINE_TEXELS * 4;

export class Palettes {
  readonly #node: TextureNode;
  #data: () => Float32Array = () => new Float32Array(LINE_FLOATS);
  #texture = this.#allocate(1);

  constructor() {
    this.#node = textureLoad(this.#texture);
  }

  /** Shader code: reads one texel. */
  texel(index: Node<"int">): Node<"vec4"> {
    const at = index.toVar();
    const line = at.shiftRight(Math.log2(PALETTE_LINE_TEXELS));
    return textureLoad(this.#node, ivec2(at.bitAnd(PALETTE_LINE_TEXELS - 1), line)).toVar();
  }

  /** Takes this frame's lines. With none, nothing travels. */
  update(data: () => Float32Array): void {
    const lines = data().length / LINE_FLOATS;
    if (lines === 0) return;
    this.#data = data;
    if (lines !== this.#texture.image.height) {
      this.#texture.dispose();
      this.#texture = this.#allocate(lines);
      this.#node.value = this.#texture;
    }
    this.#texture.needsUpdate = true;
  }

  dispose(): void {
    this.#texture.dispose();
  }

  #allocate(lines: number): DataTexture {
    const texture = new DataTexture(null, PALETTE_LINE_TEXELS, lines, RGBAFormat, FloatType);
    // Asked for at the upload itself, by when an array over the engine's memory may be detached.
    Object.defineProperty(texture.image, "data", { get: () => this.#data() });
    texture.needsUpdate = true;
    return texture;
  }
}
