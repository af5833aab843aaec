// What cooked models bring, on both back ends: shared images, KTX2, sets of coordinates, points and
// lines, and levels of detail.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SphereGeometry } from "three";
import { gltf, model, png, square } from "./gltf.mjs";
import { BACKENDS } from "./harness.mjs";
import { assertAlike, assertHue, BARE_FLOOR, colorAt, open, thing } from "./overhead.mjs";

const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
];

const asset = (name) => ({ Model: { asset: `assets/${name}.gltf` } });
const textured = (more) => ({ pbrMetallicRoughness: { baseColorTexture: { index: 0, ...more } } });
const HALF_OVER = { extensions: { KHR_texture_transform: { offset: [0.5, 0] } } };

/** Green and then blue. It is large and uneven, since a palette would not be compressed. */
const SIGN = png(
  ...Array.from({ length: 128 }, (_, y) =>
    Array.from({ length: 128 }, (_, x) => [(x + y) % 32, ...(x < 64 ? GREEN : BLUE).slice(1)]),
  ),
);

const LEVELLED = gltf(({ accessors }) => ({
  nodes: [{ children: [1, 2] }, { name: "Rock_LOD0", mesh: 0 }, { name: "Rock_LOD1", mesh: 1 }],
  meshes: [
    [1, 0, 0],
    [0, 0, 1],
  ].map((color) => ({
    primitives: [{ attributes: accessors(square({ color })), material: 0 }],
  })),
}));

/** A red ball of about 4,000 triangles, for the importer to simplify. */
function ball() {
  const { position, normal } = new SphereGeometry(1, 64, 32).toNonIndexed().attributes;
  const list = (it) =>
    Array.from({ length: it.count }, (_, at) => [it.getX(at), it.getY(at), it.getZ(at)]);
  const red = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } };
  return model({ POSITION: list(position), NORMAL: list(normal) }, red);
}

/** A green line along X, red points packed along another, and a square. */
const WIRES = gltf(({ accessors }) => {
  const along = (count, z, color) => ({
    POSITION: Array.from({ length: count }, (_, index) => [(2 * index) / (count - 1) - 1, 0, z]),
    COLOR_0: Array(count).fill(color),
  });
  const primitives = [
    { attributes: accessors(along(2, 0, [0, 1, 0])), mode: 1 },
    { attributes: accessors(square({ size: 0.2, x: 1.5 })) },
    { attributes: accessors(along(200, 1, [1, 0, 0])), mode: 0 },
  ];
  return { nodes: [{ mesh: 0 }], meshes: [{ primitives }] };
});

const KIT = `
import { defineSystem, Transform } from "trefoil";
defineSystem({ id: "test", stage: "update", run({ world, time }) {
  if (time.tick === 1) {
    world.spawn({ Transform: { position: [-3, 0.1, -4] }, Model: { asset: "assets/door.gltf" } });
  }
  if (time.tick === 2) world.get(world.find("ball"), Transform).scale.setScalar(0.3);
} });`;

const VIEW = `
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { defineView } from "trefoil/view";
defineView({ id: "show", setup({ root, renderer }) {
  const loader = new GLTFLoader().setKTX2Loader(new KTX2Loader().detectSupport(renderer));
  const show = async (path: string, x: number) => {
    const { scene } = await loader.loadAsync(path);
    root.add(scene.translateX(x).translateY(0.1));
  };
  Object.assign(window, { show: () => Promise.all([show("assets/wall.gltf", -6), show("assets/packed/sign.gltf", -3)]) });
} });`;

