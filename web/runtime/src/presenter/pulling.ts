// Vertex pulling. Every mesh lives in the same tables, cut into clusters of a fixed number of
// triangles, and a draw is one instance per visible cluster. So one draw can hold any mix of
// meshes, and the number of draws follows the materials.

import {
  attribute,
  Fn,
  float,
  int,
  mix,
  normalLocal,
  positionGeometry,
  step,
  varyingProperty,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { Node } from "three/webgpu";
import { PAGE_ROWS } from "./frame.js";
import { GrowingTable, Table } from "./table.js";

/** The per-instance attribute: a row of `poses`, and the first of the cluster's `triangles`. */
export const CLUSTER_ATTRIBUTE = "cluster";

/** The bit of a cluster's first triangle that makes it write depth and no colour. */
const DEPTH_ONLY_BIT = 30;

const MESH_PAGE_ROWS = 16384;

export class Tables {
  /** (three rows of `vertices`, a row of `surfaces`) */
  readonly triangles = new GrowingTable(1, MESH_PAGE_ROWS);
  /** (position, u), (normal, v), (colour, opacity) */
  readonly vertices = new GrowingTable(3, MESH_PAGE_ROWS);
  /** (emission, roughness), (unused, metalness) */
  readonly surfaces = new GrowingTable(2, 1024);
  /** (position, a row of `looks`), (rotation), (scale, opacity) */
  readonly poses = new Table(3, PAGE_ROWS);
  /** (glow, roughness), (tint, metalness): the glow adds to the mesh's own; the rest multiply */
  readonly looks = new Table(2, PAGE_ROWS);

  /** Sends the meshes packed since the last call. */
  flush(): void {
    this.triangles.flush();
    this.vertices.flush();
    this.surfaces.flush();
  }

  dispose(): void {
    for (const table of [this.triangles, this.vertices, this.surfaces, this.poses, this.looks]) {
      table.dispose();
    }
  }
}

/** What the vertex stage hands to the fragment stage. */
export const pulled = {
  uv: varyingProperty("vec2", "pulledUv"),
  color: varyingProperty("vec4", "pulledColor"),
  emission: varyingProperty("vec3", "pulledEmission"),
  glow: varyingProperty("vec3", "pulledGlow"),
  opacity: varyingProperty("float", "pulledOpacity"),
  roughness: varyingProperty("float", "pulledRoughness"),
  metalness: varyingProperty("float", "pulledMetalness"),
};

/** How much of a vertex a pass reads: each level includes the ones before it. */
export type Detail = "outline" | "faded" | "cutout" | "shaded";

function rotate(vector: Node<"vec3">, rotation: Node<"vec4">): Node<"vec3"> {
  const inner = rotation.xyz.cross(vector).add(vector.mul(rotation.w));
  return vector.add(rotation.xyz.cross(inner).mul(2));
}

/** Shader code for a material's `positionNode`: the pulled vertex, in world space. */
export function pullVertex(tables: Tables, detail: Detail): Node<"vec3"> {
  return Fn(() => {
    const cluster = attribute(CLUSTER_ATTRIBUTE, "uvec2");
    const pose = tables.poses.row(int(cluster.x));
    const [place, rotation, { xyz: scale, w: opacity }] = [pose(0), pose(1), pose(2)];
    const first = int(cluster.y).bitAnd(2 ** DEPTH_ONLY_BIT - 1);

    // The cluster's own geometry holds (triangle, corner, the corner that a mirror swaps it
    // with). A mirror turns triangles inside out, and the swap turns them back.
    const mirrored = step(0, scale.x.mul(scale.y).mul(scale.z)).oneMinus().toVar();
    const corner = mix(positionGeometry.y, positionGeometry.z, mirrored).toVar();
    const triangle = tables.triangles.row(first.add(int(positionGeometry.x)))(0);
    const second = corner.lessThan(1.5).select(triangle.y, triangle.z);
    const vertex = tables.vertices.row(int(corner.lessThan(0.5).select(triangle.x, second)));
    const position = vertex(0);

    if (detail !== "outline") {
      const isDepthOnly = float(int(cluster.y).shiftRight(DEPTH_ONLY_BIT));
      pulled.opacity.assign(opacity.mul(isDepthOnly.oneMinus()));
    }
    if (detail === "cutout" || detail === "shaded") {
      const [normal, color] = [vertex(1), vertex(2)];
      pulled.uv.assign(vec2(position.w, normal.w));
      pulled.color.assign(color);
      if (detail === "shaded") {
        // The cofactors are the inverse scale times the determinant, and stay finite at zero.
        const cofactors = scale.yzx.mul(scale.zxy).mul(mirrored.mul(-2).add(1));
        normalLocal.assign(rotate(normal.xyz.mul(cofactors).toVar(), rotation));

        const look = tables.looks.row(int(place.w));
        const surface = tables.surfaces.row(int(triangle.w));
        const [glow, tint, own] = [look(0), look(1), surface(0)];
        pulled.color.mulAssign(vec4(tint.rgb, 1));
        pulled.emission.assign(own.rgb);
        pulled.glow.assign(glow.rgb);
        pulled.roughness.assign(glow.w.mul(own.w));
        pulled.metalness.assign(tint.w.mul(surface(1).w));
      }
    }
    return vec3(place.xyz.add(rotate(position.xyz.mul(scale).toVar(), rotation)));
  })();
}
