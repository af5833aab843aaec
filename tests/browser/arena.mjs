// The scene of the determinism tests: a walled yard with 200 bodies, a character, and a script
// that spawns, destroys and joins bodies with the help of every kind of arithmetic in which
// JavaScript engines differ. Hulls, compounds and hinge limits are here because Rapier, left to
// itself, would work them out with the platform's trigonometry.

import { project } from "./harness.mjs";

export const STORM = `
import {
  defineComponent, defineResource, defineSystem, entity, f32, i32, list, text,
  CollisionStarted, Joint, RigidBody, Transform,
} from "trefoil";

const Hail = defineComponent("Hail", { born: i32() });
const Storm = defineResource("Storm", {
  gust: f32(), depth: f32(), impacts: i32(), joints: i32(), spawned: i32(), removed: i32(),
  last: entity(), order: list(i32()), words: text(),
});

defineSystem({
  id: "storm.blow",
  stage: "fixed",
  run({ world, time, engine }) {
    const storm = world.resource(Storm);
    storm.gust = Math.sin(time.elapsed * 1.7) ** 3 + Math.exp(Math.cos(time.elapsed)) ** 0.37;
    const body = world.find("body" + Math.floor(Math.random() * 200));
    const angle = Math.atan2(storm.gust, Math.log(2 + Math.random()));
    if (body !== null) engine.applyImpulse({ entity: body, impulse: [Math.cos(angle), 3, Math.sin(angle)] });
    const below = engine.sweep({ origin: [storm.gust, 9, -8], direction: [0, -1, 0], shape: "sphere" });
    storm.depth = below?.distance ?? 0;
    storm.order = [1, 2, 3, 4, 5].sort(() => Math.random() - 0.5);
    storm.words = "gust " + storm.gust.toFixed(2);
  },
});

defineSystem({
  id: "storm.hail",
  run({ query, world, time, events }) {
    const storm = world.resource(Storm);
    storm.impacts += events.read(CollisionStarted).length;
    for (const [hail, id] of query(Hail)) {
      if (time.tick - hail.born < 90) continue;
      world.destroy(id);
      storm.removed += 1;
    }
    if (time.tick % 10 === 5 && world.exists(storm.last)) {
      world.add(storm.last!, Joint, {
        type: (["hinge", "spring", "slider", "fixed"] as const)[storm.joints % 4],
        connected: world.find("body7"), axis: [0.3, 1, Math.random()],
        limited: true, min: -1 - 9 * Math.random(), max: 37, motorSpeed: 2, motorForce: 5,
      });
      storm.joints += 1;
    }
    if (time.tick % 10 !== 0) return;
    const at = world.get(world.find("body7"), Transform)!.position;
    storm.spawned += 1;
    storm.last = world.spawn({
      Transform: { position: [at.x + Math.random(), at.y + 2, at.z] },
      Shape: { kind: "sphere", radius: 0.25 },
      Collider: { shape: "sphere", radius: 0.25 },
      RigidBody: { linearVelocity: [0, -8, 0] },
      Hail: { born: time.tick },
    });
  },
});
`;

const turn = (x, y, z) => [x, y, z, Math.sqrt(1 - x * x - y * y - z * z)];

function block(id, position, size) {
  const components = { Transform: { position }, Shape: { size }, Collider: { size } };
  return { id, components };
}

/** A lopsided eight-sided stone, as glTF. */
function stone() {
  const tips = [
    [0.41, 0.03, 0.1],
    [0.07, 0.33, -0.02],
    [-0.05, 0.04, 0.29],
  ];
  const ends = [
    [-0.27, -0.1, 0.02],
    [0.02, -0.22, 0.06],
    [0.1, -0.03, -0.38],
  ];
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((face) => {
    const sides = [0, 1, 2].map((axis) => (face >> axis) & 1);
    const triangle = sides.map((side, axis) => (side ? ends : tips)[axis]);
    return sides[0] ^ sides[1] ^ sides[2] ? triangle.reverse() : triangle;
  });
  const bytes = Buffer.from(new Float32Array(corners.flat()).buffer);
  const bounds = { min: [-0.27, -0.22, -0.38], max: [0.41, 0.33, 0.29] };
  const { byteLength } = bytes;
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 24, type: "VEC3", ...bounds }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [
      { byteLength, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` },
    ],
  };
}

const STONE = { Model: { asset: "assets/stone.gltf" } };

/** A turned collider that makes its body a compound. */
function limb(index) {
  const components = {
    Transform: { position: [0.3, 0.2, 0], rotation: turn(0.2, 0.01 * index, 0.4) },
    Collider: { size: [0.5, 0.2, 0.3] },
  };
  return { id: `limb${index}`, parent: `body${index * 9}`, components };
}

function body(index) {
  const shape = ["box", "sphere", "capsule", "cylinder", "hull"][index % 5];
  const extent = shape === "box" ? { size: [0.6, 0.6, 0.6] } : { radius: 0.3, height: 0.9 };
  const [column, row, layer] = [index % 10, Math.floor(index / 10) % 10, Math.floor(index / 100)];
  const position = [column * 1.3 - 6 + layer * 0.3, 1.5 + layer * 1.5, row * 1.3 - 14];
  const components = {
    Transform: { position, rotation: turn(0.1, 0.02 * row, 0.03 * column) },
    ...(shape === "hull" ? STONE : { Shape: { size: [0.6, 0.6, 0.6], color: "#d9a05b" } }),
    Collider: { shape, ...extent, restitution: 0.3 },
    RigidBody: { ccd: index % 7 === 0 },
  };
  return { id: `body${index}`, components };
}

export function arena() {
  const entities = [
    block("floor", [0, -0.5, 0], [40, 1, 40]),
    block("north", [0, 2, -20], [40, 4, 1]),
    block("south", [0, 2, 20], [40, 4, 1]),
    block("west", [-20, 2, 0], [1, 4, 40]),
    block("east", [20, 2, 0], [1, 4, 40]),
    {
      id: "hill",
      components: {
        ...STONE,
        Transform: { position: [0, 0, -8], scale: [-14, 2, 12] },
        Collider: { shape: "mesh" },
      },
    },
    { id: "player", components: { Transform: {}, CharacterController: {}, PlayerInput: {} } },
    { id: "camera", components: { Transform: {}, Camera: {}, CameraRig: {} } },
    { id: "sun", components: { Sun: { shadows: false } } },
    ...Array.from({ length: 200 }, (_, index) => body(index)),
    ...Array.from({ length: 20 }, (_, index) => limb(index)),
  ];
  return project(entities, { "scripts/storm.ts": STORM, "assets/stone.gltf": stone() });
}
