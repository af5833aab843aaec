// The benchmark scenes as seeded data. Trefoil's projects and every peer are built from this file,
// so all of them draw the same meshes in the same places from the same camera.

import { BoxGeometry, LatheGeometry, MathUtils, SphereGeometry, Vector2 } from "three";

export const TICKS_PER_SECOND = 60;
export const GROUND_COLOR = "#7a8b6f";

/** The camera drives round a ring road, which the scenes leave clear. */
export const STREET = { eyeHeight: 1.7, metresPerSecond: 10, halfWidth: 5 };

const SEED = 20_240_611;
const MATERIALS = 12;
/** Bands of triangles between the foot and the tip of a mesh. */
const BANDS = 5;

const TOWN = { things: 16_700, meshes: 120, side: 600, streetRadius: 150, height: [1.5, 8] };
const MOVERS = { things: 10_000, meshes: 8, side: 200, streetRadius: 50, height: [0.8, 2] };
/** The bodies start in layers of `across` by `across`, with room to be turned any way. */
const PILE = { bodies: 2000, across: 14, spacing: 1.5, boxSide: 0.8, ballRadius: 0.45 };

const SCENES = {
  town: () => scatter(TOWN),
  "town-mixed": () => mix(scatter(TOWN)),
  "town-tenfold": () => grow(scatter(TOWN), 10),
  movers: () => ({ ...scatter(MOVERS), orbitRadius: 1.5 }),
  physics: pile,
};

/**
 * Each of a scene's `meshes` is a geometry in a material. Each of its `things` has a mesh, a place and
 * a size. They go round circles if it has an `orbitRadius`, and fall if it has a `floor`.
 */
export function makeScene(name) {
  if (!Object.hasOwn(SCENES, name)) throw new Error(`there is no scene called ${name}`);
  MathUtils.seededRandom(SEED);
  const materials = Array.from({ length: MATERIALS }, () => ({
    linearColor: [between(0.1, 0.8), between(0.1, 0.6), between(0.1, 0.5)],
    roughness: between(0.4, 1),
  }));
  return { name, materials, cameraTurn: 0, ...SCENES[name]() };
}

function between(min, max) {
  return Number((min + (max - min) * MathUtils.seededRandom()).toFixed(3));
}

function rounded(numbers) {
  return numbers.map((number) => Number(number.toFixed(7)));
}

/** Props all over a square, but for the road. */
function scatter({ side, streetRadius, ...settings }) {
  const meshes = Array.from({ length: settings.meshes }, (_, index) => {
    const triangles = MathUtils.lerp(50, 500, index / (settings.meshes - 1));
    const height = between(...settings.height);
    const profile = Array.from({ length: BANDS + 1 }, (_, ring) => {
      const radius = ring === BANDS ? 0.01 : between(0.1, 0.22) * height;
      return new Vector2(radius, (height * ring) / BANDS);
    });
    const sides = Math.round(triangles / (2 * BANDS));
    const geometry = new LatheGeometry(profile, sides).deleteAttribute("uv");
    geometry.normalizeNormals();
    return { geometry, material: index % MATERIALS };
  });
  const scene = { side, streetRadius, meshes, things: [] };
  const isRoad = (x, z) => Math.abs(Math.hypot(x, z) - streetRadius) < STREET.halfWidth;
  return fill(scene, settings.things, isRoad);
}

/** Adds props to a scene until it has `count`. */
function fill(scene, count, isKeptClear) {
  const { meshes, things, side } = scene;
  while (things.length < count) {
    const [x, z] = [between(-side / 2, side / 2), between(-side / 2, side / 2)];
    if (isKeptClear(x, z)) continue;
    const yaw = between(0, 2 * Math.PI);
    things.push({
      mesh: things.length % meshes.length,
      x,
      y: 0,
      z,
      rotation: rounded([0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)]),
      scale: between(0.8, 1.2),
      phase: between(0, 2 * Math.PI),
      speed: between(0.5, 2),
    });
  }
  return scene;
}

/** The same props in the same places, with every geometry in every material. */
function mix(scene) {
  const meshes = Array.from({ length: MATERIALS }, (_, shift) =>
    scene.meshes.map((mesh) => ({ ...mesh, material: (mesh.material + shift) % MATERIALS })),
  ).flat();
  const things = scene.things.map((thing, index) => ({ ...thing, mesh: index % meshes.length }));
  return { ...scene, meshes, things };
}

/** `times` the props on `times` the area, with the original unchanged in the middle. */
function grow(scene, times) {
  const isOriginal = (x, z) => Math.max(Math.abs(x), Math.abs(z)) < scene.side / 2;
  const side = Math.round(scene.side * Math.sqrt(times));
  return fill({ ...scene, side }, times * scene.things.length, isOriginal);
}

/** Boxes and balls that fall into a heap, which the camera faces as it drives round. */
function pile() {
  const { bodies, across, spacing, boxSide, ballRadius } = PILE;
  const meshes = [
    {
      geometry: new BoxGeometry(boxSide, boxSide, boxSide).deleteAttribute("uv"),
      collider: { shape: "box", size: [boxSide, boxSide, boxSide] },
    },
    {
      geometry: new SphereGeometry(ballRadius, 16, 12).deleteAttribute("uv"),
      collider: { shape: "sphere", radius: ballRadius },
    },
  ].map((mesh, material) => ({ ...mesh, material }));
  const along = (step) => {
    const middle = ((step % across) - (across - 1) / 2) * spacing;
    return between(middle - 0.05, middle + 0.05);
  };
  const things = Array.from({ length: bodies }, (_, index) => {
    const turn = Array.from({ length: 4 }, () => between(-1, 1));
    return {
      mesh: Math.round(between(0, 1)),
      x: along(index),
      y: 1 + spacing * Math.floor(index / across ** 2),
      z: along(Math.floor(index / across)),
      rotation: rounded(turn.map((part) => part / Math.hypot(...turn))),
      scale: 1,
    };
  });
  const side = 200;
  const floor = { size: [side, 1, side], offset: [0, -0.5, 0] };
  return { side, streetRadius: 34, cameraTurn: Math.PI / 2, meshes, things, floor };
}
