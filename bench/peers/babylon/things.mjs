// The ways to draw a scene's things in Babylon.js. Each gives the meshes that cast shadows, and what
// moves the things.

import { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { batches, chunks, palette } from "../batching.mjs";

export const TECHNIQUES = { idiomatic, instanced, merged };

/** What the manual teaches: one instance a thing, of a hidden mesh for each geometry and material. */
function idiomatic(scene, data, motion) {
  const materials = makeMaterials(scene, data);
  const sources = data.meshes.map(({ geometry, material }) => {
    const source = makeMesh(scene, arraysOf(geometry), materials[material]);
    return Object.assign(source, { isVisible: false });
  });
  const casters = data.things.map(({ mesh, x, y, z, rotation, scale }) => {
    const instance = sources[mesh].createInstance("thing");
    instance.position.set(x, y, z);
    instance.rotationQuaternion = new Quaternion(...rotation);
    instance.scaling.setAll(scale);
    return instance;
  });
  const put = (index, { x, y, z }, rotation) => {
    const { position, rotationQuaternion } = casters[index];
    position.set(x, y, z);
    if (rotation) rotationQuaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  };
  return { casters, move: (seconds) => motion.each(seconds, put) };
}

/** Thin instances: one draw a mesh. */
function instanced(scene, data, motion) {
  const materials = makeMaterials(scene, data);
  const all = batches(data).map((batch) => {
    const mesh = makeMesh(scene, arraysOf(batch.geometry), materials[batch.material]);
    mesh.doNotSyncBoundingInfo = true;
    mesh.thinInstanceSetBuffer("matrix", batch.matrices, 16, !motion);
    return { mesh, write: motion?.writer(batch) };
  });
  const move = (seconds) => {
    for (const { mesh, write } of all) {
      write(seconds);
      mesh.thinInstanceBufferUpdated("matrix");
    }
  };
  return { casters: all.map(({ mesh }) => mesh), move };
}

/** One mesh a square of the ground, all in one material. */
function merged(scene, data) {
  const { width, colors, roughness } = palette(data);
  const nearest = Texture.NEAREST_SAMPLINGMODE;
  const row = (texels) =>
    RawTexture.CreateRGBATexture(texels, width, 1, scene, false, false, nearest);
  const material = makeMaterial(scene, {
    albedoTexture: row(colors),
    metallicTexture: row(roughness),
    useRoughnessFromMetallicTextureAlpha: false,
    useRoughnessFromMetallicTextureGreen: true,
    roughness: 1,
  });
  return { casters: chunks(data).map((chunk) => makeMesh(scene, chunk, material)) };
}

function arraysOf({ attributes: { position, normal }, index }) {
  return { positions: position.array, normals: normal.array, indices: index.array };
}

function makeMesh(scene, arrays, material) {
  const mesh = new Mesh("mesh", scene);
  Object.assign(new VertexData(), arrays).applyToMesh(mesh);
  const sideOrientation = Material.CounterClockWiseSideOrientation;
  return Object.assign(mesh, { material, sideOrientation, receiveShadows: true });
}

function makeMaterials(scene, { materials }) {
  return materials.map(({ linearColor, roughness }) => {
    return makeMaterial(scene, { albedoColor: new Color3(...linearColor), roughness });
  });
}

/** A material that is not metal. */
export function makeMaterial(scene, settings) {
  return Object.assign(new PBRMaterial("material", scene), { metallic: 0 }, settings);
}
