// The ways to draw a scene's things in Three.js. Each fills a group, and returns what moves the things.

import * as THREE from "renderer";
import { batches, chunks, palette } from "../batching.mjs";

export const TECHNIQUES = { idiomatic, instanced, merged };

/** What the manual teaches: one Mesh a thing, sharing geometries and materials. */
function idiomatic(group, data, motion) {
  const materials = makeMaterials(data);
  const objects = data.things.map(({ mesh, x, y, z, rotation, scale }) => {
    const { geometry, material } = data.meshes[mesh];
    const object = new THREE.Mesh(geometry, materials[material]);
    object.position.set(x, y, z);
    object.quaternion.fromArray(rotation);
    object.scale.setScalar(scale);
    return add(group, object);
  });
  const put = (index, position, rotation) => {
    objects[index].position.copy(position);
    if (rotation) objects[index].quaternion.copy(rotation);
  };
  return (seconds) => motion.each(seconds, put);
}

/** One InstancedMesh a mesh. */
function instanced(group, data, motion) {
  const materials = makeMaterials(data);
  const all = batches(data).map((batch) => {
    const { geometry, material, members, matrices } = batch;
    const object = new THREE.InstancedMesh(geometry, materials[material], members.length);
    object.instanceMatrix = new THREE.InstancedBufferAttribute(matrices, 16);
    // Each batch spans the whole scene, so testing it against the view would be wasted work.
    object.frustumCulled = false;
    // WebGPURenderer then stops comparing the batch with how it was last drawn.
    object.static = !motion;
    return { object: add(group, object), write: motion?.writer(batch) };
  });
  return (seconds) => {
    for (const { object, write } of all) {
      write(seconds);
      object.instanceMatrix.needsUpdate = true;
    }
  };
}

/** One Mesh a square of the ground, all in one material, and culled as usual. */
function merged(group, data) {
  const { width, colors, roughness } = palette(data);
  const row = (texels, colorSpace) =>
    Object.assign(new THREE.DataTexture(texels, width, 1), { colorSpace, needsUpdate: true });
  const material = new THREE.MeshStandardMaterial({
    map: row(colors, THREE.SRGBColorSpace),
    roughnessMap: row(roughness, THREE.NoColorSpace),
  });
  for (const { positions, normals, uvs, indices } of chunks(data)) {
    const geometry = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.BufferAttribute(positions, 3))
      .setAttribute("normal", new THREE.BufferAttribute(normals, 3))
      .setAttribute("uv", new THREE.BufferAttribute(uvs, 2))
      .setIndex(new THREE.BufferAttribute(indices, 1));
    add(group, new THREE.Mesh(geometry, material)).static = true;
  }
}

function makeMaterials({ materials }) {
  return materials.map(({ linearColor, roughness }) => {
    return new THREE.MeshStandardMaterial({ color: new THREE.Color(...linearColor), roughness });
  });
}

function add(group, object) {
  object.castShadow = object.receiveShadow = true;
  group.add(object);
  return object;
}
