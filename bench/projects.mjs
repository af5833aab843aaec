// Writes a scene as an ordinary Trefoil project: a GLB a mesh, an entity a thing, default settings.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { glb } from "./glb.mjs";
import { GROUND_COLOR, STREET } from "./scenes.mjs";

const drive = (turn) => `import { defineComponent, defineSystem, f32, Transform } from "trefoil";

export const Drive = defineComponent("Drive", { radius: f32(), speed: f32(), height: f32() });

defineSystem({
  id: "drive",
  run({ query, time }) {
    for (const [transform, { radius, speed, height }] of query(Transform, Drive)) {
      const angle = (time.elapsed * speed) / radius;
      transform.position.set(radius * Math.cos(angle), height, -radius * Math.sin(angle));
      transform.rotation.setYaw(angle${turn ? ` + ${turn}` : ""});
    }
  },
});
`;

const orbit = (body) => `import { defineComponent, defineSystem, f32, Transform } from "trefoil";

export const Orbit = defineComponent("Orbit", { x: f32(), z: f32(), phase: f32(), speed: f32() });

defineSystem({
  id: "orbit",
  run({ query, time }) {${body}
  },
});
`;

/** The body of the system that moves the movers, by technique. */
const ORBITS = {
  rows: (radius) => `
    for (const [transform, orbit] of query(Transform, Orbit)) {
      const angle = orbit.phase + orbit.speed * time.elapsed;
      transform.position.x = orbit.x + ${radius} * Math.cos(angle);
      transform.position.z = orbit.z + ${radius} * Math.sin(angle);
    }`,
  columns: (radius) => `
    const movers = query(Transform, Orbit);
    const positions = movers.read(Transform, "position");
    const x = movers.read(Orbit, "x");
    const z = movers.read(Orbit, "z");
    const phase = movers.read(Orbit, "phase");
    const speed = movers.read(Orbit, "speed");
    const seconds = time.elapsed;
    for (let i = 0; i < x.length; i++) {
      const angle = phase[i] + speed[i] * seconds;
      positions[3 * i] = x[i] + ${radius} * Math.cos(angle);
      positions[3 * i + 2] = z[i] + ${radius} * Math.sin(angle);
    }
    movers.write(Transform, "position", positions);`,
};

/** Replaces `dir` with a project of one level and these files, which are by path. */
export function writeFiles(dir, level, files) {
  const startLevel = "scenes/main.level.json";
  const json = (value) => JSON.stringify(value, null, 2);
  const project = { kind: "Project", version: 1, name: level.name, startLevel };
  const all = { "project.json": json(project), [startLevel]: json(level), ...files };
  rmSync(dir, { recursive: true, force: true });
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

/** Replaces `dir` with the project of `scene`. `technique` is how its script moves any movers. */
export function writeProject(dir, scene, technique = "rows") {
  const files = {
    "scripts/drive.ts": drive(scene.cameraTurn),
    ...(scene.orbitRadius && { "scripts/orbit.ts": orbit(ORBITS[technique](scene.orbitRadius)) }),
  };
  scene.meshes.forEach(({ geometry, material }, index) => {
    files[assetPath(index)] = prop(geometry, scene.materials[material]);
  });
  writeFiles(dir, level(scene), files);
}

function assetPath(mesh) {
  return `assets/prop-${mesh}.glb`;
}

function level({ name, side, streetRadius, orbitRadius, meshes, things, floor }) {
  const entity = (id, components) => ({ id, name: id, components });
  const drive = { radius: streetRadius, speed: STREET.metresPerSecond, height: STREET.eyeHeight };
  const entities = [
    entity("camera", { Transform: {}, Camera: {}, Drive: drive }),
    entity("ground", {
      Transform: {},
      Shape: { kind: "plane", size: [side, 1, side], color: GROUND_COLOR },
      ...(floor && { Collider: { shape: "box", ...floor } }),
    }),
    ...things.map(({ mesh, x, y, z, rotation, scale, phase, speed }, index) =>
      entity(`thing-${index}`, {
        Transform: { position: [x, y, z], rotation, scale: [scale, scale, scale] },
        Model: { asset: assetPath(mesh) },
        ...(orbitRadius && { Orbit: { x, z, phase, speed } }),
        ...(floor && { RigidBody: {}, Collider: meshes[mesh].collider }),
      }),
    ),
  ];
  return { kind: "Level", version: 1, id: "main", name, entities };
}

function prop({ attributes: { position, normal }, index }, { linearColor, roughness }) {
  const material = {
    baseColorFactor: [...linearColor, 1],
    metallicFactor: 0,
    roughnessFactor: roughness,
  };
  return glb((accessor) => {
    const attributes = { POSITION: accessor(position.array, 3), NORMAL: accessor(normal.array, 3) };
    return {
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes, indices: accessor(index.array, 1), material: 0 }] }],
      materials: [{ pbrMetallicRoughness: material }],
    };
  });
}
