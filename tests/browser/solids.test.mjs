// Geometries and appearances on the screen, on both back ends. Scenes are seen from straight above,
// with the sun toward -Z at 45°: a thing at height h has its shadow h metres toward +Z.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "playwright-core/lib/utilsBundle";
import { BACKENDS, openGame, project } from "./harness.mjs";

const SIZE = { width: 400, height: 300 };
const EYE_HEIGHT = 40;
const FOV_DEGREES = 18;

const thing = (id, position, components, parent) => ({
  id,
  ...(parent && { parent }),
  components: { Transform: { position }, ...components },
});

const STAGE = [
  {
    id: "camera",
    components: {
      Transform: { position: [0, EYE_HEIGHT, 0], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
      Camera: { fovDegrees: FOV_DEGREES },
    },
  },
  thing("sun", [0, 0, 0], { Sun: { color: "#ffffff", elevationDegrees: 45, azimuthDegrees: 180 } }),
  thing("air", [0, 0, 0], { Environment: { fogDensity: 0, ambient: 0.3 } }),
  thing("floor", [0, 0, 0], { Shape: { kind: "plane", size: [30, 1, 30], color: "#909090" } }),
];

/** A 2 m square that faces up. */
const SQUARE = { positions: [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1], indices: [0, 1, 2, 0, 2, 3] };

/** That square as an unlit glTF model, whose texture is blue toward -X and a hole toward +X. */
function flag() {
  const uri = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;
  const corners = SQUARE.indices.map((index) => SQUARE.positions.slice(3 * index, 3 * index + 3));
  const floats = Float32Array.from(corners.flatMap(([x, y, z]) => [x, y, z, (x + 1) / 2, 0.5]));
  const image = new PNG({ width: 2, height: 1 });
  image.data.set([0, 0, 255, 255, 0, 0, 255, 0]);
  const accessor = { bufferView: 0, componentType: 5126, count: 6 };
  const NEAREST = 9728;
  return {
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_materials_unlit"],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [
      {
        alphaMode: "MASK",
        pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
        extensions: { KHR_materials_unlit: {} },
      },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ magFilter: NEAREST, minFilter: NEAREST }],
    images: [{ uri: uri("image/png", PNG.sync.write(image)) }],
    accessors: [
      { ...accessor, type: "VEC3", min: [-1, 0, -1], max: [1, 0, 1] },
      { ...accessor, type: "VEC2", byteOffset: 12 },
    ],
    bufferViews: [{ buffer: 0, byteLength: floats.byteLength, byteStride: 20 }],
    buffers: [
      { byteLength: floats.byteLength, uri: uri("application/octet-stream", floats.buffer) },
    ],
  };
}

const script = (body) => `
import { Appearance, defineSystem, Geometry } from "trefoil";
defineSystem({ id: "test", stage: "update", run({ world, time }) { ${body} } });
`;

/** Opens a scene. `look(name)` runs one tick, draws it, and gives the colour at any point. */
async function open(t, backend, entities, files) {
  const game = await openGame(t, project([...STAGE, ...entities], files), { backend, ...SIZE });
  const look = async (name, expected = []) => {
    const codes = await game.page.evaluate(() => {
      window.trefoil.step(1);
      window.trefoil.presenter.draw(1);
      return window.trefoil.problems().map(({ code }) => code);
    });
    assert.deepEqual(codes, expected);
    assert.deepEqual(
      game.errors.filter((error) => !expected.some((code) => error.includes(code))),
      [],
    );
    const picture = await game.screenshot(`solids-${name}-${backend}`);
    return (x, y, z) => {
      const slope = Math.tan((FOV_DEGREES * Math.PI) / 360);
      const scale = SIZE.height / 2 / (slope * (EYE_HEIGHT - y));
      return picture.at(SIZE.width / 2 + x * scale, SIZE.height / 2 + z * scale);
    };
  };
  const read = (name) => game.page.evaluate(`window.trefoil.presenter.renderer.info.${name}`);
  return { look, read, page: game.page };
}

