// Flattens a model into primitives for the mesh tables, in one of two ways: baked in the pose that
// its file stores, or left in its meshes' own spaces for a rig's palette to place.

import { Matrix3, Matrix4, Vector3 } from "three/webgpu";
import { MATRIX_TEXELS, POSE_TEXELS, type RigLayout } from "./frame.js";
import { uvSets } from "./maps.js";
import { DELTA, DELTA_FLOATS, type Primitive, VERTEX, VERTEX_FLOATS, WIDE_FLOATS } from "./rows.js";

/** One primitive of one node. */
export interface Piece {
  /** Its index in the GLB, which is its index in the rig. */
  node: number;
  /** As `toRows` gives it. Pieces may share it. */
  primitive: Primitive;
  /** The stored pose, as `modelFromMesh` for each joint. A node with no skin is its own one joint. */
  joints: Matrix4[];
  /** The stored weight of each morph. */
  weights: number[];
  /** Which of its node's GPU instances it is. */
  meshFromInstance?: Matrix4;
  /** Set if its node is drawn at this level of detail only. */
  level?: number;
}

export type Model = Piece[];

const INFLUENCES = 4;
const NO_INDICES = new Uint32Array(0);

/** The model in its stored pose. */
export function baked(model: Model): Primitive[] {
  return levelled(model).map((piece) => {
    const { vertices: source, deltas, ...primitive } = placed(piece);
    const stride = uvSets(primitive.material).length > 1 ? WIDE_FLOATS : VERTEX_FLOATS;
    const vertices = new Float32Array((source.length / WIDE_FLOATS) * stride);
    const [position, normal, delta] = [new Vector3(), new Vector3(), new Vector3()];
    const matrix = piece.joints[0]?.clone() ?? new Matrix4();
    const normalMatrix = new Matrix3().getNormalMatrix(matrix);

    for (let from = 0, to = 0; to < vertices.length; from += WIDE_FLOATS, to += stride) {
      vertices.set(source.subarray(from, from + stride), to);
      position.fromArray(source, from + VERTEX.position);
      normal.fromArray(source, from + VERTEX.normal);
      const first = (source[from + VERTEX.firstDelta] ?? 0) * DELTA_FLOATS;
      const end = first + (source[from + VERTEX.deltas] ?? 0) * DELTA_FLOATS;
      for (let at = first; at < end; at += DELTA_FLOATS) {
        const weight = piece.weights[deltas[at + DELTA.morph] ?? 0] ?? 0;
        position.addScaledVector(delta.fromArray(deltas, at + DELTA.position), weight);
        normal.addScaledVector(delta.fromArray(deltas, at + DELTA.normal), weight);
      }
      if (piece.joints.length > 1) {
        normalMatrix.getNormalMatrix(blend(piece.joints, source, from, matrix));
      }
      position.applyMatrix4(matrix).toArray(vertices, to + VERTEX.position);
      normal.applyNormalMatrix(normalMatrix).toArray(vertices, to + VERTEX.normal);
    }
    return { ...primitive, stride, vertices, deltas: new Float32Array(0) };
  });
}

/** The model with its joints and morphs named by their places in an entity's block of the palette. */
export function rigged(model: Model, rig: RigLayout): Primitive[] {
  const parts = new Map(rig.parts.map((part) => [part.node, part]));
  const texelOf = (joint: number) => POSE_TEXELS + joint * MATRIX_TEXELS;
  return levelled(model).map((piece) => {
    const { firstJoint = 0, firstMorph = 0 } = parts.get(piece.node) ?? {};
    const primitive = placed(piece);
    const [vertices, deltas] = [primitive.vertices.slice(), primitive.deltas.slice()];
    for (let joints = VERTEX.joints; joints < vertices.length; joints += WIDE_FLOATS) {
      for (let at = joints; at < joints + INFLUENCES; at++) {
        const joint = piece.joints.length > 1 ? (vertices[at] ?? 0) : 0;
        vertices[at] = texelOf(firstJoint + joint);
      }
    }
    // Weights follow the last joint, four to a texel.
    for (let at = DELTA.morph; at < deltas.length; at += DELTA_FLOATS) {
      deltas[at] = 4 * texelOf(rig.joints) + firstMorph + (deltas[at] ?? 0);
    }
    return { ...primitive, vertices, deltas };
  });
}

