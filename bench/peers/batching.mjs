// A scene's things as the flat arrays that an expert would draw them from, in any engine.

import { Color, Matrix4, Quaternion, Vector3 } from "three";
import { srgbBytes } from "./setting.mjs";

/** The side of a square of merged things, in metres: a dozen or so are in view. */
const CHUNK_SIDE = 100;

function matrixOf({ x, y, z, rotation, scale }) {
  const size = new Vector3(scale, scale, scale);
  return new Matrix4().compose(new Vector3(x, y, z), new Quaternion(...rotation), size);
}

/**
 * A batch for each mesh: the indices of its `members`, and their `matrices` by columns. Those that
 * share a material are side by side, so nothing need sort them again.
 */
export function batches({ meshes, things }) {
  const byMesh = Map.groupBy(things.keys(), (index) => things[index].mesh);
  return Array.from(byMesh, ([mesh, members]) => {
    const matrices = new Float32Array(16 * members.length);
    for (const [at, index] of members.entries()) matrixOf(things[index]).toArray(matrices, 16 * at);
    return { ...meshes[mesh], members, matrices };
  }).sort((a, b) => a.material - b.material);
}

/** One mesh for each square of the ground. Its `uvs` choose each thing's texel of the palette. */
export function chunks({ meshes, things, materials }) {
  const square = ({ x, z }) => `${Math.floor(x / CHUNK_SIDE)} ${Math.floor(z / CHUNK_SIDE)}`;
  return Array.from(Map.groupBy(things, square).values(), (members) => {
    const total = (of) => members.reduce((sum, { mesh }) => sum + of(meshes[mesh].geometry), 0);
    const vertices = total(({ attributes }) => attributes.position.count);
    const [positions, normals, uvs] = [3, 3, 2].map((width) => new Float32Array(width * vertices));
    const indices = new Uint32Array(total(({ index }) => index.count));
    const point = new Vector3();
    let [vertex, corner] = [0, 0];
    for (const thing of members) {
      const { geometry, material } = meshes[thing.mesh];
      const { position, normal } = geometry.attributes;
      const matrix = matrixOf(thing);
      for (const index of geometry.index.array) indices[corner++] = vertex + index;
      for (let at = 0; at < position.count; at++, vertex++) {
        point.fromBufferAttribute(position, at).applyMatrix4(matrix);
        point.toArray(positions, 3 * vertex);
        point.fromBufferAttribute(normal, at).transformDirection(matrix);
        point.toArray(normals, 3 * vertex);
        uvs[2 * vertex] = (material + 0.5) / materials.length;
      }
    }
    return { positions, normals, uvs, indices };
  });
}

/** Two rows of a texel a material: sRGB `colors`, and `roughness` in green. */
export function palette({ materials }) {
  const row = (texelOf) => Uint8Array.from(materials.flatMap(texelOf));
  return {
    width: materials.length,
    colors: row(({ linearColor }) => srgbBytes(new Color(...linearColor))),
    roughness: row(({ roughness }) => [0, Math.round(255 * roughness), 0, 255]),
  };
}
