// Vertex pulling. Every mesh lives in the same tables, cut into clusters of a fixed number of
// triangles, and a draw is one instance per visible cluster. So one draw can hold any mix of
// meshes, and the number of draws follows the materials.

import {
  attribute,
  Fn,
  float,
  If,
  int,
  mix,
  normalLocal,
  positionGeometry,
  step,
  varying,
  varyingProperty,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { Node } from "three/webgpu";
import { CLUSTER_BITS, IN_PALETTE, SKINNED } from "./frame.js";
import { Palettes } from "./palettes.js";
import { deform } from "./skinning.js";
import { GrowingTable, Table } from "./table.js";

/** The per-instance attribute: where the cluster's pose is, and the first of its `triangles`. */
export const CLUSTER_ATTRIBUTE = "cluster";

const cluster = attribute(CLUSTER_ATTRIBUTE, "uvec2");

/** Shader code: one of the fields above a cluster's first triangle, and the most that it holds. */
function field(name: keyof typeof CLUSTER_BITS): [Node<"float">, number] {
  const [first, width] = CLUSTER_BITS[name];
  const most = 2 ** width - 1;
  return [float(int(cluster.y).shiftRight(first).bitAnd(most)), most];
}

export class Tables {
  /** (three rows of `vertices`, a row of `surfaces`) */
  readonly triangles = new GrowingTable(1);
  /** (position, u), (normal, v), (colour, opacity); `VERTEX` has what may follow in the next row */
  readonly vertices = new GrowingTable(3);
  /** (move, the float of a block of `palettes` that is its weight), (turn, unused) */
  readonly deltas = new GrowingTable(2);
  /** (emission, roughness), (unused, metalness) */
  readonly surfaces = new GrowingTable(2);
  /** (position, a row of `looks`), (rotation), (scale, opacity) */
  readonly poses = new Table(3);
  /** (glow, roughness), (tint, metalness): the glow adds to the mesh's own; the rest multiply */
  readonly looks = new Table(2);
  /** A block for each thing that roams: its pose, and any rows of joints' matrices and weights */
  readonly palettes = new Palettes();

  readonly #layered = [
    this.triangles,
    this.vertices,
    this.deltas,
    this.surfaces,
    this.poses,
    this.looks,
  ];

  forgetUploads(): void {
    for (const table of this.#layered) table.forgetUploads();
  }

  dispose(): void {
    for (const table of [...this.#layered, this.palettes]) table.dispose();
  }
}

/** What the vertex stage hands to the fragment stage. */
export const pulled = {
  uv: varyingProperty("vec2", "pulledUv"),
  secondUv: varyingProperty("vec2", "pulledSecondUv"),
  color: varyingProperty("vec4", "pulledColor"),
  emission: varyingProperty("vec3", "pulledEmission"),
  glow: varyingProperty("vec3", "pulledGlow"),
  opacity: varyingProperty("float", "pulledOpacity"),
  roughness: varyingProperty("float", "pulledRoughness"),
  metalness: varyingProperty("float", "pulledMetalness"),
  /** The level of detail, up to 3. Only a shader that reads it has it. */
  level: varying(field("level")[0]),
};

/** How much of a vertex a pass reads: each level includes the ones before it. */
export type Detail = "outline" | "faded" | "cutout" | "shaded";

/** What a vertex shader is built for. */
export interface Pull {
  detail: Detail;
  /** Such a shader can draw still things too, as the mask of a faded figure needs. */
  isRigged: boolean;
  hasSecondUv: boolean;
}

type PoseTexels = [Node<"vec4">, Node<"vec4">, Node<"vec4">];

function stillPose(tables: Tables, row: Node<"int">): PoseTexels {
  const pose = tables.poses.row(row);
  return [pose(0), pose(1), pose(2)];
}

function anyPose(tables: Tables, at: Node<"int">, isInPalette: Node<"bool">): PoseTexels {
  const pose: PoseTexels = [vec4(0).toVar(), vec4(0).toVar(), vec4(0).toVar()];
  const fill = (texels: Node<"vec4">[]) => {
    for (const [index, texel] of texels.entries()) pose[index]?.assign(texel);
  };
  If(isInPalette, () => fill(pose.map((_, texel) => tables.palettes.texel(at.add(texel))))).Else(
    () => fill(stillPose(tables, at)),
  );
  return pose;
}

function rotate(vector: Node<"vec3">, rotation: Node<"vec4">): Node<"vec3"> {
  const inner = rotation.xyz.cross(vector).add(vector.mul(rotation.w));
  return vector.add(rotation.xyz.cross(inner).mul(2));
}

/** Shader code for a material's `positionNode`: the pulled vertex, in world space. */
export function pullVertex(tables: Tables, { detail, isRigged, hasSecondUv }: Pull): Node<"vec3"> {
  const isTextured = detail === "cutout" || detail === "shaded";
  return Fn(() => {
    const at = int(cluster.x)
      .bitAnd(SKINNED - 1)
      .toVar();
    const pose = anyPose(tables, at, int(cluster.x).greaterThanEqual(IN_PALETTE));
    const [place, rotation, { xyz: scale, w: opacity }] = pose;
    const first = int(cluster.y).bitAnd(2 ** CLUSTER_BITS.veil[0] - 1);

    // The cluster's own geometry holds (triangle, corner, the corner that a mirror swaps it
    // with). A mirror turns triangles inside out, and the swap turns them back.
    const mirrored = step(0, scale.x.mul(scale.y).mul(scale.z)).oneMinus().toVar();
    const corner = mix(positionGeometry.y, positionGeometry.z, mirrored).toVar();
    const triangle = tables.triangles.row(first.add(int(positionGeometry.x)))(0);
    const second = corner.lessThan(1.5).select(triangle.y, triangle.z);
    const row = int(corner.lessThan(0.5).select(triangle.x, second)).toVar();
    const vertex = tables.vertices.row(row);
    const [placeAndU, normalAndV] = [vertex(0), isTextured ? vertex(1) : undefined];
    const position = placeAndU.xyz.toVar();
    // Worked on in place: Three.js drops the writes to a variable that only `normalLocal` reads.
    const normal = detail === "shaded" ? normalLocal : undefined;
    if (normalAndV) normal?.assign(normalAndV.xyz);
    const isSkinned = int(cluster.x).greaterThanEqual(IN_PALETTE + SKINNED);
    if (isRigged) If(isSkinned, () => deform(tables, at, row, { position, normal }));

    if (detail !== "outline") {
      const [[isDepthOnly], [veil, steps]] = [field("depthOnly"), field("veil")];
      pulled.opacity.assign(opacity.mul(isDepthOnly.oneMinus(), veil.div(steps).oneMinus()));
    }
    if (normalAndV) {
      pulled.uv.assign(vec2(placeAndU.w, normalAndV.w));
      pulled.color.assign(vertex(2));
      if (hasSecondUv) pulled.secondUv.assign(tables.vertices.row(row.add(1))(2).xy);
    }
    if (normal) {
      // The cofactors are the inverse scale times the determinant, and stay finite at zero.
      const cofactors = scale.yzx.mul(scale.zxy).mul(mirrored.mul(-2).add(1));
      normal.assign(rotate(normal.mul(cofactors).toVar(), rotation));

      const look = tables.looks.row(int(place.w));
      const surface = tables.surfaces.row(int(triangle.w));
      const [glow, tint, own] = [look(0), look(1), surface(0)];
      pulled.color.mulAssign(vec4(tint.rgb, 1));
      pulled.emission.assign(own.rgb);
      pulled.glow.assign(glow.rgb);
      pulled.roughness.assign(glow.w.mul(own.w));
      pulled.metalness.assign(tint.w.mul(surface(1).w));
    }
    return vec3(place.xyz.add(rotate(position.mul(scale).toVar(), rotation)));
  })();
}