function assertAlike(actual, expected, tolerance = 6) {
  const alike = actual.every((channel, index) => Math.abs(channel - expected[index]) <= tolerance);
  assert.ok(alike, `[${actual}] is not like [${expected}]`);
}

function assertHue(color, hue) {
  const strongest = ["red", "green", "blue"].indexOf(hue);
  const stands = color.every((value, at) => at === strongest || value < color[strongest] - 30);
  assert.ok(stands, `[${color}] is not ${hue}`);
}

const halfway = (one, other) => one.map((channel, index) => (channel + other[index]) / 2);

for (const backend of BACKENDS) {
  test(`fades and glows on ${backend}`, async (t) => {
    const red = { color: "#ff2020", roughness: 1 };
    const flagged = (Appearance) => ({ Model: { asset: "assets/flag.gltf" }, Appearance });
    const { look, read } = await open(
      t,
      backend,
      [
        thing("ghost", [-5, 3, -4], { Appearance: {} }),
        thing("lower", [-0.5, 0, 0], { Shape: { ...red, size: [2, 0.1, 2] } }, "ghost"),
        thing("upper", [0.5, 0.2, 0], { Shape: { ...red, size: [2, 0.1, 2] } }, "ghost"),
        thing("cape", [1, 0.4, 0], { Geometry: { ...SQUARE, ...red, doubleSided: true } }, "ghost"),
        thing("near", [0, 2, 3], { Geometry: { ...SQUARE, ...red }, Appearance: {} }),
        thing("far", [0, 1, 3], { Geometry: { ...SQUARE, color: "#20ff20" }, Appearance: {} }),
        thing("flag", [1, 3, -4], flagged({})),
        thing("flash", [5, 3, -4], flagged({ emissive: "#ff0000", emissiveIntensity: 8 })),
        thing("ball", [5, 1, 3], {
          Shape: { kind: "sphere", radius: 1, color: "#202020" },
          Appearance: { emissive: "#00ff00" },
        }),
      ],
      {
        "assets/flag.gltf": flag(),
        "scripts/test.ts": script(`
          const opacity = [1, 0.5, 0][time.tick];
          for (const id of ["ghost", "near", "far", "flag"]) {
            world.get(world.find(id), Appearance).opacity = opacity;
          }`),
      },
    );
    const solid = await look("solid");
    const programs = await read("memory.programs");
    const faded = await look("faded");
    const gone = await look("gone");
    const floor = solid(0, 0, 0);

    await t.test("a glow is added to lit and unlit things", () => {
      assertHue(solid(5, 2, 3), "green");
      assertHue(solid(4.5, 3, -4), "red");
      assertHue(solid(0.5, 3, -4), "blue");
    });
    await t.test("overlapping parts of any material blend once", () => {
      for (const x of [-6, -5.25, -4.75, -3.25]) {
        assertAlike(faded(x, 3.2, -4), halfway(solid(x, 3.2, -4), floor));
      }
    });
    await t.test("one figure shows through another", () => {
      const [red, green, blue] = faded(0, 2, 2.6);
      assert.ok(red > green && green > blue + 30, `${[red, green, blue]}`);
    });
    await t.test("a cut-out keeps its outline", () => {
      assertAlike(faded(0.5, 3, -4), halfway(solid(0.5, 3, -4), floor));
      assertAlike(faded(1.5, 3, -4), floor);
      assertAlike(faded(1.5, 0, -1), floor);
    });
    await t.test("a shadow fades evenly", () => {
      for (const x of [-5, 0.5]) {
        const [dark, faint] = [solid(x, 0, -1)[1], faded(x, 0, -1)[1]];
        assert.ok(dark + 20 < faint && faint < floor[1] - 20, `${dark} ${faint} ${floor}`);
      }
      for (let x = -6; x < -4; x += 0.05) assertAlike(faded(x, 0, -1), faded(-5, 0, -1), 4);
    });
    await t.test("nothing is left at zero", () => {
      assertAlike(gone(-5, 3, -4), floor);
      assertAlike(gone(-5, 0, -1), floor);
    });
    await t.test("only the faint shadow has a shader of its own, of two stages", async () => {
      assert.equal(await read("memory.programs"), programs + 2);
    });
  });

  test(`geometries are drawn, changed and freed on ${backend}`, async (t) => {
    const colors = [1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1];
    const upsideDown = { ...SQUARE, indices: [2, 1, 0, 3, 2, 0], color: "#20ff20" };
    const { look, read, page } = await open(
      t,
      backend,
      [
        thing("painted", [-5, 3, -4], { Geometry: { ...SQUARE, colors } }),
        thing("front", [0, 1, -4], { Geometry: upsideDown }),
        thing("both", [5, 1, -4], { Geometry: { ...upsideDown, doubleSided: true } }),
        thing("land", [0, 1, 3], {
          Geometry: { color: "#20ff20", flatShading: true },
          Collider: { shape: "mesh" },
        }),
      ],
      {
        "scripts/test.ts": script(`
          const [positions, indices] = [[] as number[], [] as number[]];
          const side = 16 + (time.tick % 5);
          for (let at = 0; at < side * side; at++) {
            const [x, z] = [at % side, Math.floor(at / side)];
            const left = time.tick === 0 ? -5 : 2;
            positions.push(left + x / 6, Math.sin(x * z + time.tick) / 20, z / 6 - 1);
            if (x > 0 && z > 0) indices.push(at, at - side, at - 1, at - 1, at - side, at - side - 1);
          }
          Object.assign(world.get(world.find("land"), Geometry), { positions, indices });
          if (time.tick === 900) world.get(world.find("painted"), Geometry).indices = [0, 1, 9];`),
      },
    );
    const start = await page.evaluateHandle(() => window.trefoil.snapshot());
    const first = await look("geometry");
    const floor = first(0, 0, 0.5);
    assertHue(first(-5.8, 3, -4), "red");
    assertHue(first(-4.2, 3, -4), "blue");
    assert.ok(first(-5, 0, -1)[1] < floor[1] - 40, "it casts a shadow");
    assertAlike(first(0, 1, -4.7), floor);
    assertHue(first(5, 1, -4), "green");
    assertHue(first(-4, 1, 3), "green");

    const changed = await look("changed");
    assertAlike(changed(-4, 1, 3), floor);
    assertHue(changed(3, 1, 3), "green");

    /** Plays with a frame every 30 ticks, and gives the size of the engine's memory. */
    const play = (ticks) =>
      page.evaluate((ticks) => {
        // The page keeps its memory to itself, but asks it for its buffer in every frame.
        const { prototype } = WebAssembly.Memory;
        const buffer = Object.getOwnPropertyDescriptor(prototype, "buffer");
        let bytes = 0;
        function get() {
          bytes = Math.max(bytes, buffer.get.call(this).byteLength);
          return buffer.get.call(this);
        }
        Object.defineProperty(prototype, "buffer", { get });
        for (let tick = 0; tick < ticks; tick += 30) {
          window.trefoil.step(30);
          window.trefoil.presenter.draw(1);
        }
        Object.defineProperty(prototype, "buffer", buffer);
        return bytes;
      }, ticks);
    const textures = await read("memory.texturesSize");
    const [warm, later] = [await play(450), await play(420)];
    assert.ok(warm > 0 && later - warm <= 2 ** 18, `from ${warm} to ${later} bytes`);

    await page.evaluate(() => window.trefoil.step(30));
    assertAlike((await look("faulty", ["T0821"]))(-5, 3, -4), floor);

    // Each restore would leave a mesh behind, and twelve of them would fill a page of the table.
    await page.evaluate((snapshot) => {
      for (let round = 0; round < 13; round++) {
        window.trefoil.restore(snapshot);
        window.trefoil.step(1);
        window.trefoil.presenter.draw(1);
      }
    }, start);
    assert.ok(textures > 0);
    assert.equal(await read("memory.texturesSize"), textures);
  });
}
