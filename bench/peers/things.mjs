// The two ways to draw a scene's things. Each fills a group, and returns what moves the things.

import * as THREE from "renderer";

/** What the manual teaches: one Mesh a thing, sharing geometries and materials. */
export function idiomatic(group, { meshes, things, orbitRadius }, materials) {
  const objects = things.map((thing) => {
    const { geometry, material } = meshes[thing.mesh];
    const object = place(new THREE.Mesh(geometry, materials[material]), thing);
    object.castShadow = object.receiveShadow = true;
    group.add(object);
    return object;
  });
  return (seconds) => {
    things.forEach(({ x, z, phase, speed }, index) => {
      const angle = phase + speed * seconds;
      objects[index].position.x = x + orbitRadius * Math.cos(angle);
      objects[index].position.z = z + orbitRadius * Math.sin(angle);
    });
  };
}

/** One InstancedMesh a mesh. Motion goes from flat arrays straight into the matrices. */
export function tuned(group, { meshes, things, orbitRadius }, materials) {
  const scratch = new THREE.Object3D();
  const batches = meshes.map(({ geometry, material }, mesh) => {
    const members = things.filter((thing) => thing.mesh === mesh);
    const batch = new THREE.InstancedMesh(geometry, materials[material], members.length);
    members.forEach((thing, index) => {
      place(scratch, thing).updateMatrix();
      batch.setMatrixAt(index, scratch.matrix);
    });
    batch.castShadow = batch.receiveShadow = true;
    // Each batch spans the whole scene, so testing it against the view would be wasted work.
    batch.frustumCulled = batch.matrixAutoUpdate = batch.matrixWorldAutoUpdate = false;
    // WebGPURenderer then stops comparing the batch with how it was last drawn.
    batch.static = !orbitRadius;
    group.add(batch);
    const orbits = members.flatMap(({ x, z, phase, speed }) => [x, z, phase, speed]);
    return { matrices: batch.instanceMatrix, orbits: Float32Array.from(orbits) };
  });
  // With nothing left to sort them, draws that share a material are put side by side once.
  group.children.sort((a, b) => a.material.id - b.material.id);

  return (seconds) => {
    for (const { matrices, orbits } of batches) {
      const { array } = matrices;
      for (let at = 0; at < orbits.length; at += 4) {
        const angle = orbits[at + 2] + orbits[at + 3] * seconds;
        array[4 * at + 12] = orbits[at] + orbitRadius * Math.cos(angle);
        array[4 * at + 14] = orbits[at + 1] + orbitRadius * Math.sin(angle);
      }
      matrices.needsUpdate = true;
    }
  };
}

function place(object, { x, z, yaw, scale }) {
  object.position.set(x, 0, z);
  object.rotation.y = yaw;
  object.scale.setScalar(scale);
  return object;
}
