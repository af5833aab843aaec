// Animated models on the screen, on both back ends: joints, rigid parts and morphs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gltf, join, model, square } from "./gltf.mjs";
import { BACKENDS } from "./harness.mjs";
import { assertAlike, assertDarker, assertHue, colorAt, open, thing } from "./overhead.mjs";

const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
/** Takes straight up to (0, 0.8, 0.6). */
const TILT = [Math.sqrt(0.1), 0, 0, Math.sqrt(0.9)];
const EMPTY_FLOOR = [7.5, 0, -5.5];

/** A clip of one channel, whose keys are a tick apart. */
function clip(accessor, name, node, path, keys) {
  const times = keys.map((_, tick) => tick / 60);
  const samplers = [
    { input: accessor(times), output: accessor(path === "weights" ? keys.flat() : keys) },
  ];
  return { name, samplers, channels: [{ sampler: 0, target: { node, path } }] };
}

const shifted = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];

/**
 * Squares along X. A red one at -1 follows the shoulder, a blue one at 1 the elbow, which is at 0.5,
 * and a green one at 0 both. Every node has the same name.
 */
const ARM = gltf(({ accessor, accessors }) => {
  const patch = (x, color, WEIGHTS_0) =>
    square({ x, size: 0.6, color, JOINTS_0: [0, 1, 0, 0], WEIGHTS_0 });
  const skin = join(
    patch(-1, RED, [1, 0, 0, 0]),
    patch(0, GREEN, [0.5, 0.5, 0, 0]),
    patch(1, BLUE, [0, 1, 0, 0]),
  );
  const nodes = [
    { children: [1, 3] },
    { children: [2] },
    { translation: [0.5, 0, 0] },
    { mesh: 0, skin: 0 },
  ];
  const hold = (name, node, path, value) => clip(accessor, name, node, path, [value, value]);
  return {
    nodes: nodes.map((node) => ({ name: "Bone", ...node })),
    skins: [{ joints: [1, 2], inverseBindMatrices: accessor([shifted(0), shifted(-0.5)]) }],
    meshes: [{ primitives: [{ attributes: accessors(skin), material: 0 }] }],
    animations: [
      hold("Reach", 2, "translation", [0.5, 0, -1.6]),
      hold("Tilt", 1, "rotation", TILT),
      hold("Leave", 1, "translation", [-300, 0, 0]),
    ],
  };
});

/** No skin: a node that turns, and on it a mirrored one with two instances of a red square. */
const MILL = gltf(({ accessor, accessors }) => {
  const attributes = accessors({
    TRANSLATION: [
      [-1, 0, 0],
      [-2, 0, 0],
    ],
  });
  return {
    nodes: [
      { children: [1] },
      { mesh: 0, scale: [-1, 1, 1], extensions: { EXT_mesh_gpu_instancing: { attributes } } },
    ],
    meshes: [
      { primitives: [{ attributes: accessors(square({ size: 0.6, color: RED })), material: 0 }] },
    ],
    animations: [clip(accessor, "Turn", 0, "rotation", [QUARTER_TURN, QUARTER_TURN])],
  };
});

/** A red square and a white one. Of 52 morphs, the last three move the red or tilt the white. */
const FACE = gltf(({ accessor, accessors }) => {
  const NONE = [0, 0, 0];
  const each = (red, white) => accessor([...Array(6).fill(red), ...Array(6).fill(white)]);
  const idle = { POSITION: each(NONE, NONE), NORMAL: each(NONE, NONE) };
  const targets = [
    ...Array(49).fill(idle),
    { ...idle, POSITION: each([0, 0, 2], NONE) },
    { ...idle, POSITION: each([-1, 0, 0], NONE) },
    { ...idle, NORMAL: each(NONE, [0, -0.2, 0.6]) },
  ];
  const attributes = accessors(
    join(square({ size: 0.6, color: RED }), square({ size: 0.6, x: 1 })),
  );
  const weights = [...Array(49).fill(0), 0.5, 1, 1];
  return {
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes, targets, material: 0 }] }],
    animations: [clip(accessor, "Grin", 0, "weights", [weights, weights])],
  };
});

const FILES = {
  "assets/arm.gltf": ARM,
  "assets/mill.gltf": MILL,
  "assets/face.gltf": FACE,
  "assets/tilted.gltf": model(square({ normal: [0, 0.8, 0.6], size: 0.6 })),
};

const playing = (name, start) => ({ Model: { asset: `assets/${name}.gltf` }, Animator: { start } });

