// Lays out a primitive's vertices and morphs as the rows that the mesh tables take.

import {
  type BufferAttribute,
  type InterleavedBufferAttribute,
  Triangle,
  Vector2,
  Vector3,
} from "three/webgpu";
import { uvSets } from "./maps.js";
import type { SourceMaterial } from "./materials.js";

/** A row of `Tables.vertices`. */
export const VERTEX_FLOATS = 12;
/** A vertex that follows joints, or has a second set of coordinates, takes the next row too. */
export const WIDE_FLOATS = 2 * VERTEX_FLOATS;
/** Offsets into a vertex. Those from `joints` on are in its second row. */
export const VERTEX = {
  position: 0,
  u: 3,
  normal: 4,
  v: 7,
  color: 8,
  joints: 12,
  weights: 16,
  secondUv: 20,
  firstDelta: 22,
  deltas: 23,
} as const;

/** A row of `Tables.deltas`: what one morph adds to one vertex. */
export const DELTA_FLOATS = 8;
export const DELTA = { position: 0, morph: 3, normal: 4 } as const;

// Exporters leave noise on the vertices that a morph does not touch.
/** As a share of the vertex's distance from the origin: a few steps of a float. */
const LEAST_MOVE = 1e-6;
const LEAST_TURN = 1e-3;

export type Attribute = BufferAttribute | InterleavedBufferAttribute;
/** By glTF's names. */
export type Attributes = Partial<Record<string, Attribute>>;

/** The indices that make one point, one line or one triangle. */
export type Corners = 1 | 2 | 3;

/** A primitive as glTF has it. */
export interface Source {
  material: SourceMaterial;
  corners: Corners;
  attributes: Attributes;
  targets: Attributes[];
  /** The indices of each level of detail. */
  lods: Uint32Array[];
}

/** A primitive in rows. */
export interface Primitive {
  material: SourceMaterial;
  corners: Corners;
  /** The floats of each vertex: `VERTEX_FLOATS` or `WIDE_FLOATS`. */
  stride: number;
  vertices: Float32Array;
  /** Those of one vertex lie together. */
  deltas: Float32Array;
  /** The indices of each level of detail. Triangles are counter-clockwise. */
  lods: Uint32Array[];
}

/** Wide vertices in the mesh's own space, with the material's colour baked in. */
export function toRows(source: Source): Primitive {
  const { material, corners, attributes } = source;
  // glTF asks for flat shading where there are no normals, which takes a vertex for each corner.
  const isFlat = corners === 3 && !attributes.NORMAL;
  const order = isFlat ? concatenate(source.lods) : counting(0, attributes.POSITION?.count ?? 0);
  let next = 0;
  const lods = source.lods.map((indices) => {
    next += indices.length;
    return isFlat ? counting(next - indices.length, indices.length) : indices;
  });

  const vertices = new Float32Array(order.length * WIDE_FLOATS);
  writeLooks(source, order, vertices);
  const deltas = writeShape(source, order, isFlat, vertices);
  return { material, corners, stride: WIDE_FLOATS, vertices, deltas, lods };
}

/** `count` numbers, from `first` up. */
export function counting(first: number, count: number): Uint32Array {
  return new Uint32Array(count).map((_, index) => first + index);
}

function concatenate(lists: Uint32Array[]): Uint32Array {
  const all = new Uint32Array(lists.reduce((length, list) => length + list.length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}

/** Writes colours, texture coordinates and influences. `order` has the source's index of each. */
function writeLooks({ material, attributes }: Source, order: Uint32Array, rows: Float32Array) {
  const { COLOR_0: colors, JOINTS_0: joints, WEIGHTS_0: weights } = attributes;
  const factors = [...material.color.toArray(), material.opacity];
  const sets = uvSets(material).map((set) => ({
    ...set,
    uvs: attributes[`TEXCOORD_${set.channel}`],
  }));
  const uv = new Vector2();
  order.forEach((vertex, index) => {
    const at = index * WIDE_FLOATS;
    factors.forEach((factor, lane) => {
      const own = colors && lane < colors.itemSize ? colors.getComponent(vertex, lane) : 1;
      rows[at + VERTEX.color + lane] = factor * own;
      rows[at + VERTEX.joints + lane] = joints?.getComponent(vertex, lane) ?? 0;
      rows[at + VERTEX.weights + lane] = weights?.getComponent(vertex, lane) ?? Number(lane === 0);
    });
    sets.forEach(({ uvs, baked }, set) => {
      uv.set(uvs?.getX(vertex) ?? 0, uvs?.getY(vertex) ?? 0);
      if (baked) uv.applyMatrix3(baked);
      if (set > 0) uv.toArray(rows, at + VERTEX.secondUv);
      else [rows[at + VERTEX.u], rows[at + VERTEX.v]] = [uv.x, uv.y];
    });
  });
}

/** Writes positions and normals, and returns the deltas of the morphs that touch each vertex. */
function writeShape(source: Source, order: Uint32Array, isFlat: boolean, rows: Float32Array) {
  const { attributes, targets } = source;
  const [position, normal, move, turn] = [
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
  ];
  const [face, offset] = [new Triangle(), new Vector3()];
  const faceNormal = (index: number, moves: Attribute | undefined, into: Vector3) => {
    [face.a, face.b, face.c].forEach((point, corner) => {
      const vertex = order[index - (index % 3) + corner] ?? 0;
      read(attributes.POSITION, vertex, point).add(read(moves, vertex, offset));
    });
    return face.getNormal(into);
  };

  const deltas: number[] = [];
  order.forEach((vertex, index) => {
    const at = index * WIDE_FLOATS;
    read(attributes.POSITION, vertex, position).toArray(rows, at + VERTEX.position);
    if (isFlat) faceNormal(index, undefined, normal);
    else read(attributes.NORMAL, vertex, normal);
    // A shader would make a NaN of no direction.
    if (normal.lengthSq() === 0) normal.y = 1;
    normal.toArray(rows, at + VERTEX.normal);

    const first = deltas.length;
    targets.forEach((target, morph) => {
      read(target.POSITION, vertex, move);
      if (isFlat) faceNormal(index, target.POSITION, turn).sub(normal);
      else read(target.NORMAL, vertex, turn);
      if (move.length() > LEAST_MOVE * position.length() || turn.length() > LEAST_TURN) {
        deltas.push(move.x, move.y, move.z, morph, turn.x, turn.y, turn.z, 0);
      }
    });
    rows[at + VERTEX.firstDelta] = first / DELTA_FLOATS;
    rows[at + VERTEX.deltas] = (deltas.length - first) / DELTA_FLOATS;
  });
  return Float32Array.from(deltas);
}

function read(attribute: Attribute | undefined, index: number, into: Vector3): Vector3 {
  return attribute ? into.fromBufferAttribute(attribute, index) : into.setScalar(0);
}
