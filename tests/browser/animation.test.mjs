// Animators give the same bits in Chromium and natively: root motion, blends, layers, inverse
// kinematics, and clips that are retargeted.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { corpus, keep, openGame, project, root, trefoil } from "./harness.mjs";

const SMALL = { width: 96, height: 64 };
const kit = (name) => readFileSync(join(root, "templates/third-person/assets/kit", name));

const SCRIPT = `
  import { AnimationEnded, AnimationMarker, defineComponent, defineResource, defineSystem, f32, i32, vec3 } from "trefoil";

  const Gait = defineComponent("Gait", { pace: f32(), lean: f32() });
  const Seen = defineResource("Seen", { steps: i32(), ends: i32(), metres: f32(), hand: vec3() });

  defineSystem({
    id: "direct",
    run({ animation, events, query, random, time, world }) {
      const seen = world.resource(Seen);
      seen.steps += events.read(AnimationMarker).length;
      seen.ends += events.read(AnimationEnded).length;
      if (time.tick === 200) time.setScale("world", 0.37, { seconds: 1, fade: 0.3 });
      for (const [gait] of query(Gait)) {
        gait.pace = 3 + 2.5 * Math.sin(time.tick / 40);
        gait.lean = Math.cos(time.tick / 25);
      }
      for (const walker of world.findAll("Walker")) {
        if (time.tick % 50 === 7) animation.play(walker, "Greet", { speed: random.range(1, 4) });
        if (time.tick % 170 === 99) animation.play(walker, "Run", { next: "Move" });
        // Poses reach the hash only through what is read of them.
        seen.hand.lerp(animation.bone(walker, "rightHand")!.position, 0.5);
        seen.metres += animation.rootMotion(walker).translation.length();
      }
    },
  });`;

/** Walks on the takes `idle`, `walk` and `run` of `source`, and travels by a curve. */
function walker(id, x, asset, source, [idle, walk, run], more = {}) {
  const markers = [{ name: "step", time: 0.2 }];
  const Animator = {
    source,
    rootMotion: true,
    clips: [
      { name: "Walk", take: walk, markers },
      { name: "Run", take: run, markers },
      { name: "Curve", source: "assets/curve.glb" },
    ],
    states: [
      {
        name: "Move",
        x: "Gait.pace",
        y: "Gait.lean",
        blend: [
          { clip: idle },
          { clip: "Walk", x: 1.2 },
          { clip: "Run", x: 5 },
          { clip: "Curve", x: 3, y: 1 },
        ],
      },
    ],
    layers: [
      { name: "Arms", bones: ["spine"], states: [{ name: "Greet", clip: "Run", loop: false }] },
      { name: "Breath", additive: true, weight: 0.5, start: idle },
    ],
  };
  const Transform = { position: [x, 0, 0] };
  const aims = {
    LookAt: { target: "camera", maxDegrees: 150 },
    LimbReach: { limbs: [{ bone: "rightHand", target: "wall", pole: "camera", weight: 0.7 }] },
    FootPlacement: { maxStep: 2 },
  };
  return {
    id,
    name: "Walker",
    components: { Transform, Model: { asset }, Animator, Gait: {}, ...aims, ...more },
  };
}

/** One of the kit's models, after `change` has been made to its JSON. */
function altered(name, change) {
  const glb = kit(name);
  const length = glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, 20 + length));
  change(json);
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.from(" ".repeat(-text.length & 3))]);
  const made = Buffer.concat([glb.subarray(0, 20), padded, glb.subarray(20 + length)]);
  made.writeUInt32LE(made.length, 8);
  made.writeUInt32LE(padded.length, 12);
  return made;
}

/** Gives it a skeleton of its own, to which clips have to be retargeted. */
function lengthenLimbs(json) {
  for (const node of json.nodes.filter(({ name }) => /Arm|Hand|LowerLeg|Foot/.test(name))) {
    node.translation = node.translation.map((axis) => axis * 1.5);
  }
}

