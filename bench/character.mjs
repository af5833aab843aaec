// The character of the animation benchmark: 50 bones and 1,500 triangles. Both clips turn every bone
// and move the hips, with 30 keys a second, as motion capture does.

import { CylinderGeometry, Euler, Matrix4, Quaternion, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { BONES, CLIPS } from "./crowd.mjs";
import { glb } from "./glb.mjs";

const KEYS_A_SECOND = 30;

function makeBones() {
  const bones = [];
  const chain = (parent, ...offsets) => {
    for (const offset of offsets.map((it) => new Vector3(...it))) {
      const position = offset.clone().add(bones[parent]?.position ?? new Vector3());
      parent = bones.push({ parent, offset, position }) - 1;
    }
    return parent;
  };
  const hips = chain(-1, [0, 1, 0]);
  const chest = chain(hips, [0, 0.2, 0], [0, 0.2, 0]);
  chain(chest, [0, 0.3, 0]);
  for (const x of [-1, 1]) {
    chain(hips, [0.1 * x, -0.05, 0], [0, -0.42, 0], [0, -0.42, 0], [0, -0.05, -0.15]);
    const hand = chain(
      chest,
      [0.08 * x, 0.1, 0],
      [0.12 * x, 0, 0],
      [0.3 * x, 0, 0],
      [0.25 * x, 0, 0],
    );
    for (let finger = -2; finger <= 2; finger++) {
      chain(hand, [0.08 * x, 0, 0.02 * finger], [0.03 * x, 0, 0], [0.03 * x, 0, 0]);
    }
  }
  if (bones.length !== BONES) throw new Error(`the character has ${bones.length} bones`);
  return bones;
}

/** A tube of 30 triangles from each bone's parent to the bone. */
function makeMesh(bones, accessor) {
  const [joints, weights] = [[], []];
  const tubes = bones.map(({ parent, offset, position }, bone) => {
    const length = parent < 0 ? 0.1 : offset.length();
    const radius = Math.min(0.06, length / 3);
    const tube = new CylinderGeometry(radius, radius, length, 5, 3, true).translate(
      0,
      -length / 2,
      0,
    );
    for (let vertex = 0; vertex < tube.attributes.position.count; vertex++) {
      const share = 0.25 * (1 + tube.attributes.uv.getY(vertex));
      joints.push(Math.max(parent, 0), bone || 1, 0, 0);
      weights.push(1 - share, share, 0, 0);
    }
    const along = new Quaternion().setFromUnitVectors(
      new Vector3(0, 1, 0),
      offset.clone().normalize(),
    );
    return tube.applyQuaternion(along).translate(...position);
  });
  const { attributes, index } = mergeGeometries(tubes);
  const primitive = {
    attributes: {
      POSITION: accessor(attributes.position.array, 3),
      NORMAL: accessor(attributes.normal.array, 3),
      JOINTS_0: accessor(Uint16Array.from(joints), 4),
      WEIGHTS_0: accessor(Float32Array.from(weights), 4),
    },
    indices: accessor(index.array, 1),
    material: 0,
  };
  return { primitives: [primitive] };
}

function makeClip(name, duration, accessor) {
  const spans = Math.round(duration * KEYS_A_SECOND);
  const angles = Array.from({ length: spans + 1 }, (_, key) => (2 * Math.PI * key) / spans);
  const input = accessor(
    Float32Array.from(angles, (_, key) => key / KEYS_A_SECOND),
    1,
  );
  const [samplers, channels] = [[], []];
  const add = (node, path, width, value) => {
    channels.push({ sampler: samplers.length, target: { node, path } });
    samplers.push({ input, output: accessor(Float32Array.from(angles.flatMap(value)), width) });
  };
  add(0, "translation", 3, (angle) => [0.02 * Math.sin(angle), 1 + 0.03 * Math.cos(2 * angle), 0]);
  for (let bone = 0; bone < BONES; bone++) {
    add(bone, "rotation", 4, (angle) => {
      const swing = (axis) => (0.15 / duration) * Math.sin(angle + bone + 2 * axis);
      return new Quaternion().setFromEuler(new Euler(swing(0), swing(1), swing(2))).toArray();
    });
  }
  return { name, samplers, channels };
}

export function characterGlb() {
  const bones = makeBones();
  const nodes = bones.map(({ offset }, index) => {
    const children = bones.flatMap(({ parent }, child) => (parent === index ? [child] : []));
    return { name: `bone${index}`, translation: [...offset], ...(children.length && { children }) };
  });
  const binds = bones.flatMap(
    ({ position }) => new Matrix4().setPosition(position).invert().elements,
  );
  return glb((accessor) => ({
    scenes: [{ nodes: [0, BONES] }],
    nodes: [...nodes, { mesh: 0, skin: 0 }],
    skins: [
      { joints: [...bones.keys()], inverseBindMatrices: accessor(Float32Array.from(binds), 16) },
    ],
    meshes: [makeMesh(bones, accessor)],
    materials: [
      { pbrMetallicRoughness: { baseColorFactor: [0.8, 0.3, 0.1, 1], metallicFactor: 0 } },
    ],
    animations: Object.entries(CLIPS).map(([name, seconds]) => makeClip(name, seconds, accessor)),
  }));
}
