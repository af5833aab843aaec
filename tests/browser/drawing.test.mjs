// What reaches the screen, on both back ends.

import assert from "node:assert/strict";
import { test } from "node:test";
import { model, square } from "./gltf.mjs";
import { BACKENDS } from "./harness.mjs";
import {
  assertAlike,
  assertDarker,
  assertHue,
  BARE_FLOOR,
  colorAt,
  FACING_DOWN,
  open,
  thing,
} from "./overhead.mjs";

/** A lopsided pyramid; with `side` -1, its mirror image, wound so that it faces outward too. */
function pyramid(side) {
  const [apex, ...base] = [
    [0.5, 1.5, 0.2],
    [-1.5, 0, -1],
    [-0.5, 0, 1.5],
    [1.5, 0, -0.5],
  ].map(([x, y, z]) => [side * x, y, z]);
  const faces = base.map((corner, index) => [apex, corner, base[(index + 1) % 3]]);
  return model({ POSITION: faces.flatMap((face) => (side < 0 ? face.reverse() : face)) });
}

const script = (body) => `
import { Appearance, defineSystem, Environment, Sun, Transform } from "trefoil";
defineSystem({ id: "test", stage: "update", run({ world, time }) { ${body} } });
`;

for (const backend of BACKENDS) {
  test(`tints, shadows, lights and materials on ${backend}`, async (t) => {
    const white = { Shape: { color: "#ffffff" } };
    const asset = (name) => ({ Model: { asset: `assets/${name}.gltf` } });
    const textured = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
    const [RED, BLUE, CLEAR] = [
      [255, 0, 0, 255],
      [0, 0, 255, 255],
      [0, 0, 0, 0],
    ];
    const glass = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 0.4] }, alphaMode: "BLEND" };
    const { look } = await open(
      t,
      backend,
      [
        thing("plain", [-6, 2, -5], white),
        thing("tinted", [-4, 2, -5], { ...white, Appearance: { tint: "#20ff20" } }),
        thing("hidden", [-2, 2, -5], { ...white, Appearance: { visible: false } }),
        thing("shadowless", [0, 2, -5], { ...white, Appearance: { castShadow: false } }),
        thing("glowing", [2, 2, -5], { Shape: { color: "#000000", emissive: "#0000ff" } }),
        thing("cutout", [5, 2.5, -4.5], asset("cutout")),
        thing("chrome", [3, 1, 0], {
          Shape: { kind: "sphere", radius: 1, metalness: 1, roughness: 0 },
        }),
        thing("bulb", [-6, 1, 0], { PointLight: { color: "#ff0000", intensity: 10, range: 2 } }),
        thing(
          "spot",
          [-3, 2, 0],
          { SpotLight: { color: "#0000ff", angleDegrees: 20 } },
          { rotation: FACING_DOWN },
        ),
        thing("texture", [-6, 0.1, 4], asset("texture")),
        thing("painted", [-3, 0.1, 4], asset("painted")),
        thing("glass", [0, 0.1, 4], { ...asset("glass"), Appearance: { castShadow: false } }),
        thing("bumped", [3, 0.1, 4], asset("bumped")),
        thing("tilted", [6, 0.1, 4], asset("tilted")),
      ],
      {
        "scripts/test.ts": script(`
          if (time.tick === 1) world.get(world.find("sun"), Sun).shadows = false;
          if (time.tick === 2) {
            const [skyColor, horizonColor] = ["#00ff00", "#00ff00"];
            world.add(world.find("air"), Environment, { skyColor, horizonColor, ambient: 2 });
          }`),
        "assets/cutout.gltf": model(square(), { ...textured, alphaMode: "MASK" }, [[RED, CLEAR]]),
        "assets/texture.gltf": model(square(), textured, [[RED, BLUE]]),
        "assets/painted.gltf": model(square({ color: [0, 1, 0] })),
        "assets/glass.gltf": model(square(), glass),
        // Both lean by the same angle toward the bottom of the texture, away from the sun.
        "assets/bumped.gltf": model(square(), { normalTexture: { index: 0 } }, [
          [[128, 51, 230, 255]],
        ]),
        "assets/tilted.gltf": model(square({ normal: [0, 0.8, 0.6] })),
      },
    );
    const picture = await look("looks");
    const at = (...point) => colorAt(picture, point);
    const floor = colorAt(picture, BARE_FLOOR);

    await t.test("a tint colours one instance of a shared mesh", () => {
      assert.ok(at(-6, 2.5, -5).every((channel) => channel > 200));
      assertHue(at(-4, 2.5, -5), "green");
    });
    await t.test("a hidden thing leaves neither itself nor a shadow", () => {
      assertAlike(at(-2, 2.5, -5), floor);
      assertAlike(at(-2, 0, -3), floor);
    });
    await t.test("the sun casts a shadow unless castShadow is off", () => {
      assertDarker(at(-6, 0, -3), floor);
      assertAlike(at(0, 0, -3), floor);
    });
    await t.test("a shape glows", () => assertHue(at(2, 2.5, -5), "blue"));
    await t.test("polished metal mirrors the sky above and the ground below", () => {
      const [red, , blue] = at(3, 2, 0);
      assert.ok(blue > red + 30);
      assertHue(at(3, 1.55, -0.83), "red");
    });
    await t.test("a point light ends at its range", () => {
      assertHue(at(-6, 0, 0), "red");
      assertAlike(at(-6, 0, 2), floor);
    });
    await t.test("a spot light ends at its cone", () => {
      assertHue(at(-3, 0, 0), "blue");
      assertAlike(at(-3, 0, 1), floor);
    });
    await t.test("textures and vertex colours", () => {
      assertHue(at(-6.5, 0.1, 4), "red");
      assertHue(at(-5.5, 0.1, 4), "blue");
      assertHue(at(-3, 0.1, 4), "green");
    });
    await t.test("a cut-out has a hole, and so has its shadow", () => {
      assertHue(at(4.5, 2.5, -4.5), "red");
      assertAlike(at(5.5, 2.5, -4.5), floor);
      assertDarker(at(4.5, 0, -2), floor);
      assertAlike(at(5.5, 0, -2), floor);
    });
    await t.test("the floor shows through a blended material", () => {
      assertHue(at(0, 0.1, 4), "red");
      assert.ok(at(0, 0.1, 4)[1] > floor[1] / 2);
    });
    await t.test("a normal map lights as the same normals on the mesh do", () => {
      assertAlike(at(3, 0.1, 4), at(6, 0.1, 4));
    });
    await t.test("shadows can be turned off during play", async () => {
      assertAlike(colorAt(await look("shadowless"), [-6, 0, -3]), floor);
    });
    await t.test("a sky that changes during play lights the floor", async () => {
      assertHue(colorAt(await look("green-sky"), BARE_FLOOR), "green");
    });
  });

  test(`a mirrored instance looks like the plain mesh on ${backend}`, async (t) => {
    const turned = { rotation: [0.3, 0.2, 0.1, 0.9], scale: [3, 2, 1.5] };
    const kinds = ["box", "sphere", "torus", "cone"];
    const { look } = await open(
      t,
      backend,
      [
        ...kinds.map((kind, index) =>
          thing(kind, [4 * index - 6, 2, -3], { Shape: { kind } }, turned),
        ),
        thing("left", [0, 0.1, 3], { Model: { asset: "assets/left.gltf" } }),
        thing("right", [0, 0.1, 3], {
          Model: { asset: "assets/right.gltf" },
          Appearance: { visible: false },
        }),
      ],
      {
        "assets/left.gltf": pyramid(1),
        "assets/right.gltf": pyramid(-1),
        "scripts/test.ts": script(`
          const scale = (id: string) => world.get(world.find(id), Transform).scale;
          if (time.tick === 1) {
            scale("box").set(-3, -2, -1.5);
            scale("sphere").set(3, -2, -1.5);
            scale("torus").y = -2;
            scale("cone").x = -3;
            world.destroy(world.find("left"));
            world.get(world.find("right"), Appearance).visible = true;
            scale("right").x = -1;
          }
          if (time.tick === 2) scale("right").x = 1;`),
      },
    );
    const plain = await look("plain");
    const difference = plain.difference(await look("mirrored"));
    assert.ok(difference < 0.05, `the mirrored picture is off by ${difference}`);
    const control = plain.difference(await look("unlike"));
    assert.ok(control > 0.3, `a pyramid the wrong way round is off by only ${control}`);
  });

  test(`spawns, moves and a restore take no more draws or shaders on ${backend}`, async (t) => {
    // More than a page of poses, so that the tables on the GPU have to grow.
    const spawn = `
      if (time.tick === 1) {
        for (let index = 0; index < 4200; index++) {
          const position = [index < 600 ? 0 : 900, 1, 0];
          world.spawn({ Transform: { position }, Shape: { size: [0.05, 0.05, 0.05] } });
        }
        for (let index = 0; index < 20; index++) {
          const PointLight = { color: "#0000ff", intensity: 1, range: 2 };
          world.spawn({ Transform: { position: [-5, 1, 0] }, PointLight });
        }
        world.spawn({ Transform: { position: [5, 1, 0] }, Shape: { color: "#ff0000" } });
      }
      if (time.tick === 2) world.get(world.find("walker"), Transform).position.x = 3;`;
    const walker = thing("walker", [0, 1, 4], { Shape: { color: "#00ff00" } });
    const { look, costs, page } = await open(t, backend, [walker], {
      "scripts/test.ts": script(spawn),
    });

    const start = await page.evaluateHandle(() => window.trefoil.snapshot());
    const few = await look("few");
    const before = await costs("render.drawCalls", "memory.programs");
    const many = await look("many");
    assert.deepEqual(await costs("render.drawCalls", "memory.programs"), before);
    assertHue(colorAt(many, [5, 1.5, 0]), "red");
    assertHue(colorAt(many, [-5, 0, 0]), "blue");
    assertHue(colorAt(many, [0, 1.5, 4]), "green");

    const moved = await look("moved");
    assertHue(colorAt(moved, [3, 1.5, 4]), "green");
    assertAlike(colorAt(moved, [0, 1.5, 4]), colorAt(moved, [-3, 0, 4]));

    await page.evaluate((snapshot) => window.trefoil.restore(snapshot), start);
    assert.equal(few.difference(await look("restored")), 0);
    assert.deepEqual(await costs("render.drawCalls", "memory.programs"), before);
  });
}