/** Gives every piece a list of indices for each of the model's levels of detail. */
function levelled(model: Model): Model {
  const named = [...new Set(model.flatMap(({ level }) => level ?? []))].sort((a, b) => a - b);
  const count = model.reduce((most, it) => Math.max(most, it.primitive.lods.length), named.length);
  const at = <Item>(list: Item[], level: number) => list[Math.min(level, list.length - 1)];
  return model.map((piece) => {
    const lods = Array.from({ length: count }, (_, level) => {
      const isDrawn = piece.level === undefined || piece.level === at(named, level);
      return (isDrawn && at(piece.primitive.lods, level)) || NO_INDICES;
    });
    return { ...piece, primitive: { ...piece.primitive, lods } };
  });
}

/** Applies the instance, and winds each triangle so that it faces outward in the stored pose. */
function placed({ primitive, joints, meshFromInstance }: Piece): Primitive {
  const flipped = (meshFromInstance?.determinant() ?? 1) < 0;
  const mirrors = joints.map((joint) => joint.determinant() < 0 !== flipped);
  const isMirrored = (vertex: number) =>
    mirrors[primitive.vertices[vertex * WIDE_FLOATS + VERTEX.joints] ?? 0] ?? mirrors[0];
  const wind = (indices: Uint32Array) => {
    const wound = indices.slice();
    for (let at = 0; at < wound.length; at += 3) {
      if (isMirrored(wound[at] ?? 0)) wound.subarray(at, at + 3).reverse();
    }
    return wound;
  };
  const winds = primitive.corners === 3 && mirrors.includes(true);
  return {
    ...(meshFromInstance ? transformed(primitive, meshFromInstance) : primitive),
    lods: winds ? primitive.lods.map(wind) : primitive.lods,
  };
}

function transformed(primitive: Primitive, matrix: Matrix4): Primitive {
  const [vertices, deltas] = [primitive.vertices.slice(), primitive.deltas.slice()];
  const linear = new Matrix3().setFromMatrix4(matrix);
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  const vector = new Vector3();
  const apply = (rows: Float32Array, first: number, stride: number, change: () => Vector3) => {
    for (let at = first; at < rows.length; at += stride) {
      vector.fromArray(rows, at);
      change().toArray(rows, at);
    }
  };
  apply(vertices, VERTEX.position, WIDE_FLOATS, () => vector.applyMatrix4(matrix));
  apply(deltas, DELTA.position, DELTA_FLOATS, () => vector.applyMatrix3(linear));
  // Normals are not made whole again here, so that they stay in scale with their deltas.
  apply(vertices, VERTEX.normal, WIDE_FLOATS, () => vector.applyMatrix3(normalMatrix));
  apply(deltas, DELTA.normal, DELTA_FLOATS, () => vector.applyMatrix3(normalMatrix));
  return { ...primitive, vertices, deltas };
}

/** The weighted sum of the joints that the vertex at `at` follows. */
function blend(joints: Matrix4[], vertices: Float32Array, at: number, into: Matrix4): Matrix4 {
  const sum = into.elements.fill(0);
  for (let lane = 0; lane < INFLUENCES; lane++) {
    const weight = vertices[at + VERTEX.weights + lane] ?? 0;
    const joint = weight > 0 ? joints[vertices[at + VERTEX.joints + lane] ?? 0] : undefined;
    joint?.elements.forEach((element, index) => {
      sum[index] = (sum[index] ?? 0) + weight * element;
    });
  }
  return into;
}
