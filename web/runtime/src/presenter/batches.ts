// The draws: one Three.js mesh for each material and cluster size in use, whatever the number of
// entities. Rust decides what is in each; nothing here culls.

import {
  BufferAttribute,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  LineSegments,
  Mesh,
  type NodeMaterial,
  type Object3D,
  Points,
} from "three/webgpu";
import type { Frame } from "./frame.js";
import { CLUSTER_ATTRIBUTE } from "./pulling.js";
import type { Corners } from "./rows.js";

/** The layer of the batches that only the sun's shadow camera sees. */
export const SHADOW_LAYER = 31;

export type Pass = "view" | "shadow";

/** What tells one draw from another. */
export interface Draw {
  pass: Pass;
  material: NodeMaterial;
  /** Whether the material's vertex shader reads the palette. */
  isRigged: boolean;
  corners: Corners;
  /** In a cluster. A point or a line counts as one. */
  triangles: number;
}

/**
 * Faded things write depth, so they follow glass, which does not; among them, rigged ones come first
 * and cut-outs last, as crates/frame/src/things/blending.rs expects. All come before whatever else
 * is transparent.
 */
function renderOrder({ material: { transparent, depthWrite, alphaTest }, isRigged }: Draw): number {
  if (!transparent) return 0;
  if (!depthWrite) return -4;
  if (alphaTest > 0) return -1;
  return isRigged ? -3 : -2;
}

const ENTRY_WORDS = 2;
const FIRST_CAPACITY_WORDS = 1024;

/** One cluster with no shape of its own: see `pullVertex` for what its positions mean. */
export function clusterGeometry(
  { corners, triangles }: Pick<Draw, "corners" | "triangles">,
  capacityWords: number,
): InstancedBufferGeometry {
  const mirrored = [[0], [0, 1], [0, 2, 1]][corners - 1] ?? [];
  const vertices = Array.from({ length: triangles }, (_, triangle) =>
    mirrored.flatMap((swapped, corner) => [triangle, corner, swapped]),
  );
  const positions = new BufferAttribute(new Float32Array(vertices.flat()), 3);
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
  mesh: Object3D & { geometry: InstancedBufferGeometry };
  draw: Draw;
}

export class Batches {
  readonly group = new Group();
  readonly #batches: Batch[] = [];
  readonly #indices = new Map<string, number>();

  constructor() {
    this.group.name = "Trefoil batches";
    this.group.matrixAutoUpdate = false;
  }

  /** The index of the batch that makes this draw. */
  indexOf(draw: Draw): number {
    const { pass, material, corners, triangles } = draw;
    const key = `${material.uuid} ${corners} ${triangles}`;
    const known = this.#indices.get(key);
    if (known !== undefined) return known;

    const geometry = clusterGeometry(draw, FIRST_CAPACITY_WORDS);
    const mesh = objectFor(corners, geometry, material);
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.renderOrder = renderOrder(draw);
    mesh.castShadow = pass === "shadow";
    mesh.receiveShadow = pass === "view";
    if (pass === "shadow") mesh.layers.set(SHADOW_LAYER);
    this.group.add(mesh);
    this.#indices.set(key, this.#batches.length);
    return this.#batches.push({ mesh, draw }) - 1;
  }

  /** Takes this frame's clusters, a list for each batch. */
  update(frame: Frame): void {
    this.#batches.forEach(({ mesh, draw }, index) => {
      const list = frame.batch(index);
      mesh.visible = list.length > 0;
      if (mesh.visible) fill(mesh, draw, list.words.subarray(0, list.length));
    });
  }

  drawOf(index: number): Draw | undefined {
    return this.#batches[index]?.draw;
  }

  dispose(): void {
    for (const { mesh } of this.#batches) mesh.geometry.dispose();
  }
}

/** Makes `list` the clusters that `mesh` draws. */
export function fill(
  mesh: Batch["mesh"],
  draw: Pick<Draw, "corners" | "triangles">,
  list: ArrayLike<number>,
): void {
  if (list.length > entriesOf(mesh.geometry).array.length) {
    mesh.geometry.dispose();
    mesh.geometry = clusterGeometry(draw, list.length * 2);
  }
  const entries = entriesOf(mesh.geometry);
  entries.array.set(list);
  entries.clearUpdateRanges();
  entries.addUpdateRange(0, list.length);
  entries.needsUpdate = true;
  mesh.geometry.instanceCount = list.length / ENTRY_WORDS;
}

function objectFor(corners: Corners, geometry: InstancedBufferGeometry, material: NodeMaterial) {
  if (corners === 1) return new Points(geometry, material);
  return corners === 2 ? new LineSegments(geometry, material) : new Mesh(geometry, material);
}

function entriesOf(geometry: InstancedBufferGeometry): InstancedBufferAttribute {
  return geometry.getAttribute(CLUSTER_ATTRIBUTE) as InstancedBufferAttribute;
}
