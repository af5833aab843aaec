// Packs meshes into the shared tables as clusters, and describes them to the engine. A mesh is
// packed once, when it is first asked for, and stays until it is freed.

import { Box3, Color, type NodeMaterial, Vector3 } from "three/webgpu";
import type { Batches, Pass } from "./batches.js";
import { CLUSTER_BITS } from "./frame.js";
import { isLit, type Materials, type SourceMaterial, type Variants } from "./materials.js";
import type { Tables } from "./pulling.js";
import { type Corners, DELTA_FLOATS, type Primitive, VERTEX, VERTEX_FLOATS } from "./rows.js";
import type { Span } from "./spans.js";
import type { GrowingTable } from "./table.js";

// Triangles in a cluster. Larger ones mean less work for the CPU, and more padding for the GPU.
// Faded things take small ones always: `FADED_CLUSTER_TRIANGLES` in crates/frame/src/meshes.rs.
const SMALL_CLUSTER = 16;
const LARGE_CLUSTER = 64;
const TRIANGLE_FLOATS = 4;
const [LEVEL_BIT, LEVEL_WIDTH] = CLUSTER_BITS.level;

/** The arguments of `FrameSource.defineMesh`, and the rows that the mesh takes. */
export interface PackedMesh {
  /** Centre, half size and radius. */
  bounds: Float32Array;
  /** For each level of detail, the words of each `Run` in crates/frame/src/meshes.rs. */
  levels: { view: Uint32Array; shadow: Uint32Array }[];
  taken: Map<GrowingTable, Span>;
  /** The materials whose rows it shares. */
  sources: SourceMaterial[];
}

/** The primitives of one level that share a material, and so a run of clusters. */
interface Group {
  corners: Corners;
  source: SourceMaterial;
  view: Variants[];
  members: { primitive: Primitive; indices: Uint32Array }[];
  clusters: number;
  clusterTriangles: number;
}

export class MeshPacker {
  readonly #tables: Tables;
  readonly #materials: Materials;
  readonly #batches: Batches;
  readonly #surfaces = new Map<SourceMaterial, { span: Span; users: number }>();

  constructor(tables: Tables, materials: Materials, batches: Batches) {
    this.#tables = tables;
    this.#materials = materials;
    this.#batches = batches;
  }

