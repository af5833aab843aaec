// The meshes of one pass: one for each batch that it has ever drawn. Their clusters go from the
// engine's memory straight to the GPU, and only from the first one that has changed.

import { InstancedBufferAttribute, type Object3D } from "three/webgpu";
import {
  type Batches,
  CLUSTER_WORDS,
  type ClusterMesh,
  clusterGeometry,
  clusterMesh,
  type Draw,
} from "./batches.js";
import type { Shared } from "./directory.js";
import { type Frame, PassIndex } from "./frame.js";

/** Leaves room between two ranks of transparent draws for every batch there can be. */
const ORDER_STEP = 2 ** -20;

/**
 * Levels of detail that are fading belong with what is solid. Faded things write depth, so they follow
 * glass, which does not; among them, rigged ones come first and cut-outs last, as
 * crates/frame/src/things/blending.rs expects. All come before whatever else is transparent.
 */
function rank(pass: PassIndex, { material: { depthWrite, alphaTest }, isRigged }: Draw): number {
  if (pass === PassIndex.Overlays) return -5;
  if (!depthWrite) return -4;
  if (alphaTest > 0) return -1;
  return isRigged ? -3 : -2;
}

class Clusters extends InstancedBufferAttribute {
  /** Never emptied, since refilling an array allocates. */
  readonly #range = { start: 0, count: 0 };
  #isPending = false;

  constructor(public list: Shared) {
    super(list.words, CLUSTER_WORDS);
    // Asked for at the upload itself, by when a view of the engine's memory may be detached.
    Object.defineProperty(this, "array", { get: () => this.list.words, set() {} });
    this.updateRanges.push(this.#range);
  }

  /** Sends the words from `first` on, with any that an earlier frame did not draw. */
  send(first: number): void {
    const range = this.#range;
    range.start = Math.min(this.#isPending ? range.start : first, first, this.list.length);
    range.count = this.list.length - range.start;
    // To WebGL2, a count of zero means all the rest.
    if (range.count === 0) return;
    this.#isPending = true;
    this.needsUpdate = true;
  }

  /** Three.js calls this once it has uploaded them. */
  override clearUpdateRanges(): void {
    this.#isPending = false;
  }
}

export class Lists {
  readonly #pass: PassIndex;
  readonly #batches: Batches;
  readonly #parent: Object3D;
  readonly #drawn: ({ mesh: ClusterMesh; clusters: Clusters } | undefined)[] = [];

  constructor(pass: PassIndex, batches: Batches, parent: Object3D) {
    this.#pass = pass;
    this.#batches = batches;
    this.#parent = parent;
  }

  /** Takes a frame's clusters. It must see every frame. */
  update(frame: Frame): void {
    const unchanged = frame.unchanged(this.#pass);
    const count = Math.max(unchanged.length, this.#drawn.length);
    for (let batch = 0; batch < count; batch++) {
      const list = batch < unchanged.length ? frame.clusters(this.#pass, batch) : undefined;
      let drawn = this.#drawn[batch];
      if (!list?.length) {
        if (drawn) drawn.mesh.visible = false;
        continue;
      }
      if (drawn?.clusters.count !== list.words.length / CLUSTER_WORDS)
        drawn = this.#fit(batch, list);
      drawn.clusters.list = list;
      drawn.clusters.send(unchanged.words[batch] * CLUSTER_WORDS);
      drawn.mesh.geometry.instanceCount = list.length / CLUSTER_WORDS;
      drawn.mesh.visible = true;
    }
  }

  dispose(): void {
    for (const drawn of this.#drawn) drawn?.mesh.removeFromParent().geometry.dispose();
  }

  /** Gives a batch a buffer as large as the engine's. */
  #fit(batch: number, list: Shared) {
    const [draw, clusters] = [this.#batches.draws[batch], new Clusters(list)];
    const geometry = clusterGeometry(draw, clusters);
    let mesh = this.#drawn[batch]?.mesh;
    if (mesh) {
      mesh.geometry.dispose();
      mesh.geometry = geometry;
    } else {
      mesh = clusterMesh(draw, geometry);
      if (draw.material.transparent) mesh.renderOrder = rank(this.#pass, draw) + batch * ORDER_STEP;
      this.#parent.add(mesh);
    }
    while (this.#drawn.length < batch) this.#drawn.push(undefined);
    this.#drawn[batch] = { mesh, clusters };
    return { mesh, clusters };
  }
}