/** Makes its only take one that carries the hips round a corner. */
function curve(json) {
  const node = json.nodes.findIndex(({ name }) => /hips/i.test(name));
  const [x, y, z] = json.nodes[node].translation;
  const keys = [
    [0, 1],
    [x, y, z, x - 1, y, z - 1],
    [0, 0, 0, 1, 0, Math.SQRT1_2, 0, Math.SQRT1_2],
  ];
  const [input, ...outputs] = keys.map((numbers, index) => {
    const bytes = Buffer.from(new Float32Array(numbers).buffer);
    const byteLength = bytes.length;
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    const buffer = json.buffers.push({ uri, byteLength }) - 1;
    const bufferView = json.bufferViews.push({ buffer, byteLength }) - 1;
    const kind = [{ type: "SCALAR", min: [0], max: [1] }, { type: "VEC3" }, { type: "VEC4" }][
      index
    ];
    return json.accessors.push({ bufferView, componentType: 5126, count: 2, ...kind }) - 1;
  });
  const channels = ["translation", "rotation"].map((path, sampler) => ({
    sampler,
    target: { node, path },
  }));
  json.animations = [
    { name: "take", channels, samplers: outputs.map((output) => ({ input, output })) },
  ];
}

/** Plays in Chromium, and then natively: from the start, and from a snapshot in mid-fade. */
async function compareHosts(t, walkers, files) {
  const block = (id, position, size) => ({
    id,
    // Aslant, for the feet.
    components: { Transform: { position, rotation: [0, 0, -0.02, 1] }, Collider: { size } },
  });
  const camera = { id: "camera", components: { Transform: { position: [0, 2, 8] }, Camera: {} } };
  const dir = project(
    [
      block("floor", [0, -0.5, 0], [80, 1, 80]),
      block("wall", [0, 1, -2], [80, 2, 1]),
      camera,
      ...walkers,
    ],
    { "assets/curve.glb": altered("fox.glb", curve), "scripts/direct.ts": SCRIPT, ...files },
  );
  const { page, errors } = await openGame(t, dir, SMALL);
  const step = (ticks) => page.evaluate((ticks) => window.trefoil.step(ticks), ticks);
  await step(273);
  const snapshot = await keep(page, dir, "snapshot");
  await step(327);
  const { hash, problems } = await page.evaluate(() => {
    return { hash: window.trefoil.hash(), problems: window.trefoil.problems() };
  });
  assert.deepEqual([errors, problems], [[], []]);

  const run = (...args) => trefoil(["run", dir, "--headless", "--json", ...args]).json;
  const replayed = run("--replay", await keep(page, dir, "recording"));
  assert.deepEqual(replayed.replay, { matched: true, checked: 600, divergence: null });
  assert.deepEqual(
    [replayed.hash, run("--restore", snapshot, "--ticks", "327").hash],
    [hash, hash],
  );
  const { steps, ends, metres } = replayed.resources.Seen;
  assert.ok(steps > 5 && ends > 20 && metres > 2, JSON.stringify(replayed.resources.Seen));
  t.diagnostic(`both hosts have ${hash} after ${steps} steps, ${ends} ends and ${metres} m`);
}

test("the kit's characters move alike in both hosts", async (t) => {
  const takes = ["idle", "walk", "run"];
  const walkers = [
    walker("fox", 0, "assets/fox.glb", "", takes, { CharacterController: {} }),
    walker("bear", 4, "assets/bear.glb", "assets/fox.glb", takes),
  ];
  await compareHosts(t, walkers, {
    "assets/fox.glb": kit("fox.glb"),
    "assets/bear.glb": altered("bear.glb", lengthenLimbs),
  });
});

const skip = !corpus && "TREFOIL_CORPUS is not set";
test("clips from other makers move alike in both hosts", { skip }, async (t) => {
  const read = (path) => readFileSync(join(corpus, "characters", path));
  const library = "AnimationLibrary_Godot_Standard";
  const takes = ["Idle_Loop", "Walk_Loop", "Roll_RM"];
  const walkers = [
    walker("man", 0, "assets/man.glb", `assets/${library}.gltf`, takes, {
      CharacterController: {},
    }),
    walker("fox", 4, "assets/fox.glb", "assets/knight.glb", ["Idle", "Walking_A", "Running_A"]),
  ];
  await compareHosts(t, walkers, {
    "assets/fox.glb": kit("fox.glb"),
    "assets/man.glb": read("mixamorig-names/human-male-mixamorig.glb"),
    [`assets/${library}.gltf`]: read(`quaternius-animation-library/${library}.gltf`),
    [`assets/${library}.bin`]: read(`quaternius-animation-library/${library}.bin`),
    "assets/knight.glb": read("kaykit-knight/Knight.glb"),
  });
});
