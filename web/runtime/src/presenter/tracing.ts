// Draws some of a frame's clusters a second time, with the very vertices that the frame has: posed,
// skinned and at their level of detail. An outline is made from that.

import { type InstancedBufferGeometry, Mesh, type NodeMaterial } from "three/webgpu";
import { type Batches, CLUSTER_WORDS, clusterAttribute, clusterGeometry } from "./batches.js";
import { pullVertex, type Tables } from "./pulling.js";

/** Every size of cluster is a multiple of this one, so one draw holds them all. */
const CLUSTER = { corners: 3, triangles: 16 } as const;

export class Tracing {
  readonly mesh: Mesh<InstancedBufferGeometry, NodeMaterial>;
  readonly #batches: Batches;
  #clusters = clusterAttribute(new Uint32Array(1024));

  constructor(material: NodeMaterial, tables: Tables, batches: Batches) {
    const pull = { detail: "outline", isRigged: true, hasSecondUv: false } as const;
    material.positionNode = pullVertex(tables, pull);
    this.mesh = new Mesh(clusterGeometry(CLUSTER, this.#clusters), material);
    this.mesh.frustumCulled = false;
    this.#batches = batches;
  }

  /**
   * Takes three words for each cluster of the frame being drawn: its batch, its pose and its first
   * triangle. Returns whether the camera sees a triangle among them.
   */
  update(clusters: Uint32Array): boolean {
    const list: number[] = [];
    for (let at = 0; at < clusters.length; at += 3) {
      const draw = this.#batches.draws.at(clusters[at]);
      if (draw?.pass !== "view" || draw.corners !== CLUSTER.corners) continue;
      for (let part = 0; part < draw.triangles; part += CLUSTER.triangles) {
        list.push(clusters[at + 1], clusters[at + 2] + part);
      }
    }
    this.mesh.visible = list.length > 0;
    if (this.mesh.visible) this.#fill(list);
    return this.mesh.visible;
  }

  #fill(list: number[]): void {
    if (list.length > this.#clusters.array.length) {
      this.#clusters = clusterAttribute(new Uint32Array(list.length * 2));
      this.mesh.geometry.dispose();
      this.mesh.geometry = clusterGeometry(CLUSTER, this.#clusters);
    }
    this.#clusters.array.set(list);
    this.#clusters.needsUpdate = true;
    this.mesh.geometry.instanceCount = list.length / CLUSTER_WORDS;
  }
}
