// Writes the GLB files of the benchmarks.

const COMPONENT_TYPES = { Float32Array: 5126, Uint16Array: 5123 };
const TYPES = { 1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4" };

/** `describe(accessor)` gives the JSON; `accessor(array, width)` stores an array and gives its index. */
export function glb(describe) {
  const [parts, bufferViews, accessors] = [[], [], []];
  let byteLength = 0;
  const accessor = (array, width) => {
    const extreme = (pick) =>
      Array.from({ length: width }, (_, at) => pick(...array.filter((_, i) => i % width === at)));
    parts.push(padded(Buffer.from(array.buffer), 0));
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength });
    byteLength += parts.at(-1).length;
    accessors.push({
      bufferView: accessors.length,
      componentType: COMPONENT_TYPES[array.constructor.name],
      type: TYPES[width],
      count: array.length / width,
      min: extreme(Math.min),
      max: extreme(Math.max),
    });
    return accessors.length - 1;
  };
  const json = { asset: { version: "2.0" }, ...describe(accessor), accessors, bufferViews };
  const body = Buffer.concat([
    ...chunk(
      "JSON",
      padded(Buffer.from(JSON.stringify({ ...json, buffers: [{ byteLength }] })), " "),
    ),
    ...chunk("BIN\0", Buffer.concat(parts)),
  ]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + body.length), body]);
}

const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
const chunk = (kind, bytes) => [word(bytes.length), Buffer.from(kind), bytes];
const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
