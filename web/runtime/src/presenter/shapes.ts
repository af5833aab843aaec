// The built-in meshes. Every shape fills the unit cube, and an instance's scale gives it its size.

import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three/webgpu";
import type { Model, Piece } from "./flatten.js";
import type { ShapeKind } from "./frame.js";
import type { SourceMaterial } from "./materials.js";
import { type Primitive, toRows, VERTEX_FLOATS } from "./rows.js";

/** Around a circle. */
const SEGMENTS = 32;

/** All factors are one, so that the entity's own are what is drawn. */
const NEUTRAL = new MeshStandardMaterial({ roughness: 1, metalness: 1 });
const NEUTRAL_BOTH_SIDES = new MeshStandardMaterial({
  roughness: 1,
  metalness: 1,
  side: DoubleSide,
});

function piece(
  { attributes: { position, normal }, index }: BufferGeometry,
  material: SourceMaterial,
): Piece {
  const attributes = { POSITION: position, NORMAL: normal };
  const lods = [Uint32Array.from(index?.array ?? [])];
  const primitive = toRows({ material, corners: 3, attributes, targets: [], lods });
  return { node: 0, primitive, joints: [new Matrix4()], weights: [] };
}

/** Three.js gives a facet's tip the normal of one of its edges, which twists the shading. */
function cone(): BufferGeometry {
  const cone = new ConeGeometry(0.5, 1, SEGMENTS);
  const normals = cone.getAttribute("normal");
  const [normal, up] = [new Vector3(), new Vector3(0, 1, 0)];
  for (let tip = 0; tip <= SEGMENTS; tip++) {
    normal.fromBufferAttribute(normals, tip).applyAxisAngle(up, -Math.PI / SEGMENTS);
    normals.setXYZ(tip, normal.x, normal.y, normal.z);
  }
  return cone;
}

function geometryOf(kind: ShapeKind, slenderness: number): BufferGeometry {
  switch (kind) {
    case "box":
      return new BoxGeometry();
    case "sphere":
      return new SphereGeometry(0.5, SEGMENTS, SEGMENTS / 2);
    case "capsule": {
      const capsule = new CapsuleGeometry(0.5, slenderness - 1, SEGMENTS / 4, SEGMENTS);
      return capsule.scale(1, 1 / slenderness, 1);
    }
    case "cylinder":
      return new CylinderGeometry(0.5, 0.5, 1, SEGMENTS);
    case "cone":
      return cone();
    case "torus": {
      const tube = 0.5 / slenderness;
      const torus = new TorusGeometry(0.5 - tube, tube, SEGMENTS / 2, SEGMENTS);
      return torus.rotateX(Math.PI / 2).scale(1, slenderness, 1);
    }
    case "plane":
      return new PlaneGeometry().rotateX(-Math.PI / 2);
  }
}

/**
 * `slenderness` is the length over the thickness of a capsule or a torus. Their round parts are
 * squashed by it here, so that they are round again once scaled.
 */
export function shape(kind: ShapeKind, slenderness: number): Model {
  return [piece(geometryOf(kind, slenderness), NEUTRAL)];
}

/** The mesh of a `Geometry`, from the words that the engine baked. A faulty one has none. */
export function geometry(words: Uint32Array, doubleSided: boolean): Primitive[] {
  const floats = (words[0] ?? 0) * VERTEX_FLOATS;
  if (floats === 0) return [];
  const vertices = new Float32Array(words.buffer, words.byteOffset + 4, floats);
  const material = doubleSided ? NEUTRAL_BOTH_SIDES : NEUTRAL;
  const [deltas, lods] = [new Float32Array(0), [words.subarray(1 + floats)]];
  return [{ material, corners: 3, stride: VERTEX_FLOATS, vertices, deltas, lods }];
}

/** A figure for a player who has no model: 1.8 m tall, feet at the origin, facing -Z. */
export function standIn(): Model {
  const body = piece(
    new CapsuleGeometry(0.35, 1.1, SEGMENTS / 4, SEGMENTS).translate(0, 0.9, 0),
    new MeshStandardMaterial({ color: "#e8734a", roughness: 0.5 }),
  );
  const visor = piece(
    new CapsuleGeometry(0.1, 0.24, 4, 16).rotateZ(Math.PI / 2).translate(0, 1.42, -0.27),
    new MeshStandardMaterial({ color: "#1d2733", roughness: 0.15 }),
  );
  return [body, visor];
}

/** What is drawn for a model that could not be loaded. */
export function placeholder(): Model {
  return [piece(new BoxGeometry(), new MeshBasicMaterial({ color: "#ff00ff" }))];
}
