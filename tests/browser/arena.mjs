// The scene of the determinism tests: a walled yard with 200 bodies, a character, and a script
// that spawns, destroys and joins bodies with the help of every kind of arithmetic in which
// JavaScript engines differ.

import { project } from "./harness.mjs";

export const STORM = `
import {
  defineComponent, defineResource, defineSystem, entity, f32, i32, list, text,
  CollisionStarted, Joint, RigidBody, Transform,
} from "trefoil";

const Hail = defineComponent("Hail", { born: i32() });
const Storm = defineResource("Storm", {
  gust: f32(), impacts: i32(), joints: i32(), spawned: i32(), removed: i32(),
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
      world.add(storm.last!, Joint, { type: time.tick % 20 === 5 ? "hinge" : "spring", connected: world.find("body7") });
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

function block(id, position, size) {
  const components = { Transform: { position }, Shape: { size }, Collider: { size } };
  return { id, components };
}

function body(index) {
  const shape = ["box", "sphere", "capsule", "cylinder"][index % 4];
  const [column, row, layer] = [index % 10, Math.floor(index / 10) % 10, Math.floor(index / 100)];
  const position = [column * 1.3 - 6 + layer * 0.3, 1.5 + layer * 1.5, row * 1.3 - 14];
  const components = {
    Transform: { position, rotation: [0.1, 0.02 * row, 0.03 * column, 1] },
    Shape: { size: [0.6, 0.6, 0.6], color: "#d9a05b" },
    Collider: { shape, size: [0.6, 0.6, 0.6], radius: 0.3, height: 0.9, restitution: 0.3 },
    RigidBody: {},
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
    { id: "player", components: { Transform: {}, CharacterController: {}, PlayerInput: {} } },
    { id: "camera", components: { Transform: {}, Camera: {}, CameraRig: {} } },
    { id: "sun", components: { Sun: { shadows: false } } },
    ...Array.from({ length: 200 }, (_, index) => body(index)),
  ];
  return project(entities, { "scripts/storm.ts": STORM });
}
