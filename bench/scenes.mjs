// The benchmark scenes as seeded data. Trefoil's projects and every peer are built from this file,
// so all of them draw the same meshes in the same places from the same camera.

import { LatheGeometry, MathUtils, Vector2 } from "three";

export const TICKS_PER_SECOND = 60;
export const GROUND_COLOR = "#7a8b6f";

/** The camera drives round a ring road, which the scenes leave clear. */
export const STREET = { eyeHeight: 1.7, metresPerSecond: 10, halfWidth: 5 };

const SEED = 20_240_611;
const MATERIALS = 12;
/** Bands of triangles between the foot and the tip of a mesh. */
const BANDS = 5;

export const SCENES = {
  town: { things: 16_700, meshes: 120, side: 600, streetRadius: 150, height: [1.5, 8] },
  movers: {
    things: 10_000,
    meshes: 8,
    side: 200,
    streetRadius: 50,
    height: [0.8, 2],
    orbitRadius: 1.5,
  },
};

/** Each mesh has one material. Each thing has a mesh, a place, a size, and an orbit if it moves. */
export function makeScene(name) {
  const settings = SCENES[name];
  MathUtils.seededRandom(SEED);
  const between = (min, max) => Number((min + (max - min) * MathUtils.seededRandom()).toFixed(3));

  const materials = Array.from({ length: MATERIALS }, () => ({
    linearColor: [between(0.1, 0.8), between(0.1, 0.6), between(0.1, 0.5)],
    roughness: between(0.4, 1),
  }));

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

  const things = [];
  const half = settings.side / 2;
  while (things.length < settings.things) {
    const [x, z] = [between(-half, half), between(-half, half)];
    if (Math.abs(Math.hypot(x, z) - settings.streetRadius) < STREET.halfWidth) continue;
    things.push({
      mesh: things.length % meshes.length,
      x,
      z,
      yaw: between(0, 2 * Math.PI),
      scale: between(0.8, 1.2),
      phase: between(0, 2 * Math.PI),
      speed: between(0.5, 2),
    });
  }
  return { ...settings, name, materials, meshes, things };
}