const CROWD = `
import { Animator, defineSystem } from "trefoil";
defineSystem({ id: "test", stage: "update", run({ world, time }) {
  if (time.tick === 1) {
    for (let index = 0; index < 250; index++) {
      const Transform = { position: [index / 50 - 7, 0.1, 5.6], scale: [0.4, 0.4, 0.4] };
      const start = ["Reach", "Tilt"][index % 2];
      world.spawn({ Transform, Model: { asset: "assets/arm.gltf" }, Animator: { start } });
    }
  }
  if (time.tick === 2) world.remove(world.find("reaching"), Animator);
} });`;

for (const backend of BACKENDS) {
  test(`animated models on ${backend}`, async (t) => {
    const reaching = playing("arm", "Reach");
    const { look, costs } = await open(
      t,
      backend,
      [
        thing("reaching", [-6, 1, -3.5], reaching),
        thing("still", [-2.5, 1, -3.5], { Model: reaching.Model }),
        thing("mirrored", [1, 1, -3.5], reaching, { scale: [-1, 1, 1] }),
        thing("faded", [4.5, 1, -3.5], { ...reaching, Appearance: { opacity: 0.5 } }),
        {
          ...thing("hidden by it", [-1, -0.2, 0], {
            Shape: { size: [0.3, 0.1, 0.3], color: "#0000ff" },
          }),
          parent: "faded",
        },
        thing("tinted", [-6, 0.1, 1], { ...reaching, Appearance: { tint: "#000000" } }),
        thing("mill", [-3, 0.1, 1], playing("mill", "Turn")),
        thing("leaving", [300, 1, 0], playing("arm", "Leave")),
        thing("face", [5, 0.1, 0], playing("face", "Grin")),
        thing("tilted", [7.5, 0.1, 0], { Model: { asset: "assets/tilted.gltf" } }),
        thing("tilting", [1, 1, 3], playing("arm", "Tilt")),
        thing("turned", [5, 1, 3], { Model: reaching.Model }, { rotation: TILT }),
      ],
      { ...FILES, "scripts/test.ts": CROWD },
    );
    const picture = await look("animated");
    const at = (...point) => colorAt(picture, point);
    const floor = at(...EMPTY_FLOOR);

    await t.test("vertices follow their joints by their weights, whatever the names", () => {
      assertHue(at(-7, 1, -3.5), "red");
      assertHue(at(-6, 1, -4.3), "green");
      assertHue(at(-5, 1, -5.1), "blue");
      assertAlike(at(-5, 1, -3.5), floor);
    });
    await t.test("and so does the shadow", () => {
      assertDarker(at(-5, 0, -4.1), floor);
      assertAlike(at(-5, 0, -2.5), floor);
    });
    await t.test("with no Animator, the same model keeps its stored pose", () => {
      assertHue(at(-2.5, 1, -3.5), "green");
      assertHue(at(-1.5, 1, -3.5), "blue");
    });
    await t.test("a mirrored one faces up, and is lit alike", () => {
      assertAlike(at(0, 1, -5.1), at(-5, 1, -5.1));
    });
    await t.test("a faded one shows the floor, but not the still parts of its figure", () => {
      assertHue(at(5.5, 1, -5.1), "blue");
      assert.ok(at(5.5, 1, -5.1)[1] > floor[1] / 3);
      assertAlike(at(3.5, 1, -3.5), at(3.5, 1, -3.72));
    });
    await t.test("a tint colours it", () => assert.ok(at(-7, 0.1, 1)[0] < 60));
    await t.test("a rigid part, mirrored and instanced, follows its node", () => {
      assertHue(at(-3, 0.1, 0), "red");
      assertHue(at(-3, 0.1, -1), "red");
      assertAlike(at(-2, 0.1, 1), floor);
    });
    await t.test("a clip that goes far from the origin keeps the body and its shadow", () => {
      assertHue(at(1, 1, 0), "blue");
      assertDarker(at(1, 0, 1), floor);
    });
    await t.test("morphs add up by their weights", () => {
      assertHue(at(4, 0.1, 1), "red");
      assertAlike(at(5, 0.1, 0), floor);
    });
    await t.test("normals follow morphs and joints", () => {
      assertAlike(at(6, 0.1, 0), at(7.5, 0.1, 0));
      assertAlike(at(1, 1, 3), at(5, 1, 3));
      assertDarker(at(1, 1, 3), at(-2.5, 1, -3.5));
    });
    await t.test("a crowd takes no more draws or shaders", async () => {
      const before = await costs("render.drawCalls", "memory.programs");
      const crowded = await look("crowd");
      assert.deepEqual(await costs("render.drawCalls", "memory.programs"), before);
      assertHue(colorAt(crowded, [-7.4, 0.1, 5.6]), "red");
      assertHue(colorAt(crowded, [-5, 1, -5.1]), "blue");
    });
    await t.test("without its Animator, it goes back to the stored pose", async () => {
      assertHue(colorAt(await look("stopped"), [-5, 1, -3.5]), "blue");
    });
  });
}
