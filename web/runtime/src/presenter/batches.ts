// The kinds of draw: one for each material and cluster size in use, whatever the number of entities.
// Rust decides what is in each; nothing here culls.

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
import { CLUSTER_ATTRIBUTE } from "./pulling.js";
import type { Corners } from "./rows.js";

export type Pass = "view" | "shadow";

/** What tells one draw from another. */
export interface Draw {
  pass: Pass;
  material: NodeMaterial;
  /** Whether the material's vertex shader reads joints. */
  isRigged: boolean;
  corners: Corners;
  /** In a cluster. A point or a line counts as one. */
  triangles: number;
}

export type ClusterMesh = Object3D & { geometry: InstancedBufferGeometry };

export const CLUSTER_WORDS = 2;

export class Batches {
  /** Has the meshes that the camera draws. */
  readonly group = new Group();
  /** By the number that Rust knows each by. */
  readonly draws: Draw[] = [];
  readonly #indices = new Map<string, number>();

  constructor() {
    this.group.name = "Trefoil batches";
    this.group.matrixAutoUpdate = false;
  }

  /** The index of the batch that makes this draw. */
  indexOf(draw: Draw): number {
    const key = `${draw.material.uuid} ${draw.corners} ${draw.triangles}`;
    const index = this.#indices.get(key) ?? this.draws.push(draw) - 1;
    this.#indices.set(key, index);
    return index;
  }
}

/** One cluster with no shape of its own: see `pullVertex` for what its positions mean. */
export function clusterGeometry(
  { corners, triangles }: Pick<Draw, "corners" | "triangles">,
  clusters: InstancedBufferAttribute,
): InstancedBufferGeometry {
  const mirrored = [[0], [0, 1], [0, 2, 1]][corners - 1] ?? [];
  const vertices = Array.from({ length: triangles }, (_, triangle) =>
    mirrored.flatMap((swapped, corner) => [triangle, corner, swapped]),
  );
  const positions = new BufferAttribute(new Float32Array(vertices.flat()), 3);
  return (
    new InstancedBufferGeometry()
      .setAttribute("position", positions)
      // Overwritten in the shader, but Three.js shades flat when a geometry has none.
      .setAttribute("normal", positions.clone())
      .setAttribute(CLUSTER_ATTRIBUTE, clusters)
  );
}

export function clusterAttribute(words: Uint32Array): InstancedBufferAttribute {
  return new InstancedBufferAttribute(words, CLUSTER_WORDS);
}

export function clusterMesh(draw: Draw, geometry: InstancedBufferGeometry): ClusterMesh {
  const mesh = objectFor(draw, geometry);
  mesh.frustumCulled = false;
  mesh.matrixAutoUpdate = false;
  mesh.receiveShadow = draw.pass === "view";
  return mesh;
}

function objectFor({ corners, material }: Draw, geometry: InstancedBufferGeometry) {
  if (corners === 1) return new Points(geometry, material);
  return corners === 2 ? new LineSegments(geometry, material) : new Mesh(geometry, material);
}
