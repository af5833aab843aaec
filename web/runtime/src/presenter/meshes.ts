// Packs meshes into the shared tables as clusters, and describes them to the engine. A mesh is
// packed once, when it is first asked for, and stays for the life of the presenter.

import { Box3, Color, type NodeMaterial, Vector3 } from "three/webgpu";
import type { Batches } from "./batches.js";
import { type Primitive, VERTEX_FLOATS } from "./flatten.js";
import { isLit, type Materials, type SourceMaterial } from "./materials.js";
import type { Tables } from "./pulling.js";

// Triangles in a cluster. Larger ones mean less work for the CPU, and more padding for the GPU.
const SMALL_CLUSTER = 16;
const LARGE_CLUSTER = 64;

/** The arguments of `FrameSource.defineMesh`. */
export interface PackedMesh {
  /** Centre, half size and radius. */
  bounds: Float32Array;
  /** Five words a run: batch, first triangle, clusters, triangles in each, whether to sort. */
  view: Uint32Array;
  shadow: Uint32Array;
}

export class MeshPacker {
  readonly #tables: Tables;
  readonly #materials: Materials;
  readonly #batches: Batches;
  readonly #surfaces = new Map<SourceMaterial, number>();

  constructor(tables: Tables, materials: Materials, batches: Batches) {
    this.#tables = tables;
    this.#materials = materials;
    this.#batches = batches;
  }

  /** Returns nothing when the tables are too full to take the mesh. */
  pack(primitives: Primitive[]): PackedMesh | undefined {
    if (!this.#hasRoom(primitives)) return undefined;
    const groups = new Map<NodeMaterial, { source: SourceMaterial; members: Primitive[] }>();
    for (const primitive of primitives) {
      const material = this.#materials.view(primitive.material);
      const group = groups.get(material) ?? { source: primitive.material, members: [] };
      groups.set(material, group);
      group.members.push(primitive);
    }

    const { triangles } = this.#tables;
    const view: number[] = [];
    const shadow: number[] = [];
    for (const [material, { source, members }] of groups) {
      const first = triangles.rows;
      for (const member of members) this.#append(member);
      const count = triangles.rows - first;
      const size = count <= LARGE_CLUSTER - SMALL_CLUSTER ? SMALL_CLUSTER : LARGE_CLUSTER;
      const clusters = Math.ceil(count / size);
      // Zeros name one vertex three times: triangles with no area, which draw nothing.
      triangles.append(new Float32Array((clusters * size - count) * 4));

      const run = [first, clusters, size];
      view.push(this.#batches.indexOf("view", material, size), ...run, Number(source.transparent));
      const caster = this.#materials.shadow(source);
      if (caster) shadow.push(this.#batches.indexOf("shadow", caster, size), ...run, 0);
    }
    return {
      bounds: measure(primitives),
      view: Uint32Array.from(view),
      shadow: Uint32Array.from(shadow),
    };
  }

  #hasRoom(primitives: Primitive[]): boolean {
    const total = (rows: (primitive: Primitive) => number) =>
      primitives.reduce((sum, primitive) => sum + rows(primitive), 0);
    const { vertices, triangles, surfaces } = this.#tables;
    return (
      vertices.hasRoom(total((primitive) => primitive.vertices.length / VERTEX_FLOATS)) &&
      triangles.hasRoom(total((primitive) => primitive.indices.length / 3 + LARGE_CLUSTER)) &&
      surfaces.hasRoom(primitives.length)
    );
  }

  #append({ material, vertices, indices }: Primitive): void {
    const base = this.#tables.vertices.rows;
    const rows = new Float32Array((indices.length / 3) * 4).fill(this.#surface(material));
    indices.forEach((vertex, corner) => {
      rows[corner + Math.floor(corner / 3)] = base + vertex;
    });
    this.#tables.vertices.append(vertices);
    this.#tables.triangles.append(rows);
  }

  #surface(material: SourceMaterial): number {
    const known = this.#surfaces.get(material);
    if (known !== undefined) return known;
    const { surfaces } = this.#tables;
    const row = surfaces.rows;
    const { emissive, emissiveIntensity, roughness, metalness } = isLit(material)
      ? material
      : { emissive: new Color(0), emissiveIntensity: 0, roughness: 1, metalness: 0 };
    const emission = emissive.clone().multiplyScalar(emissiveIntensity);
    surfaces.append([...emission.toArray(), roughness, 0, 0, 0, metalness]);
    this.#surfaces.set(material, row);
    return row;
  }
}

function measure(primitives: Primitive[]): Float32Array {
  const point = new Vector3();
  const forEachPoint = (visit: () => void) => {
    for (const { vertices } of primitives) {
      for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
        point.fromArray(vertices, at);
        visit();
      }
    }
  };
  const box = new Box3();
  forEachPoint(() => box.expandByPoint(point));
  const centre = box.getCenter(new Vector3());
  let radius = 0;
  forEachPoint(() => {
    radius = Math.max(radius, point.distanceTo(centre));
  });
  return Float32Array.of(...centre, ...box.getSize(point).divideScalar(2), radius);
}
