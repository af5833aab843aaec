// Writes a scene as an ordinary Trefoil project: a GLB a mesh, an entity a thing, default settings.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GROUND_COLOR, STREET } from "./scenes.mjs";

const DRIVE = `import { defineComponent, defineSystem, f32, Transform } from "trefoil";

export const Drive = defineComponent("Drive", { radius: f32(), speed: f32(), height: f32() });

defineSystem({
  id: "drive",
  run({ query, time }) {
    for (const [transform, { radius, speed, height }] of query(Transform, Drive)) {
      const angle = (time.elapsed * speed) / radius;
      transform.position.set(radius * Math.cos(angle), height, -radius * Math.sin(angle));
      transform.rotation.setYaw(angle);
    }
  },
});
`;

const orbit = (radius) => `import { defineComponent, defineSystem, f32, Transform } from "trefoil";

export const Orbit = defineComponent("Orbit", { x: f32(), z: f32(), phase: f32(), speed: f32() });

defineSystem({
  id: "orbit",
  run({ query, time }) {
    for (const [transform, orbit] of query(Transform, Orbit)) {
      const angle = orbit.phase + orbit.speed * time.elapsed;
      transform.position.x = orbit.x + ${radius} * Math.cos(angle);
      transform.position.z = orbit.z + ${radius} * Math.sin(angle);
    }
  },
});
`;

/** Replaces `dir` with the project of `scene`. */
export function writeProject(dir, scene) {
  const startLevel = "scenes/main.level.json";
  const json = (value) => JSON.stringify(value, null, 2);
  const files = {
    "project.json": json({ kind: "Project", version: 1, name: scene.name, startLevel }),
    [startLevel]: json(level(scene)),
    "scripts/drive.ts": DRIVE,
    ...(scene.orbitRadius && { "scripts/orbit.ts": orbit(scene.orbitRadius) }),
  };
  scene.meshes.forEach(({ geometry, material }, index) => {
    files[assetPath(index)] = glb(geometry, scene.materials[material]);
  });
  rmSync(dir, { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

function assetPath(mesh) {
  return `assets/prop-${mesh}.glb`;
}

function level({ name, side, streetRadius, orbitRadius, things }) {
  const entity = (id, components) => ({ id, name: id, components });
  const drive = { radius: streetRadius, speed: STREET.metresPerSecond, height: STREET.eyeHeight };
  const entities = [
    entity("camera", { Transform: {}, Camera: {}, Drive: drive }),
    entity("ground", {
      Transform: {},
      Shape: { kind: "plane", size: [side, 1, side], color: GROUND_COLOR },
    }),
    ...things.map(({ mesh, x, z, yaw, scale, phase, speed }, index) =>
      entity(`thing-${index}`, {
        Transform: {
          position: [x, 0, z],
          rotation: [0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)].map((n) => Number(n.toFixed(7))),
          scale: [scale, scale, scale],
        },
        Model: { asset: assetPath(mesh) },
        ...(orbitRadius && { Orbit: { x, z, phase, speed } }),
      }),
    ),
  ];
  return { kind: "Level", version: 1, id: "main", name, entities };
}

function glb(geometry, { linearColor, roughness }) {
  const [FLOAT, UNSIGNED_SHORT] = [5126, 5123];
  const { position, normal } = geometry.attributes;
  const arrays = [position, normal, geometry.index].map(({ array }) => Buffer.from(array.buffer));
  const binary = Buffer.concat(arrays);
  geometry.computeBoundingBox();
  const bounds = { min: [...geometry.boundingBox.min], max: [...geometry.boundingBox.max] };
  const material = {
    baseColorFactor: [...linearColor, 1],
    metallicFactor: 0,
    roughnessFactor: roughness,
  };
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1 }, indices: 2, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: material }],
    accessors: [
      { bufferView: 0, componentType: FLOAT, type: "VEC3", count: position.count, ...bounds },
      { bufferView: 1, componentType: FLOAT, type: "VEC3", count: normal.count },
      { bufferView: 2, componentType: UNSIGNED_SHORT, type: "SCALAR", count: geometry.index.count },
    ],
    // The first two arrays are equally long.
    bufferViews: arrays.map(({ length }, index) => ({
      buffer: 0,
      byteOffset: index * arrays[0].length,
      byteLength: length,
    })),
    buffers: [{ byteLength: binary.length }],
  };
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (kind, bytes, fill) => {
    const padding = Buffer.alloc(-bytes.length & 3, fill);
    return [word(bytes.length + padding.length), Buffer.from(kind), bytes, padding];
  };
  const body = Buffer.concat([
    ...chunk("JSON", Buffer.from(JSON.stringify(json)), " "),
    ...chunk("BIN\0", binary, 0),
  ]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + body.length), body]);
}
