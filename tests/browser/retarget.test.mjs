// Plays each walk and run of the corpus on all its characters, through the engine. The sheets are
// kept in target/screenshots, to be looked at: a row for each phase, from the side and then the front.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { corpus, openGame, project } from "./harness.mjs";
import { thing } from "./overhead.mjs";

/** Each character, how tall its body stands, and its clips. */
const CAST = [
  ["kaykit-knight/Knight.glb", 2.47, ["Walking_A", "Running_A"]],
  [
    "quaternius-animation-library/AnimationLibrary_Godot_Standard.gltf",
    1.83,
    ["Walk_Loop", "Jog_Fwd_Loop"],
  ],
  ["quaternius-knight/KnightCharacter.fbx", 5.6, ["HumanArmature|Walking", "HumanArmature|Run"]],
  ["kenney-maya/maya_kenney_character_7700_binary.fbx", 3.76, ["Take 001"]],
  ["rigged-figure-draco/RiggedFigure.gltf", 1.45, []],
  ["mesh2motion-female/human-female.glb", 1.81, []],
  ["mixamorig-names/human-male-mixamorig.glb", 1.83, []],
];
const PHASES = [0, 0.15, 0.3, 0.45];
const VIEWS = [Math.PI / 2, 0];
const ROWS = PHASES.length * VIEWS.length;
/** A cell is a metre wide. */
const CELL_PIXELS = 140;
const STATURE = 0.8;
/** From the top of a cell to its ground. */
const GROUND = 0.95;

const asset = (path) => `assets/characters/${path}`;

function stage(columns) {
  const Camera = { projection: "orthographic", viewHeight: ROWS };
  const Shape = { size: [columns + 1, ROWS + 1, 0.1], color: "#000000", metalness: 1 };
  return [
    thing("camera", [columns / 2, -ROWS / 2, 10], { Camera }),
    thing("backdrop", [columns / 2, -ROWS / 2, -10], { Shape: { ...Shape, emissive: "#51708f" } }),
    thing("sun", [0, 0, 0], { Sun: { azimuthDegrees: -20, elevationDegrees: 40, shadows: false } }),
    thing("air", [0, 0, 0], { Environment: { fogDensity: 0, skyColor: "#c8d4e6" } }),
  ];
}

/** Every character in each phase and view of one clip, from the column `left` on. */
function block(source, { name, duration }, left) {
  const rows = VIEWS.flatMap((turn) => PHASES.map((phase) => ({ turn, phase })));
  return rows.flatMap(({ turn, phase }, row) =>
    CAST.map(([path, height], index) => {
      const clips = [{ name: "Phase", take: name, start: phase * duration }];
      return thing(
        `cell-${left + index}-${row}`,
        [left + index + 0.5, -row - GROUND, 0],
        {
          Model: { asset: asset(path) },
          Animator: { source: asset(source), start: "Phase", speed: 0, clips },
        },
        {
          rotation: [0, Math.sin(turn / 2), 0, Math.cos(turn / 2)],
          scale: Array(3).fill(STATURE / height),
        },
      );
    }),
  );
}

/** The pixels of a cell that are not the backdrop, as a set of their indices in the cell. */
function silhouette(picture, column, row) {
  const backdrop = picture.at(0, 0);
  const covered = new Set();
  for (let index = 0; index < CELL_PIXELS ** 2; index++) {
    const [x, y] = [index % CELL_PIXELS, Math.floor(index / CELL_PIXELS)];
    const color = picture.at(column * CELL_PIXELS + x, row * CELL_PIXELS + y);
    if (color.some((value, channel) => Math.abs(value - backdrop[channel]) > 12))
      covered.add(index);
  }
  return covered;
}

for (const [source, , names] of CAST.filter(([, , names]) => names.length > 0)) {
  const folder = source.split("/")[0];
  const skip = !corpus && "TREFOIL_CORPUS is not set";
  test(`the clips of ${folder} play on every character`, { skip }, async (t) => {
    const { files } = JSON.parse(readFileSync(join(corpus, "expected.json"), "utf8"));
    const clips = files[`characters/${source}`].clips.filter(({ name }) => names.includes(name));
    const columns = clips.length * CAST.length;
    const cells = clips.flatMap((clip, index) => block(source, clip, index * CAST.length));
    const dir = project([...stage(columns), ...cells]);
    cpSync(join(corpus, "characters"), join(dir, asset("")), { recursive: true });

    const size = { width: columns * CELL_PIXELS, height: ROWS * CELL_PIXELS };
    const { page, errors, screenshot } = await openGame(t, dir, size);
    const problems = await page.evaluate(() => {
      window.trefoil.step(1);
      window.trefoil.presenter.draw(1);
      return window.trefoil.problems();
    });
    await page.addStyleTag({ content: "body > :not(canvas) { visibility: hidden }" });
    const picture = await screenshot(`retarget-${folder}`);
    assert.deepEqual([...problems.filter(({ severity }) => severity === "error"), ...errors], []);

    for (let column = 0; column < columns; column++) {
      const who = `${CAST[column % CAST.length][0]} in ${clips[Math.floor(column / CAST.length)].name}`;
      const phases = PHASES.map((_, row) => silhouette(picture, column, row));
      const changed = [...phases[0]].filter((it) => !phases[1].has(it)).length / phases[0].size;
      assert.ok(changed > 0.03, `${who} does not move`);
      // The first character's swords and shields hang lower than its soles.
      if (column % CAST.length === 0) continue;
      const lows = phases.map((pixels) => Math.max(...pixels) / CELL_PIXELS ** 2);
      const stands = lows.some((low) => Math.abs(low - GROUND) < 0.025);
      assert.ok(stands, `${who} reaches down to ${lows} of its cell`);
    }
  });
}
