// Writes small glTF models. Attributes map glTF's names to lists of vectors.

import { PNG } from "playwright-core/lib/utilsBundle";

const NEAREST = 9728;
const TYPES = { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" };

const dataUri = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;

/** An image of these rows of pixels. */
export function png(...rows) {
  const image = new PNG({ width: rows[0].length, height: rows.length });
  image.data.set(rows.flat(2));
  return PNG.sync.write(image);
}

/**
 * A document whose scene is its first node. `describe` gets `accessor(list)`, which stores vectors
 * or numbers, and `accessors(attributes)`. Each of `images` is a row of pixels, or a PNG file.
 */
export function gltf(describe, images = []) {
  const stored = { accessors: [], bufferViews: [], buffers: [] };
  const accessor = (items, name = "") => {
    const list = items.map((item) => [item].flat());
    const isJoints = name.startsWith("JOINTS");
    const bytes = new Uint8Array((isJoints ? Uint16Array : Float32Array).from(list.flat()).buffer);
    const extreme = (pick) => list[0].map((_, axis) => pick(...list.map((item) => item[axis])));
    const index = stored.accessors.length;
    stored.buffers.push({
      byteLength: bytes.length,
      uri: dataUri("application/octet-stream", bytes),
    });
    stored.bufferViews.push({ buffer: index, byteLength: bytes.length });
    stored.accessors.push({
      bufferView: index,
      componentType: isJoints ? 5123 : 5126,
      type: TYPES[list[0].length],
      count: list.length,
      min: extreme(Math.min),
      max: extreme(Math.max),
    });
    return index;
  };
  const accessors = (attributes) =>
    Object.fromEntries(
      Object.entries(attributes).map(([name, list]) => [name, accessor(list, name)]),
    );
  const { materials = [{}], ...document } = describe({ accessor, accessors });
  const extensionsUsed = [
    ...new Set(JSON.stringify([materials, document]).match(/(KHR|EXT)_\w+/g)),
  ];
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    ...(extensionsUsed.length > 0 && { extensionsUsed }),
    materials: materials.map((material) => ({
      ...material,
      pbrMetallicRoughness: { metallicFactor: 0, ...material.pbrMetallicRoughness },
    })),
    ...document,
    ...stored,
    ...(images.length > 0 && {
      samplers: [{ magFilter: NEAREST, minFilter: NEAREST }],
      textures: images.map((_, source) => ({ source, sampler: 0 })),
      images: images.map((it) => ({ uri: dataUri("image/png", Array.isArray(it) ? png(it) : it) })),
    }),
  };
}

/** A model of one primitive. */
export function model(attributes, material = {}, images = []) {
  const describe = ({ accessors }) => ({
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: accessors(attributes), material: 0 }] }],
    materials: [material],
  });
  return gltf(describe, images);
}

/** A square that faces up. The top of its texture is toward -Z. `more` has further attributes. */
export function square({ normal = [0, 1, 0], color = [1, 1, 1], size = 2, x = 0, ...more } = {}) {
  const uvs = [0, 1, 3, 0, 3, 2].map((corner) => [corner >> 1, corner & 1]);
  const alike = Object.entries({ NORMAL: normal, COLOR_0: color, ...more });
  return {
    POSITION: uvs.map(([u, v]) => [x + size * (u - 0.5), 0, size * (v - 0.5)]),
    TEXCOORD_0: uvs,
    ...Object.fromEntries(alike.map(([name, value]) => [name, uvs.map(() => value)])),
  };
}

/** The attributes of several shapes, as those of one. */
export function join(...shapes) {
  const names = Object.keys(shapes[0]);
  return Object.fromEntries(names.map((name) => [name, shapes.flatMap((shape) => shape[name])]));
}
