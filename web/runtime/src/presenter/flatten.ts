// Flattens a tree of Three.js objects into rows for the mesh tables: node transforms, instancing,
// the rest pose of skins and morphs, and the material's colour are all baked into the vertices.

import {
  type BufferGeometry,
  InstancedMesh,
  Matrix3,
  Matrix4,
  Mesh,
  type Object3D,
  SkinnedMesh,
  Vector3,
  Vector4,
} from "three/webgpu";
import { type SourceMaterial, uvChannel } from "./materials.js";

export const VERTEX_FLOATS = 12;

export interface Primitive {
  material: SourceMaterial;
  /** Rows of `Tables.vertices`, in the root's space. */
  vertices: Float32Array;
  /** Three for each triangle, counter-clockwise. */
  indices: Uint32Array;
}

type SourceMesh = Mesh<BufferGeometry, SourceMaterial>;

/** The triangles under `root`. Points and lines are left out. */
export function flatten(root: Object3D): Primitive[] {
  root.updateMatrixWorld(true);
  const primitives: Primitive[] = [];
  root.traverseVisible((object) => {
    if (!(object instanceof Mesh) || !object.geometry.hasAttribute("position")) return;
    const mesh = object as SourceMesh;
    if (!mesh.geometry.hasAttribute("normal")) {
      // glTF asks for flat shading here, which takes a vertex for each corner.
      if (mesh.geometry.index) mesh.geometry = mesh.geometry.toNonIndexed();
      mesh.geometry.computeVertexNormals();
    }
    for (const rootFromMesh of placements(mesh)) {
      primitives.push({
        material: mesh.material,
        vertices: bakeVertices(mesh, rootFromMesh),
        indices: windIndices(mesh.geometry, rootFromMesh.determinant() < 0),
      });
    }
  });
  return primitives;
}

function placements(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, instance) => {
    const meshFromInstance = new Matrix4();
    mesh.getMatrixAt(instance, meshFromInstance);
    return meshFromInstance.premultiply(mesh.matrixWorld);
  });
}

function bakeVertices(mesh: SourceMesh, rootFromMesh: Matrix4): Float32Array {
  const { geometry, material } = mesh;
  const channel = uvChannel(material);
  const normals = geometry.getAttribute("normal");
  const uvs = geometry.attributes[channel === 0 ? "uv" : `uv${channel}`];
  const colors = geometry.attributes.color;
  const normalMatrix = new Matrix3().getNormalMatrix(rootFromMesh);
  const [position, normal, direction] = [new Vector3(), new Vector3(), new Vector4()];

  const rows = new Float32Array(geometry.getAttribute("position").count * VERTEX_FLOATS);
  for (let vertex = 0, at = 0; at < rows.length; vertex++, at += VERTEX_FLOATS) {
    mesh.getVertexPosition(vertex, position).applyMatrix4(rootFromMesh).toArray(rows, at);
    normal.fromBufferAttribute(normals, vertex);
    if (mesh instanceof SkinnedMesh) {
      normal.copy(mesh.applyBoneTransform(vertex, direction.set(normal.x, normal.y, normal.z, 0)));
    }
    normal.applyNormalMatrix(normalMatrix).toArray(rows, at + 4);
    rows[at + 3] = uvs?.getX(vertex) ?? 0;
    rows[at + 7] = uvs?.getY(vertex) ?? 0;
    rows[at + 8] = material.color.r * (colors?.getX(vertex) ?? 1);
    rows[at + 9] = material.color.g * (colors?.getY(vertex) ?? 1);
    rows[at + 10] = material.color.b * (colors?.getZ(vertex) ?? 1);
    rows[at + 11] = material.opacity * (colors?.itemSize === 4 ? colors.getW(vertex) : 1);
  }
  return rows;
}

function windIndices(geometry: BufferGeometry, mirrored: boolean): Uint32Array {
  const { index } = geometry;
  const corners = (index ?? geometry.getAttribute("position")).count;
  const indices = new Uint32Array(corners - (corners % 3));
  for (let corner = 0; corner < indices.length; corner++) {
    indices[corner] = index ? index.getX(corner) : corner;
  }
  // Backwards, every triangle has the other winding.
  return mirrored ? indices.reverse() : indices;
}
