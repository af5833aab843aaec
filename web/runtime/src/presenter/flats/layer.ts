// One draw of quads, in the order in which Rust sorted them.

import {
  BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type NodeMaterial,
} from "three/webgpu";
import { QUAD } from "./source.js";

const QUAD_FLOATS = Object.values(QUAD).reduce((sum: number, floats) => sum + floats, 0);
const FIRST_CAPACITY = 256;
const NO_QUAD = new Float32Array(QUAD_FLOATS);

export class Layer {
  readonly mesh: Mesh<InstancedBufferGeometry, NodeMaterial>;
  #quads = new InstancedInterleavedBuffer(
    new Float32Array(FIRST_CAPACITY * QUAD_FLOATS),
    QUAD_FLOATS,
  );

  constructor(name: string, material: NodeMaterial, renderOrder: number) {
    this.mesh = new Mesh(quadGeometry(this.#quads), material);
    this.mesh.name = name;
    this.mesh.renderOrder = renderOrder;
    this.mesh.frustumCulled = false;
    this.mesh.matrixAutoUpdate = false;
    this.mesh.visible = false;
  }

  /** Takes this frame's quads. One that `mustDraw` and has none draws a quad with no area. */
  update(memory: ArrayBufferLike, address: number, bytes: number, mustDraw: boolean): void {
    const { mesh } = this;
    mesh.visible = bytes > 0 || mustDraw;
    if (!mesh.visible) return;
    const floats = bytes > 0 ? new Float32Array(memory, address, bytes / 4) : NO_QUAD;
    if (floats.length > this.#quads.array.length) {
      this.#quads = new InstancedInterleavedBuffer(
        new Float32Array(floats.length * 2),
        QUAD_FLOATS,
      );
      mesh.geometry.dispose();
      mesh.geometry = quadGeometry(this.#quads);
    }
    this.#quads.array.set(floats);
    this.#quads.clearUpdateRanges();
    this.#quads.addUpdateRange(0, floats.length);
    this.#quads.needsUpdate = true;
    mesh.geometry.instanceCount = floats.length / QUAD_FLOATS;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}

/** A unit square, whose positions say how far across and up a quad each vertex lies. */
function quadGeometry(quads: InstancedInterleavedBuffer): InstancedBufferGeometry {
  const square = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
  const geometry = new InstancedBufferGeometry();
  geometry.setIndex([0, 1, 2, 2, 1, 3]).setAttribute("position", new BufferAttribute(square, 3));
  let offset = 0;
  for (const [name, floats] of Object.entries(QUAD)) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(quads, floats, offset));
    offset += floats;
  }
  return geometry;
}