for (const backend of BACKENDS) {
  test(`cooked models on ${backend}`, async (t) => {
    const lit = {
      emissiveFactor: [1, 1, 1],
      emissiveTexture: { index: 1, texCoord: 1, ...HALF_OVER },
    };
    const { look, read, costs, page } = await open(
      t,
      backend,
      [
        thing("wall", [-6, 0.1, -4], asset("wall")),
        thing("sign", [0, 0.1, -4], asset("packed/sign")),
        thing("second", [3, 0.1, -4], asset("second")),
        thing("wires", [6, 0.1, -4], asset("wires")),
        thing("near", [-5, 0.1, 4], asset("levelled"), { scale: [1.5, 1, 1.5] }),
        thing("ball", [5, 2, 2], asset("ball"), { scale: [1.8, 1.8, 1.8] }),
        thing("far", [0, 0.1, 4], asset("levelled"), { scale: [0.5, 1, 0.5] }),
      ],
      {
        "scripts/test.ts": KIT,
        "scripts/view/show.ts": VIEW,
        "assets/wall.gltf": model(square(), textured(), [[RED, BLUE]]),
        "assets/door.gltf": model(square({ size: 1.8 }), textured(HALF_OVER), [[RED, BLUE]]),
        "assets/packed/sign.gltf": { ...model(square(), textured(), [SIGN]), samplers: [{}] },
        "assets/packed/import.json": { kind: "Import", version: 1, compressTextures: true },
        "assets/second.gltf": model(square({ TEXCOORD_1: [0.25, 0] }), { ...textured(), ...lit }, [
          [BLACK, BLACK],
          [RED, GREEN],
        ]),
        "assets/ball.gltf": ball(),
        "assets/ball.gltf.import.json": { kind: "Import", version: 1, lods: 2 },
        "assets/wires.gltf": WIRES,
        "assets/levelled.gltf": LEVELLED,
      },
    );
    const picture = await look("models");
    const at = (...point) => colorAt(picture, point);
    const fetched = (ending) =>
      page.evaluate(
        (ending) =>
          performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(ending))
            .length,
        ending,
      );

    await t.test(
      "a kit that shares an atlas shares its download, its texture and a draw",
      async () => {
        const before = await costs("render.drawCalls", "memory.textures");
        const both = await look("kit");
        assertHue(colorAt(both, [-6.5, 0.1, -4]), "red");
        assertHue(colorAt(both, [-3.5, 0.1, -4]), "blue");
        assert.deepEqual(await costs("render.drawCalls", "memory.textures"), before);
        // The atlas, and the two images of `second`.
        assert.equal(await fetched(".png"), 3);
      },
    );
    await t.test("a KTX2 image is transcoded", async () => {
      assert.equal(await fetched(".ktx2"), 1);
      assertHue(at(-0.5, 0.1, -4), "green");
      assertHue(at(0.5, 0.1, -4), "blue");
    });
    await t.test("a texture is read at its own set of coordinates, with its own transform", () => {
      assertHue(at(2.5, 0.1, -4), "green");
      assertHue(at(3.5, 0.1, -4), "green");
    });
    await t.test("lines and points are drawn", () => {
      const across = (z) => [-0.06, -0.03, 0, 0.03, 0.06].map((off) => at(6, 0.1, z + off));
      assert.ok(across(-4).some(([red, green]) => green > red + 30));
      assert.ok(across(-3).some(([red, green]) => red > green + 30));
      assertAlike(at(6, 0.1, -3.5), at(...BARE_FLOOR));
    });
    await t.test("a level of detail suits the size in the picture", () => {
      assertHue(at(-5, 0.1, 4), "red");
      assertHue(at(0, 0.1, 4), "blue");
    });
    await t.test("a level that the importer made takes fewer triangles", async () => {
      const before = await read("renderer.info.render.triangles");
      assertHue(colorAt(await look("shrunk"), [5, 2.3, 2]), "red");
      assert.ok((await read("renderer.info.render.triangles")) < before - 4000);
    });
    await t.test("a view script can load a model with its images", async () => {
      await page.evaluate(() => window.show());
      const viewed = await look("viewed");
      assertHue(colorAt(viewed, [-6.5, 0.1, 0]), "red");
      assertHue(colorAt(viewed, [-3.5, 0.1, 0]), "green");
    });
    await t.test("an image that is lost is reported, and the game starts", async () => {
      await page.route("**/*.ktx2", (route) => route.fulfill({ body: "not an image" }));
      await page.reload();
      await page.waitForFunction(() => window.trefoil !== undefined);
      const codes = await page.evaluate(async () => {
        await window.trefoil.ready;
        window.trefoil.frame(1 / 60);
        return window.trefoil.problems().map(({ code }) => code);
      });
      assert.deepEqual(codes, ["T0806"]);
    });
  });
}
