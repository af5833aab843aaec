// glTF's materials on both back ends: blended ones, and the further extensions against what
// Three.js's own loader makes of the same file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SphereGeometry } from "three";
import { gltf, join, model, square } from "./gltf.mjs";
import { BACKENDS } from "./harness.mjs";
import {
  assertAlike,
  assertDarker,
  assertHue,
  BARE_FLOOR,
  colorAt,
  open,
  thing,
} from "./overhead.mjs";

const asset = (name) => ({ Model: { asset: `assets/${name}.gltf` } });
const lowered = (shape, y) => ({ ...shape, POSITION: shape.POSITION.map(([x, , z]) => [x, y, z]) });

/**
 * As downloaded characters are: all blended. Its red skin lies over a blue inside, which comes later
 * in the file. From the left, its alpha is one, nearly one, a half and nothing.
 */
const CHARACTER = gltf(
  ({ accessor, accessors }) => {
    const body = join(
      square({ size: 3, color: [1, 0, 0] }),
      lowered(square({ size: 1.2, x: -0.75, color: [0, 0, 1], TEXCOORD_0: [0.1, 0] }), -0.2),
    );
    const sampler = { input: accessor([0]), output: accessor([[0, 0, 0]]) };
    const channel = { sampler: 0, target: { node: 0, path: "translation" } };
    return {
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: accessors(body), material: 0 }] }],
      materials: [{ alphaMode: "BLEND", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      animations: [{ name: "Stand", samplers: [sampler], channels: [channel] }],
    };
  },
  [[255, 245, 128, 0].map((alpha) => [255, 255, 255, alpha])],
);
const [OPAQUE, NEARLY, HALF, CLEAR] = [-1.1, -0.4, 0.4, 1.1];

const DARK = { baseColorFactor: [0.2, 0.05, 0.05, 1], roughnessFactor: 0.5 };
const METAL = { metallicFactor: 1, roughnessFactor: 0.45 };
const MAP = { index: 0 };

/** By name: the base, and the extension `KHR_materials_NAME`. */
const FINISHES = {
  sheen: [DARK, { sheenColorFactor: [0, 1, 1], sheenRoughnessFactor: 0.8, sheenColorTexture: MAP }],
  iridescence: [
    { ...METAL, baseColorFactor: [0.2, 0.2, 0.2, 1] },
    { iridescenceFactor: 1, iridescenceIor: 1.8, iridescenceThicknessTexture: MAP },
  ],
  specular: [DARK, { specularColorFactor: [0, 8, 2], specularColorTexture: MAP }],
  clearcoat: [
    { ...DARK, roughnessFactor: 1 },
    { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.3 },
  ],
  anisotropy: [METAL, { anisotropyStrength: 0.9, anisotropyRotation: 0.7 }],
};

/** Has tangents of its own, and coordinates as glTF has them. */
function ball(material) {
  const sphere = new SphereGeometry(1, 96, 48);
  sphere.computeTangents();
  const { position, normal, uv, tangent } = sphere.toNonIndexed().attributes;
  const list = ({ array, count, itemSize }) =>
    Array.from({ length: count }, (_, at) => [
      ...array.subarray(at * itemSize, (at + 1) * itemSize),
    ]);
  const attributes = {
    POSITION: list(position),
    NORMAL: list(normal),
    TANGENT: list(tangent),
    TEXCOORD_0: list(uv).map(([u, v]) => [u, 1 - v]),
  };
  // The poles are turned away from the camera.
  const made = model(attributes, material, [
    [
      [190, 190, 220, 255],
      [70, 170, 230, 255],
    ],
  ]);
  return { ...made, nodes: [{ mesh: 0, rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] }] };
}

const BALLS = {
  ...Object.fromEntries(
    Object.entries(FINISHES).map(([name, [pbrMetallicRoughness, own]]) => [
      name,
      ball({ pbrMetallicRoughness, extensions: { [`KHR_materials_${name}`]: own } }),
    ]),
  ),
  normals: ball({ normalTexture: MAP }),
};
const placeOf = (index) => [2.5 * index - 6.25, 1, 0];

