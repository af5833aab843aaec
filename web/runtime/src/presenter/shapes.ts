// The built-in meshes. Every shape fills the unit cube, and an instance's scale gives it its size.

import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three/webgpu";
import { type Primitive, VERTEX_FLOATS } from "./flatten.js";
import type { ShapeKind } from "./frame.js";

/** Around a circle. */
const SEGMENTS = 32;

/** All factors are one, so that the entity's own are what is drawn. */
const NEUTRAL = new MeshStandardMaterial({ roughness: 1, metalness: 1 });
const NEUTRAL_BOTH_SIDES = new MeshStandardMaterial({
  roughness: 1,
  metalness: 1,
  side: DoubleSide,
});

/** Three.js gives a facet's tip the normal of one of its edges, which twists the shading. */
function cone(): BufferGeometry {
  const geometry = new ConeGeometry(0.5, 1, SEGMENTS);
  const normals = geometry.getAttribute("normal");
  const [normal, up] = [new Vector3(), new Vector3(0, 1, 0)];
  for (let tip = 0; tip <= SEGMENTS; tip++) {
    normal.fromBufferAttribute(normals, tip).applyAxisAngle(up, -Math.PI / SEGMENTS);
    normals.setXYZ(tip, normal.x, normal.y, normal.z);
  }
  return geometry;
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
export function shape(kind: ShapeKind, slenderness: number): Object3D {
  return new Mesh(geometryOf(kind, slenderness), NEUTRAL);
}

/** The mesh of a `Geometry`, from the words that the engine baked. A faulty one has none. */
export function baked(words: Uint32Array, doubleSided: boolean): Primitive[] {
  const floats = (words[0] ?? 0) * VERTEX_FLOATS;
  if (floats === 0) return [];
  const vertices = new Float32Array(words.buffer, words.byteOffset + 4, floats);
  const material = doubleSided ? NEUTRAL_BOTH_SIDES : NEUTRAL;
  return [{ material, vertices, indices: words.subarray(1 + floats) }];
}

/** A figure for a player who has no model: 1.8 m tall, feet at the origin, facing -Z. */
export function standIn(): Object3D {
  const body = new Mesh(
    new CapsuleGeometry(0.35, 1.1, SEGMENTS / 4, SEGMENTS).translate(0, 0.9, 0),
    new MeshStandardMaterial({ color: "#e8734a", roughness: 0.5 }),
  );
  const visor = new Mesh(
    new CapsuleGeometry(0.1, 0.24, 4, 16).rotateZ(Math.PI / 2).translate(0, 1.42, -0.27),
    new MeshStandardMaterial({ color: "#1d2733", roughness: 0.15 }),
  );
  return new Group().add(body, visor);
}

/** What is drawn for a model that could not be loaded. */
export function placeholder(): Object3D {
  return new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: "#ff00ff" }));
}
