// The draws: one Three.js mesh for each material and cluster size in use, whatever the number of
// entities. Rust decides what is in each; nothing here culls.

import {
  BufferAttribute,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type NodeMaterial,
} from "three/webgpu";
import { CLUSTER_ATTRIBUTE } from "./pulling.js";

/** The layer of the batches that only the sun's shadow camera sees. */
export const SHADOW_LAYER = 31;

/**
 * Faded things write depth, so they follow glass, which does not; among them, cut-outs come last,
 * as crates/frame/src/things/blending.rs expects. All come before whatever else is transparent.
 */
function renderOrder({ transparent, depthWrite, alphaTest }: NodeMaterial): number {
  if (!transparent) return 0;
  if (!depthWrite) return -3;
  return alphaTest > 0 ? -1 : -2;
}

export type Pass = "view" | "shadow";

const ENTRY_WORDS = 2;
const FIRST_CAPACITY_WORDS = 1024;

/** One cluster with no shape of its own: see `pullVertex` for what its positions mean. */
function clusterGeometry(triangles: number, capacityWords: number): InstancedBufferGeometry {
  const corners: number[] = [];
  for (let triangle = 0; triangle < triangles; triangle++) {
    corners.push(triangle, 0, 0, triangle, 1, 2, triangle, 2, 1);
  }
  const positions = new BufferAttribute(new Float32Array(corners), 3);
  const entries = new InstancedBufferAttribute(new Uint32Array(capacityWords), ENTRY_WORDS);
  return (
    new InstancedBufferGeometry()
      .setAttribute("position", positions)
      // Overwritten in the shader, but Three.js shades flat when a geometry has none.
      .setAttribute("normal", positions.clone())
      .setAttribute(CLUSTER_ATTRIBUTE, entries)
  );
}

interface Batch {
  mesh: Mesh<InstancedBufferGeometry, NodeMaterial>;
  triangles: number;
}

export class Batches {
  readonly group = new Group();
  readonly #batches: Batch[] = [];
  readonly #indices = new Map<string, number>();

  constructor() {
    this.group.name = "Trefoil batches";
    this.group.matrixAutoUpdate = false;
  }

  /** The index of the batch that draws clusters of this many triangles in this material. */
  indexOf(pass: Pass, material: NodeMaterial, triangles: number): number {
    const key = `${material.uuid} ${triangles}`;
    const known = this.#indices.get(key);
    if (known !== undefined) return known;

    const mesh = new Mesh(clusterGeometry(triangles, FIRST_CAPACITY_WORDS), material);
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.renderOrder = renderOrder(material);
    mesh.castShadow = pass === "shadow";
    mesh.receiveShadow = pass === "view";
    if (pass === "shadow") mesh.layers.set(SHADOW_LAYER);
    this.group.add(mesh);
    this.#indices.set(key, this.#batches.length);
    return this.#batches.push({ mesh, triangles }) - 1;
  }

  /** Takes this frame's clusters, a list for each batch. */
  update(lists: Uint32Array[]): void {
    this.#batches.forEach(({ mesh, triangles }, index) => {
      const list = lists[index];
      mesh.visible = list !== undefined && list.length > 0;
      if (list === undefined || !mesh.visible) return;

      if (list.length > entriesOf(mesh.geometry).array.length) {
        mesh.geometry.dispose();
        mesh.geometry = clusterGeometry(triangles, list.length * 2);
      }
      const entries = entriesOf(mesh.geometry);
      entries.array.set(list);
      entries.clearUpdateRanges();
      entries.addUpdateRange(0, list.length);
      entries.needsUpdate = true;
      mesh.geometry.instanceCount = list.length / ENTRY_WORDS;
    });
  }

  dispose(): void {
    for (const { mesh } of this.#batches) mesh.geometry.dispose();
  }
}

function entriesOf(geometry: InstancedBufferGeometry): InstancedBufferAttribute {
  return geometry.getAttribute(CLUSTER_ATTRIBUTE) as InstancedBufferAttribute;
}
