// A stage that is seen from straight above, so that a scene is checked by the colour of the pixel
// that a point of the world falls on.

import assert from "node:assert/strict";
import { openGame, project } from "./harness.mjs";

const SIZE = { width: 320, height: 240 };
const EYE_HEIGHT = 30;
const FOV_DEGREES = 24;
export const FACING_DOWN = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

export const thing = (id, position, components, transform) => ({
  id,
  components: { Transform: { position, ...transform }, ...components },
});

/** The sun stands toward -Z at 45°, so a thing at height h has its shadow h metres toward +Z. */
const STAGE = [
  thing(
    "camera",
    [0, EYE_HEIGHT, 0],
    { Camera: { fovDegrees: FOV_DEGREES } },
    { rotation: FACING_DOWN },
  ),
  thing("sun", [0, 0, 0], { Sun: { color: "#ffffff", elevationDegrees: 45, azimuthDegrees: 180 } }),
  thing("air", [0, 0, 0], { Environment: { fogDensity: 0, ambient: 0.3, groundColor: "#ff0000" } }),
  thing("floor", [0, 0, 0], { Shape: { kind: "plane", size: [30, 1, 30], color: "#909090" } }),
];

/** Opens a scene. `look(name)` runs one tick, draws it, and gives the picture. */
export async function open(t, backend, entities, files) {
  const game = await openGame(t, project([...STAGE, ...entities], files), { backend, ...SIZE });
  assert.equal(await game.page.evaluate(() => window.trefoil.backend), backend);
  const look = async (name) => {
    const problems = await game.page.evaluate(() => {
      window.trefoil.step(1);
      window.trefoil.presenter.draw(1);
      return window.trefoil.problems();
    });
    assert.deepEqual([...problems, ...game.errors], []);
    return game.screenshot(`drawing-${name}-${backend}`);
  };
  const read = (expression) => game.page.evaluate(`window.trefoil.presenter.${expression}`);
  /** These figures of `renderer.info`, for a frame that draws every shadow map. */
  const costs = async (...names) => {
    await read("solids.forgetShadows()");
    await read("draw(1)");
    return Promise.all(names.map((name) => read(`renderer.info.${name}`)));
  };
  return { look, read, costs, page: game.page };
}

export function colorAt(picture, [x, y, z]) {
  const slope = Math.tan((FOV_DEGREES * Math.PI) / 360);
  const pixelsPerMetre = SIZE.height / 2 / (slope * (EYE_HEIGHT - y));
  return picture.at(SIZE.width / 2 + x * pixelsPerMetre, SIZE.height / 2 + z * pixelsPerMetre);
}

export function assertAlike(actual, expected) {
  const alike = actual.every((channel, index) => Math.abs(channel - expected[index]) <= 6);
  assert.ok(alike, `[${actual}] is not like [${expected}]`);
}

export function assertDarker(actual, lit) {
  assert.ok(actual[1] < lit[1] - 40, `[${actual}] is not darker than [${lit}]`);
}

export function assertHue(color, hue) {
  const strongest = ["red", "green", "blue"].indexOf(hue);
  const stands = color.every(
    (value, index) => index === strongest || value < color[strongest] - 30,
  );
  assert.ok(stands, `[${color}] is not ${hue}`);
}

export const BARE_FLOOR = [0, 0, 0];