const VIEW = `
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { defineView } from "trefoil/view";
const balls: [string, number[]][] = ${JSON.stringify(Object.keys(BALLS).map((name, index) => [`assets/${name}.gltf`, placeOf(index)]))};
defineView({ id: "show", setup({ root }) {
  const show = () => Promise.all(balls.map(async ([path, place]) => {
    const { scene } = await new GLTFLoader().loadAsync(path);
    scene.position.fromArray(place);
    root.add(scene);
  }));
  Object.assign(window, { show });
} });`;

const SWAP = `
import { defineSystem } from "trefoil";
defineSystem({ id: "swap", run({ world, time }) {
  if (time.tick === 1) for (const ball of world.findAll("Ball")) world.destroy(ball);
} });`;

for (const backend of BACKENDS) {
  test(`blended materials on ${backend}`, async (t) => {
    const ghost = { alphaMode: "MASK", pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.2] } };
    const { look } = await open(
      t,
      backend,
      [
        thing("still", [-5, 4, -3], asset("character")),
        thing("animated", [5, 4, -3], { ...asset("character"), Animator: { start: "Stand" } }),
        thing("cut away", [0, 3, 1], asset("ghost")),
      ],
      { "assets/character.gltf": CHARACTER, "assets/ghost.gltf": model(square(), ghost) },
    );
    const picture = await look("blended");
    const at = (...point) => colorAt(picture, point);
    const floor = at(...BARE_FLOOR);

    await t.test("what is nearly opaque hides its own inside, and the rest is see-through", () => {
      for (const x of [-5, 5]) {
        assertHue(at(x + OPAQUE, 4, -3), "red");
        assertAlike(at(x + NEARLY, 4, -3), at(x + OPAQUE, 4, -3));
        assertHue(at(x + HALF, 4, -3), "red");
        assert.ok(at(x + HALF, 4, -3)[1] > floor[1] / 3);
        assertAlike(at(x + CLEAR, 4, -3), floor);
      }
    });
    await t.test("a shadow is as dark as its alpha", () => {
      for (const x of [-5, 5]) {
        const [opaque, nearly, half, clear] = [OPAQUE, NEARLY, HALF, CLEAR].map((it) =>
          at(x + it, 0, 2.2),
        );
        assertDarker(opaque, floor);
        assertAlike(nearly, opaque);
        assert.ok(opaque[1] + 15 < half[1] && half[1] < floor[1] - 15, `${[opaque, half, floor]}`);
        assertAlike(clear, floor);
      }
    });
    await t.test("what is cut away with no texture leaves no shadow", () => {
      assertAlike(at(0, 0, 4), floor);
    });
  });

  test(`finishes look as Three.js draws them on ${backend}`, async (t) => {
    const names = Object.keys(BALLS);
    const { look, page } = await open(
      t,
      backend,
      names.map((name, index) => ({
        ...thing(name, placeOf(index), { ...asset(name), Appearance: { castShadow: false } }),
        name: "Ball",
      })),
      {
        ...Object.fromEntries(names.map((name) => [`assets/${name}.gltf`, BALLS[name]])),
        "scripts/swap.ts": SWAP,
        "scripts/view/show.ts": VIEW,
      },
    );
    const ours = await look("finishes");
    await page.evaluate(() => window.show());
    const theirs = await look("finishes-by-three");
    const steps = [-0.6, -0.3, 0.1, 0.3, 0.6];
    for (const [index, name] of names.entries()) {
      await t.test(name, () => {
        const [x] = placeOf(index);
        for (const point of steps.flatMap((dx) => steps.map((z) => [x + dx, 1.5, z]))) {
          assertAlike(colorAt(ours, point), colorAt(theirs, point));
        }
      });
    }
  });
}
