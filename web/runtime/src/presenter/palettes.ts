// The poses of the moving and animated things in a frame, as one float texture that travels in one
// call. Rust keeps it little longer than the frame needs, since a texture can only be sent whole.

import { ivec2, textureLoad } from "three/tsl";
import { DataTexture, FloatType, type Node, RGBAFormat, type TextureNode } from "three/webgpu";
import type { Shared } from "./directory.js";
import { PALETTE_LINE_TEXELS } from "./frame.js";

const LINE_FLOATS = PALETTE_LINE_TEXELS * 4;

export class Palettes {
  readonly #node: TextureNode;
  #texels: Shared | undefined;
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
  update(texels: Shared): void {
    const lines = texels.length / LINE_FLOATS;
    this.#texels = lines > 0 ? texels : undefined;
    if (lines === 0) return;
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
    Object.defineProperty(texture.image, "data", {
      get: () => this.#texels?.floats ?? new Float32Array(lines * LINE_FLOATS),
    });
    texture.name = "Trefoil palettes";
    texture.needsUpdate = true;
    return texture;
  }
}
