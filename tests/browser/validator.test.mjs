// What the binary cooks is valid glTF, by Khronos's validator, even where its source is not.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";
import { png } from "./gltf.mjs";
import { corpus, level, project, root, trefoil, writeFiles } from "./harness.mjs";

/** Cooks every model in a project's `assets`, and validates all that the cache then holds. */
async function assertCooksValid(dir, { fewest }) {
  const models = readdirSync(join(dir, "assets"), { recursive: true })
    .filter((file) => /\.(glb|gltf|fbx|obj)$/i.test(file))
    .map((file) => `assets/${file.replaceAll(sep, "/")}`);
  const entities = models.map((asset, n) => ({ id: `m${n}`, components: { Model: { asset } } }));
  writeFiles(dir, { "scenes/models.level.json": { ...level(entities), id: "models" } });
  const { status, stdout, stderr } = trefoil(["check", dir]);
  assert.equal(status, 0, stdout + stderr);

  const cache = join(dir, ".trefoil", "cache");
  const cooked = readdirSync(cache).filter((file) => file.endsWith(".glb"));
  assert.ok(cooked.length >= fewest(models.length), `${cooked.length} of ${models.length} cooked`);
  const errors = [];
  for (const file of cooked) {
    const found = await errorsOf(readFileSync(join(cache, file)), cache);
    errors.push(...found.map((error) => `${file} ${error}`));
  }
  assert.equal(errors.length, 0, errors.slice(0, 20).join("\n"));
}

async function errorsOf(bytes, folder) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), {
    maxIssues: 0,
    externalResourceFunction: async (uri) => new Uint8Array(readFileSync(join(folder, uri))),
  });
  const errors = issues.messages.filter(({ severity }) => severity === 0);
  return errors.map(({ code, pointer, message }) => `${pointer}: ${code}: ${message}`);
}

/** A triangle with as many of exporters' faults as can be mended. */
function sloppy() {
  const PIXEL =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==";
  const gltf = { asset: { version: "2.0" }, buffers: [], bufferViews: [], accessors: [] };
  const accessor = (type, count, numbers, Type = Float32Array) => {
    const bytes = Buffer.from(new Type(numbers).buffer);
    const { length: index } = gltf.accessors;
    const uri = `data:application/gltf-buffer;base64,${bytes.toString("base64")}`;
    gltf.buffers.push({ uri, byteLength: bytes.length });
    gltf.bufferViews.push({ buffer: index, byteLength: bytes.length });
    const componentType = Type === Float32Array ? 5126 : 5121;
    gltf.accessors.push({ bufferView: index, type, count, componentType });
    return index;
  };
  const each = (element, Type) =>
    accessor(`VEC${element.length}`, 3, [...element, ...element, ...element], Type);
  const POSITION = accessor("VEC3", 3, [0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const attributes = {
    POSITION,
    NORMAL: each([0, 0, 0]),
    TANGENT: each([5, 0, 0, 0]),
    COLOR_0: each([2, -1, Number.NaN]),
    JOINTS_0: each([0, 1, 1, 9], Uint8Array),
    WEIGHTS_0: each([0.3, 0.3, 0.1, 0]),
  };
  const drive = (node, path, sampler) => ({ sampler, target: { node, path } });
  return {
    ...gltf,
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { mesh: 0, skin: 0, weights: [1, 2, 3] },
      { name: "twin", rotation: [0, 3, 0, 4] },
      { name: "twin", matrix: [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
    ],
    skins: [{ joints: [1, 2, 1], inverseBindMatrices: accessor("MAT4", 1, Array(16).fill(0.5)) }],
    meshes: [
      {
        primitives: [
          { attributes, material: 0, targets: [{ NORMAL: POSITION }] },
          { attributes: { POSITION }, material: 1 },
        ],
      },
    ],
    materials: [
      { alphaCutoff: 0.5, emissiveFactor: [9, 9, 9], occlusionTexture: { index: 0, texCoord: 2 } },
      { extensions: { KHR_materials_anisotropy: {}, KHR_materials_ior: { ior: 0.5 } } },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: "repeat" }],
    images: [{ uri: `data:image/jpeg;base64,${PIXEL}` }],
    animations: [
      { name: "empty" },
      {
        channels: [drive(2, "rotation", 0), drive(2, "rotation", 0), drive(0, "weights", 1)],
        samplers: [
          { input: accessor("SCALAR", 3, [1, -1, 0.5]), output: each([1, 2, 3, 4]) },
          {
            input: accessor("SCALAR", 1, [2]),
            output: accessor("SCALAR", 3, [0, 1, 0]),
            interpolation: "CUBICSPLINE",
          },
        ],
      },
    ],
  };
}

test("a model full of faults cooks to a valid one", async () => {
  const dir = project([], { "assets/sloppy.gltf": sloppy() });
  const faults = await errorsOf(readFileSync(join(dir, "assets", "sloppy.gltf")));
  assert.ok(faults.length > 20, faults.join("\n"));
  await assertCooksValid(dir, { fewest: () => 1 });
});

test("a model with compressed textures cooks to a valid one", async () => {
  const ripples = (alpha) => {
    const row = (y) => Array.from({ length: 130 }, (_, x) => [x, y, x ^ y, alpha]);
    return png(...Array.from({ length: 130 }, (_, y) => row(y)));
  };
  const model = sloppy();
  model.materials[0] = { emissiveTexture: { index: 0 }, normalTexture: { index: 1 } };
  model.textures = [{ source: 0 }, { source: 1 }];
  model.images = [{ uri: "glow.png" }, { uri: "normals.png" }];
  const dir = project([], {
    "assets/import.json": { kind: "Import", version: 1, compressTextures: true },
    "assets/model.gltf": model,
    "assets/glow.png": ripples(99),
    "assets/normals.png": ripples(255),
  });
  await assertCooksValid(dir, { fewest: () => 1 });
  const cache = readdirSync(join(dir, ".trefoil", "cache"));
  assert.equal(cache.filter((file) => file.endsWith(".ktx2")).length, 2);
});

test("the templates' models cook to valid ones", async () => {
  const templates = readdirSync(join(root, "templates")).filter((name) =>
    existsSync(join(root, "templates", name, "assets")),
  );
  assert.ok(templates.length > 0);
  for (const name of templates) {
    const dir = project([]);
    cpSync(join(root, "templates", name, "assets"), join(dir, "assets"), { recursive: true });
    await assertCooksValid(dir, { fewest: (models) => models });
  }
});

const SETTINGS = {
  "as it is": {},
  "scaled, turned and simplified": { scale: 0.5, tiltDegrees: -90, baseAtOrigin: true, lods: 2 },
  "flat, in an atlas": { flatShading: true, atlas: "assets/kits/city/citybits_texture.png" },
};

for (const [how, settings] of Object.entries(SETTINGS)) {
  const skip = !corpus && "no TREFOIL_CORPUS";
  test(`the corpus cooks to valid models, ${how}`, { skip }, async () => {
    const dir = project([], { "assets/import.json": { kind: "Import", version: 1, ...settings } });
    cpSync(corpus, join(dir, "assets"), { recursive: true });
    // One model in two encodings may cook to the same file.
    await assertCooksValid(dir, { fewest: (models) => models - 2 });
  });
}
