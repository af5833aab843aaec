// Packs meshes into the shared tables as clusters, and describes them to the engine. A mesh is
// packed once, when it is first asked for, and stays until it is freed.

import { Box3, Color, type NodeMaterial, Vector3 } from "three/webgpu";
import type { Batches, Pass } from "./batches.js";
import { type Primitive, VERTEX_FLOATS } from "./flatten.js";
import { isLit, type Materials, type SourceMaterial, type Variants } from "./materials.js";
import type { Tables } from "./pulling.js";
import type { Span } from "./spans.js";

// Triangles in a cluster. Larger ones mean less work for the CPU, and more padding for the GPU.
// Faded things take small ones always: `FADED_CLUSTER_TRIANGLES` in crates/frame/src/meshes.rs.
const SMALL_CLUSTER = 16;
const LARGE_CLUSTER = 64;
const TRIANGLE_FLOATS = 4;

/** The arguments of `FrameSource.defineMesh`, and the rows that the mesh takes. */
export interface PackedMesh {
  /** Centre, half size and radius. */
  bounds: Float32Array;
  /** The words of each `Run` in crates/frame/src/meshes.rs. */
  view: Uint32Array;
  shadow: Uint32Array;
  vertices: Span;
  triangles: Span;
}

/** The primitives of a mesh that share a material, and so a run of clusters. */
interface Group {
  source: SourceMaterial;
  members: Primitive[];
  clusters: number;
  clusterTriangles: number;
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
    const tables = this.#tables;
    if (!primitives.every(({ material }) => this.#addSurface(material))) return undefined;
    const groups = this.#group(primitives);
    const vertices = tables.vertices.spans.take(sum(primitives, vertexCount));
    if (!vertices) return undefined;
    const triangles = tables.triangles.spans.take(sum(groups, paddedTriangles));
    if (!triangles) {
      tables.vertices.spans.giveBack(vertices);
      return undefined;
    }

    const view: number[] = [];
    const shadow: number[] = [];
    let [vertex, triangle] = [vertices.first, triangles.first];
    for (const group of groups) {
      this.#write(group, vertex, triangle);
      view.push(...this.#run("view", this.#materials.view(group.source), group, triangle));
      const caster = this.#materials.shadow(group.source);
      if (caster) shadow.push(...this.#run("shadow", caster, group, triangle));
      vertex += sum(group.members, vertexCount);
      triangle += paddedTriangles(group);
    }
    return {
      bounds: measure(primitives),
      view: Uint32Array.from(view),
      shadow: Uint32Array.from(shadow),
      vertices,
      triangles,
    };
  }

  /** Lets later meshes have its rows. */
  free(mesh: PackedMesh): void {
    this.#tables.vertices.spans.giveBack(mesh.vertices);
    this.#tables.triangles.spans.giveBack(mesh.triangles);
  }

  #group(primitives: Primitive[]): Group[] {
    const byMaterial = new Map<NodeMaterial, { source: SourceMaterial; members: Primitive[] }>();
    for (const primitive of primitives) {
      const { plain } = this.#materials.view(primitive.material);
      const group = byMaterial.get(plain) ?? { source: primitive.material, members: [] };
      byMaterial.set(plain, group);
      group.members.push(primitive);
    }
    return Array.from(byMaterial.values(), (group) => {
      const count = sum(group.members, ({ indices }) => indices.length / 3);
      const size = count <= LARGE_CLUSTER - SMALL_CLUSTER ? SMALL_CLUSTER : LARGE_CLUSTER;
      return { ...group, clusters: Math.ceil(count / size), clusterTriangles: size };
    });
  }

  #run(pass: Pass, { plain, faded }: Variants, group: Group, firstTriangle: number): number[] {
    const { source, clusters, clusterTriangles } = group;
    const batch = this.#batches.indexOf(pass, plain, clusterTriangles);
    const fadedBatch = faded ? this.#batches.indexOf(pass, faded, SMALL_CLUSTER) : batch;
    const flags = [source.transparent, source.alphaTest > 0].map(Number);
    return [batch, fadedBatch, firstTriangle, clusters, clusterTriangles, ...flags];
  }

  #write(group: Group, firstVertex: number, firstTriangle: number): void {
    // The zeros that are left name one vertex three times: triangles with no area.
    const rows = new Float32Array(paddedTriangles(group) * TRIANGLE_FLOATS);
    let [base, at] = [firstVertex, 0];
    for (const member of group.members) {
      const surface = this.#surfaces.get(member.material) ?? 0;
      for (const index of member.indices) {
        rows[at++] = base + index;
        if (at % TRIANGLE_FLOATS === 3) rows[at++] = surface;
      }
      this.#tables.vertices.write(base, member.vertices);
      base += vertexCount(member);
    }
    this.#tables.triangles.write(firstTriangle, rows);
  }

  /** Returns whether the material has a row now. */
  #addSurface(material: SourceMaterial): boolean {
    if (this.#surfaces.has(material)) return true;
    const { surfaces } = this.#tables;
    const span = surfaces.spans.take(1);
    if (!span) return false;
    const { emissive, emissiveIntensity, roughness, metalness } = isLit(material)
      ? material
      : { emissive: new Color(0), emissiveIntensity: 0, roughness: 1, metalness: 0 };
    const emission = emissive.clone().multiplyScalar(emissiveIntensity);
    surfaces.write(span.first, [...emission.toArray(), roughness, 0, 0, 0, metalness]);
    this.#surfaces.set(material, span.first);
    return true;
  }
}

function sum<Item>(items: Item[], count: (item: Item) => number): number {
  return items.reduce((total, item) => total + count(item), 0);
}

function vertexCount({ vertices }: Primitive): number {
  return vertices.length / VERTEX_FLOATS;
}

function paddedTriangles({ clusters, clusterTriangles }: Group): number {
  return clusters * clusterTriangles;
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
