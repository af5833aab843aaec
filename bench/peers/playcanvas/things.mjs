// The ways to draw a scene's things in PlayCanvas. Each returns what moves the things.

import * as pc from "playcanvas";
import { batches, chunks, palette } from "../batching.mjs";

export const TECHNIQUES = { idiomatic, instanced, merged };

/** What the manual teaches: one entity a thing, sharing meshes and materials. */
function idiomatic(app, data, motion) {
  const [meshes, materials] = [makeMeshes(app, data), makeMaterials(data)];
  const entities = data.things.map(({ mesh, x, y, z, rotation, scale }) => {
    const { geometry, material } = data.meshes[mesh];
    const meshInstances = [new pc.MeshInstance(meshes.get(geometry), materials[material])];
    const entity = addEntity(app, "render", { meshInstances });
    entity.setLocalPosition(x, y, z);
    entity.setLocalRotation(...rotation);
    entity.setLocalScale(scale, scale, scale);
    return entity;
  });
  const put = (index, { x, y, z }, rotation) => {
    entities[index].setLocalPosition(x, y, z);
    if (rotation) entities[index].setLocalRotation(rotation.x, rotation.y, rotation.z, rotation.w);
  };
  return (seconds) => motion.each(seconds, put);
}

/** Hardware instancing: one draw a mesh, which is never culled. */
function instanced(app, data, motion) {
  const [meshes, materials] = [makeMeshes(app, data), makeMaterials(data)];
  const format = pc.VertexFormat.getDefaultInstancingFormat(app.graphicsDevice);
  const all = batches(data).map((batch) => {
    const { geometry, material, members, matrices } = batch;
    const buffer = new pc.VertexBuffer(app.graphicsDevice, format, members.length, {
      data: matrices.buffer,
      usage: motion ? pc.BUFFER_DYNAMIC : pc.BUFFER_STATIC,
    });
    const instance = new pc.MeshInstance(meshes.get(geometry), materials[material]);
    instance.setInstancing(buffer);
    return { instance, buffer, write: motion?.writer(batch) };
  });
  // The depth of the shadow map is fitted to its casters' bounds, so they must be true.
  const half = new pc.Vec3(data.side / 2, 20, data.side / 2);
  const customAabb = new pc.BoundingBox(new pc.Vec3(), half);
  const { render } = addEntity(app, "render", { meshInstances: all.map((it) => it.instance) });
  render.customAabb = customAabb;
  return (seconds) => {
    for (const { buffer, write } of all) {
      write(seconds);
      buffer.unlock();
    }
  };
}

/** One mesh a square of the ground, all in one material, and culled as usual. */
function merged(app, data) {
  const { width, colors, roughness } = palette(data);
  const row = (texels, format) => {
    const filters = { minFilter: pc.FILTER_NEAREST, magFilter: pc.FILTER_NEAREST };
    const settings = { width, height: 1, format, mipmaps: false, levels: [texels], ...filters };
    return new pc.Texture(app.graphicsDevice, settings);
  };
  const material = makeMaterial({
    diffuseMap: row(colors, pc.PIXELFORMAT_SRGBA8),
    glossMap: row(roughness, pc.PIXELFORMAT_RGBA8),
    glossMapChannel: "g",
    gloss: 1,
  });
  const meshInstances = chunks(data).map((chunk) => {
    return new pc.MeshInstance(makeMesh(app, chunk), material);
  });
  addEntity(app, "render", { meshInstances });
}

/** The mesh of each geometry. */
function makeMeshes(app, { meshes }) {
  const geometries = [...new Set(meshes.map(({ geometry }) => geometry))];
  const arraysOf = ({ attributes: { position, normal }, index }) => {
    return { positions: position.array, normals: normal.array, indices: index.array };
  };
  return new Map(geometries.map((geometry) => [geometry, makeMesh(app, arraysOf(geometry))]));
}

function makeMesh(app, { positions, normals, uvs, indices }) {
  const mesh = new pc.Mesh(app.graphicsDevice);
  mesh.setPositions(positions);
  mesh.setNormals(normals);
  if (uvs) mesh.setUvs(0, uvs);
  mesh.setIndices(indices);
  mesh.update();
  return mesh;
}

function makeMaterials({ materials }) {
  return materials.map(({ linearColor, roughness }) => {
    return makeMaterial({ diffuse: new pc.Color(...linearColor).gamma(), gloss: roughness });
  });
}

/** A material that is not metal, and whose `gloss` is roughness, as in one from a glTF file. */
export function makeMaterial(settings) {
  const kind = { useMetalness: true, metalness: 0, glossInvert: true };
  const material = Object.assign(new pc.StandardMaterial(), kind, settings);
  material.update();
  return material;
}

/** Adds an entity with one component to the scene. */
export function addEntity(app, component, settings) {
  const entity = new pc.Entity();
  entity.addComponent(component, settings);
  app.root.addChild(entity);
  return entity;
}
