// The `town` scene as a streamed level: every prop has a hull and some are loose, and beyond the town
// is a building of sectors. A straight way along X leads through both.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeProject } from "./projects.mjs";
import { GROUND_COLOR, makeScene, TICKS_PER_SECOND } from "./scenes.mjs";

const RUNNING_SPEED = 8;
const ROOM = { side: 6, height: 3, props: 32, level: "scenes/room.level.json" };
/** One prop in so many is a dynamic body. */
const LOOSE = 100;
const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

const ROUND = `import { defineSystem, StreamedIn, StreamedOut } from "trefoil";

defineSystem({
  id: "round",
  run({ input, events, streaming, world }) {
    if (input.pressed("jump")) streaming.load(world.find("annex"));
    for (const { part, sublevel } of events.read(StreamedIn)) {
      if (part === "annex") streaming.unload(sublevel);
    }
    for (const { part } of events.read(StreamedOut)) if (part === "annex") console.log("round");
  },
});
`;

/** Replaces `dir` with the project. Gives the length of the way, and the ticks that it takes. */
export function writeStreamedTown(dir, { side, props, rooms }) {
  const scene = makeScene("town");
  const within = ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) < side / 2;
  const aside = (thing) => ({ ...thing, z: thing.z + (thing.z < 0 ? -3 : 3) });
  writeProject(dir, { ...scene, things: scene.things.filter(within).slice(0, props).map(aside) });

  const path = join(dir, "scenes", "main.level.json");
  const level = JSON.parse(readFileSync(path, "utf8"));
  const things = level.entities.filter(({ components }) => components.Model);
  things.forEach(({ components }, index) => {
    components.Collider = { shape: "hull" };
    if (index % LOOSE === 0) components.RigidBody = {};
  });
  const across = Math.ceil(Math.sqrt(rooms));
  const [start, end] = [-side / 2, side / 2 + (across + 1) * ROOM.side];
  const ground = [2 * end + 20, 1, 2 * end + 20];
  level.entities = [
    entity("grid", [0, 0, 0], { Partition: {} }),
    entity("ground", [0, -0.5, 0], {
      Shape: { size: ground, color: GROUND_COLOR },
      Collider: { size: ground },
    }),
    entity("finish", [end + 1, 1, 0], { Collider: { size: [1, 2, 4] } }),
    entity("player", [start, 0, 0], {
      CharacterController: { maxSpeed: RUNNING_SPEED, jumpHeight: 0 },
      PlayerInput: {},
    }),
    sector("annex", end + 2, -10, "script"),
    ...things,
    ...building(rooms, across, side / 2),
  ];
  const models = things.map(({ components }) => components.Model);
  writeFileSync(path, JSON.stringify(level));
  writeFileSync(join(dir, ROOM.level), JSON.stringify({ ...level, entities: furniture(models) }));
  writeFileSync(join(dir, "scripts", "round.ts"), ROUND);
  const metres = end - start;
  return { metres, ticks: Math.ceil((metres / RUNNING_SPEED + 1) * TICKS_PER_SECOND) };
}

function entity(id, position, components, rotation) {
  return { id, components: { Transform: { position, rotation }, ...components } };
}

function sector(id, x, z, load) {
  const Room = { size: [ROOM.side, ROOM.height, ROOM.side] };
  return entity(id, [x, ROOM.height / 2, z], { Room, Sublevel: { level: ROOM.level, load } });
}

/** Rows of rooms from `west` on, with a door in the west and the north wall of each. */
function building(rooms, across, west) {
  const half = ROOM.side / 2;
  return Array.from({ length: rooms }, (_, index) => {
    const x = west + (index % across) * ROOM.side + half;
    const z = (Math.floor(index / across) - Math.floor((across - 1) / 2)) * ROOM.side;
    return [
      sector(`room${index}`, x, z, "portals"),
      entity(`west${index}`, [x - half, 1.1, z], { Portal: {} }, QUARTER_TURN),
      entity(`north${index}`, [x, 1.1, z - half], { Portal: {} }),
    ];
  }).flat();
}

/** A lamp, and small props in four rows with a way between them. */
function furniture(models) {
  const props = Array.from({ length: ROOM.props }, (_, index) => {
    const position = [
      (index >> 2) * 0.7 - 2.45,
      -ROOM.height / 2,
      [-2.4, -1.4, 1.4, 2.4][index % 4],
    ];
    const Transform = { position, scale: [0.2, 0.2, 0.2] };
    const Model = models[index % models.length];
    return { id: `prop${index}`, components: { Transform, Model, Collider: { shape: "hull" } } };
  });
  return [entity("lamp", [0, 1, 0], { PointLight: {} }), ...props];
}
