// The last draw of a stack, onto the canvas.

import { positionGeometry, uv, vec4 } from "three/tsl";
import {
  AlwaysDepth,
  type Camera,
  type DirectRenderPipeline,
  NodeMaterial,
  type Object3D,
  QuadMesh,
} from "three/webgpu";
import type { Chain } from "./chain.js";

export class Finish {
  readonly #alone: QuadMesh;
  /** The same with the scene's depths, for an overlay to be drawn on. */
  readonly #backdrop: QuadMesh;
  readonly #materials: NodeMaterial[] = [];

  constructor({ name, color, lens }: Chain) {
    const quad = (settings: Partial<NodeMaterial>) => {
      const nodes = {
        vertexNode: vec4(positionGeometry.xy, 0, 1),
        fragmentNode: vec4(color.rgb, 1),
      };
      const material = Object.assign(new NodeMaterial(), { name, fog: false }, nodes, settings);
      this.#materials.push(material);
      return Object.assign(new QuadMesh(material), { name, frustumCulled: false });
    };
    this.#alone = quad({ depthTest: false, depthWrite: false });
    this.#backdrop = quad({ depthNode: lens.depthAt(uv()), depthFunc: AlwaysDepth });
  }

  /** The pipeline leaves the colours of a `fragmentNode` as they are. */
  render(direct: DirectRenderPipeline, camera: Camera, overlay: Object3D | undefined): void {
    if (!overlay) {
      direct.render(this.#alone, this.#alone.camera);
      return;
    }
    overlay.add(this.#backdrop);
    try {
      direct.render(overlay, camera);
    } finally {
      overlay.remove(this.#backdrop);
    }
  }

  dispose(): void {
    for (const material of this.#materials) material.dispose();
  }
}
