// The third-person template, played by the starter kit and by characters from other packs.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { corpus, keep, makeProject, openGame, root, trefoil, writeFiles } from "./harness.mjs";

const skip = corpus ? false : "TREFOIL_CORPUS is not set";
const HERO = "prefabs/fox.prefab.json";

/** Notes what each entity starts to play, and where the hero's bones are. */
const PROBE = `
import * as t from "trefoil";

const Seen = t.defineResource("Seen", {
  started: t.map(t.i32()), playing: t.text(), dust: t.i32(),
  head: t.f32(), hand: t.f32(), ankle: t.f32(), stride: t.f32(), toes: t.f32(),
});

t.defineSystem({
  id: "probe",
  run({ query, world, events, animation }) {
    const seen = world.resource(Seen);
    for (const { entity, name } of events.read(t.AnimationStarted)) {
      const key = world.get(entity, t.Model).asset.split("/").pop() + " " + name;
      seen.started.set(key, (seen.started.get(key) ?? 0) + 1);
    }
    for (const _ of events.read(t.AnimationMarker)) seen.dust += 1;
    for (const [{ position }, , id] of query(t.Transform, t.PlayerInput)) {
      const at = (name) => animation.bone(id, name).position;
      seen.playing = animation.playing(id)?.name ?? "";
      seen.head = at("head").y - position.y;
      seen.hand = at("rightHand").y - position.y;
      seen.ankle = Math.min(at("leftFoot").y, at("rightFoot").y) - position.y;
      seen.stride = at("leftFoot").z - at("rightFoot").z;
      seen.toes = at("leftToes").z - at("leftFoot").z;
    }
  },
});`;

function template() {
  const dir = makeProject({ "scripts/probe.ts": PROBE });
  cpSync(join(root, "templates", "third-person"), dir, { recursive: true });
  return dir;
}

function win(dir) {
  const input = join(dir, "tests", "win.input.json");
  const { json } = trefoil([
    "run",
    dir,
    "--headless",
    "--json",
    "--input",
    input,
    "--ticks",
    "1800",
  ]);
  assert.deepEqual([json.diagnostics, json.resources.Quest.won], [[], true]);
  return json.resources.Seen;
}

/** Stands, waves, runs and jumps with real keys, and checks the hero's bones all the while. */
async function play(t, dir, name) {
  const { page, errors, screenshot } = await openGame(t, dir, { width: 640, height: 360 });
  const watch = (ticks) =>
    page.evaluate((ticks) => {
      const tick = () => {
        window.trefoil.step(1);
        return window.trefoil.resources().Seen;
      };
      return Array.from({ length: ticks }, tick);
    }, ticks);
  const shoot = async (moment) => {
    await page.evaluate(() => window.trefoil.frame(1 / 60));
    return screenshot(`kit-${name}-${moment}`);
  };

  const standing = (await watch(30)).at(-1);
  assert.ok(standing.head > 0.9 && standing.head < 1.8, `its head is at ${standing.head} m`);
  assert.ok(standing.hand < 0.7 * standing.head, "its arms hang down");
  assert.ok(standing.ankle > 0 && standing.ankle < 0.2, `an ankle is at ${standing.ankle} m`);
  assert.ok(standing.toes < 0, "it faces forward");
  const still = await shoot("idle");

  await page.keyboard.press("KeyE");
  assert.ok((await watch(40)).at(-1).hand > 0.9 * standing.head, "it waves");
  assert.ok((await shoot("wave")).difference(still) > 0, "the wave is drawn");
  await watch(80);

  await page.keyboard.down("KeyW");
  const strides = (await watch(52)).map(({ stride }) => stride);
  assert.ok(Math.min(...strides) < -0.4 && Math.max(...strides) > 0.4, "each foot leads in turn");
  await shoot("run");

  await page.keyboard.down("Space");
  const leap = await watch(16);
  await shoot("jump");
  await page.keyboard.up("KeyW");
  leap.push(...(await watch(120)));
  const states = leap.map(({ playing }) => playing).filter((it, i, all) => it !== all[i - 1]);
  assert.deepEqual(states.slice(-4), ["jump", "fall", "land", "move"]);
  assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);

  const replay = await keep(page, dir, "recording");
  const { json } = trefoil(["run", dir, "--headless", "--json", "--replay", replay]);
  assert.equal(json.hash, await page.evaluate(() => window.trefoil.hash()));
}

/** Does as the template's README says: imports a model, and returns its path in the project. */
function bring(dir, file) {
  const args = ["assets", "import", join(corpus, "characters", file), "--accept", "character"];
  const { status, stderr } = trefoil(args, { cwd: dir });
  assert.equal(status, 0, stderr);
  return `assets/${basename(file)}`;
}

function editHero(dir, edit) {
  const prefab = JSON.parse(readFileSync(join(dir, HERO), "utf8"));
  edit(prefab.entities[0].components);
  writeFiles(dir, { [HERO]: prefab });
}

test("a winning run is greeted by everyone, and opens the chest", () => {
  const { started, dust } = win(template());
  const expected = [
    "rabbit.glb wave",
    "bear.glb sit",
    "bear.glb wave",
    "frog.glb wave",
    "chest.glb open",
  ];
  assert.deepEqual(
    expected.filter((key) => !started[key]),
    [],
  );
  assert.ok(dust > 20, `${dust} footsteps`);
});

test("the fox waves, runs and jumps", (t) => play(t, template(), "fox"));

test("a character from another pack plays the kit's clips", { skip }, async (t) => {
  const dir = template();
  const asset = bring(dir, "mixamorig-names/human-male-mixamorig.glb");
  editHero(dir, ({ Model }) => Object.assign(Model, { asset }));
  await play(t, dir, "man");
});

test("a character from one pack wins the game on the clips of another", { skip }, async (t) => {
  const dir = template();
  const asset = bring(dir, "mesh2motion-female/human-female.glb");
  bring(dir, "quaternius-animation-library/AnimationLibrary_Godot_Standard.gltf");
  const [, example] = readFileSync(join(dir, "README.md"), "utf8").match(
    /```json\n("source"[^`]+)/,
  );
  editHero(dir, ({ Model, Animator }) => {
    Object.assign(Model, { asset });
    Object.assign(Animator, JSON.parse(`{${example}}`));
  });
  assert.ok(win(dir).started["human-female.glb jump"] > 1);
  await play(t, dir, "woman");
});