  /**
   * Packs `still`, or else `rigged`: the same mesh for a palette to place, of which `still` gives
   * only the bounds. Returns nothing when the tables are too full to take it.
   */
  pack(still: Primitive[], rigged?: Primitive[]): PackedMesh | undefined {
    const { vertices, deltas, triangles } = this.#tables;
    const [primitives, isRigged] = [rigged ?? still, rigged !== undefined];
    const mesh: PackedMesh = { bounds: measure(still), levels: [], taken: new Map(), sources: [] };
    for (const { material } of primitives) {
      if (!this.#useSurface(material)) return void this.free(mesh);
      mesh.sources.push(material);
    }
    const levels = Array.from({ length: primitives[0]?.lods.length ?? 1 }, (_, level) =>
      this.#group(primitives, level, isRigged),
    );
    for (const [table, rows] of [
      [vertices, sum(primitives, (it) => it.vertices.length / VERTEX_FLOATS)],
      [deltas, sum(primitives, (it) => it.deltas.length / DELTA_FLOATS)],
      [triangles, sum(levels.flat(), paddedTriangles)],
    ] as const) {
      const span = table.spans.take(rows);
      if (!span) return void this.free(mesh);
      mesh.taken.set(table, span);
    }

    const first = (table: GrowingTable) => mesh.taken.get(table)?.first ?? 0;
    const firstRows = this.#writeVertices(primitives, first(vertices), first(deltas));
    let triangle = first(triangles);
    for (const [level, groups] of levels.entries()) {
      const [view, shadow]: [number[], number[]] = [[], []];
      for (const group of groups) {
        this.#writeTriangles(group, firstRows, triangle);
        const marked = triangle + Math.min(level, 2 ** LEVEL_WIDTH - 1) * 2 ** LEVEL_BIT;
        view.push(...group.view.flatMap((it) => this.#run("view", it, group, isRigged, marked)));
        const caster = this.#materials.shadow(group.source, isRigged);
        if (caster) shadow.push(...this.#run("shadow", caster, group, isRigged, triangle));
        triangle += paddedTriangles(group);
      }
      mesh.levels.push({ view: Uint32Array.from(view), shadow: Uint32Array.from(shadow) });
    }
    return mesh;
  }

  /** Lets later meshes have its rows. */
  free(mesh: PackedMesh): void {
    for (const [table, span] of mesh.taken) table.spans.giveBack(span);
    for (const source of mesh.sources) {
      const surface = this.#surfaces.get(source);
      if (!surface || --surface.users > 0) continue;
      this.#tables.surfaces.spans.giveBack(surface.span);
      this.#surfaces.delete(source);
    }
  }

  #group(primitives: Primitive[], level: number, isRigged: boolean): Group[] {
    const sources = new Set(primitives.map(({ material }) => material));
    const views = new Map([...sources].map((it) => [it, this.#materials.view(it, isRigged)]));
    const groups = new Map<string, Omit<Group, "clusters" | "clusterTriangles">>();
    for (const primitive of primitives) {
      const { material: source, corners, lods } = primitive;
      const [view, indices] = [views.get(source), lods[level]];
      if (!view || !indices?.length) continue;
      const key = `${view.map(({ plain }) => plain.uuid)} ${corners}`;
      const group = groups.get(key) ?? { corners, source, view, members: [] };
      groups.set(key, group);
      group.members.push({ primitive, indices });
    }
    return Array.from(groups.values(), (group) => {
      const count = sum(group.members, ({ indices }) => indices.length / group.corners);
      const size = count <= LARGE_CLUSTER - SMALL_CLUSTER ? SMALL_CLUSTER : LARGE_CLUSTER;
      return { ...group, clusters: Math.ceil(count / size), clusterTriangles: size };
    });
  }

  #run(pass: Pass, variants: Variants, group: Group, isRigged: boolean, first: number): number[] {
    const { corners, clusters, clusterTriangles } = group;
    const batchOf = (material: NodeMaterial, triangles: number) =>
      this.#batches.indexOf({ pass, material, isRigged, corners, triangles });
    const batch = batchOf(variants.plain, clusterTriangles);
    const fadedBatch = variants.faded ? batchOf(variants.faded, SMALL_CLUSTER) : batch;
    const flags = [variants.plain.transparent, variants.plain.alphaTest > 0].map(Number);
    return [batch, fadedBatch, first, clusters, clusterTriangles, ...flags];
  }

  /** Returns the first row of each primitive's vertices. */
  #writeVertices(primitives: Primitive[], firstRow: number, firstDelta: number) {
    const firstRows = new Map<Primitive, number>();
    let [row, delta] = [firstRow, firstDelta];
    for (const primitive of primitives) {
      const { stride, vertices, deltas } = primitive;
      if (deltas.length > 0) {
        for (let at = VERTEX.firstDelta; at < vertices.length; at += stride) {
          vertices[at] = (vertices[at] ?? 0) + delta;
        }
        this.#tables.deltas.write(delta, deltas);
      }
      this.#tables.vertices.write(row, vertices);
      firstRows.set(primitive, row);
      row += vertices.length / VERTEX_FLOATS;
      delta += deltas.length / DELTA_FLOATS;
    }
    return firstRows;
  }

  #writeTriangles(group: Group, firstRows: Map<Primitive, number>, firstTriangle: number): void {
    const rows = new Float32Array(paddedTriangles(group) * TRIANGLE_FLOATS);
    let at = 0;
    for (const { primitive, indices } of group.members) {
      const surface = this.#surfaces.get(primitive.material)?.span.first ?? 0;
      const [base, step] = [firstRows.get(primitive) ?? 0, primitive.stride / VERTEX_FLOATS];
      for (let index = 0; index < indices.length; index += group.corners, at += TRIANGLE_FLOATS) {
        for (let corner = 0; corner < group.corners; corner++) {
          rows[at + corner] = base + (indices[index + corner] ?? 0) * step;
        }
        rows[at + 3] = surface;
      }
    }
    // What is left names the first vertex three times: triangles with no area, lines with no length.
    for (; at < rows.length; at += TRIANGLE_FLOATS) rows.fill(rows[0] ?? 0, at, at + 3);
    this.#tables.triangles.write(firstTriangle, rows);
  }

  /** Returns whether the material has a row now. */
  #useSurface(material: SourceMaterial): boolean {
    const known = this.#surfaces.get(material);
    if (known) return ++known.users > 0;
    const { surfaces } = this.#tables;
    const span = surfaces.spans.take(1);
    if (!span) return false;
    const { emissive, emissiveIntensity, roughness, metalness } = isLit(material)
      ? material
      : { emissive: new Color(0), emissiveIntensity: 0, roughness: 1, metalness: 0 };
    const emission = emissive.clone().multiplyScalar(emissiveIntensity);
    surfaces.write(span.first, [...emission.toArray(), roughness, 0, 0, 0, metalness]);
    this.#surfaces.set(material, { span, users: 1 });
    return true;
  }
}

function sum<Item>(items: Item[], count: (item: Item) => number): number {
  return items.reduce((total, item) => total + count(item), 0);
}

function paddedTriangles({ clusters, clusterTriangles }: Group): number {
  return clusters * clusterTriangles;
}

function measure(primitives: Primitive[]): Float32Array {
  const point = new Vector3();
  const forEachPoint = (visit: () => void) => {
    for (const { vertices, stride } of primitives) {
      for (let at = 0; at < vertices.length; at += stride) {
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
