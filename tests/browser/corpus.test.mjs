// Draws every model of the corpus on one contact sheet, each scaled to its cell, and the animated
// ones in the middle of a clip. The sheets are kept in target/screenshots, to be looked at.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { Box3, Euler, Quaternion, Vector3 } from "three";
import { BACKENDS, corpus, openGame, project } from "./harness.mjs";

const COLUMNS = 9;
const CELL_PIXELS = 220;
/** The share of its cell, which is a metre wide, that a model's bounds fill. */
const FILL = 0.8;
/** From above and from one side, so that three faces of a box show. */
const TURN = new Quaternion().setFromEuler(new Euler(0.4, -0.5, 0));
/** How far into its clip a model is held. At exactly a half, many are back at rest. */
const MOMENT = 0.44;
/** A model of lines and points has few. */
const LEAST_PIXELS = 200;

const thing = (id, Transform, components) => ({ id, components: { Transform, ...components } });

/** Holds a moment of a run or a walk, or else of the longest clip. */
function animator(clips = []) {
  const named = clips.map((clip, index) => ({ ...clip, name: clip.name || `Clip ${index + 1}` }));
  const playable = named.filter(({ empty }) => !empty).sort((a, b) => b.duration - a.duration);
  const clip = playable.find(({ name }) => /(^|\|)(run|sprint|walk)/i.test(name)) ?? playable[0];
  const half = clip && { name: "Half", take: clip.name, start: clip.duration * MOMENT };
  return half && { Animator: { start: "Half", speed: 0, clips: [half] } };
}

function cell([path, { bounds, poses = [], clips }], index) {
  const box = new Box3();
  for (const { min, max } of [bounds ?? [], poses.map((pose) => pose.bounds ?? pose)].flat()) {
    box.expandByPoint(new Vector3(...min)).expandByPoint(new Vector3(...max));
  }
  const half = box.getSize(new Vector3()).divideScalar(2);
  const turned = new Box3().setFromPoints(
    [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      new Vector3(...[1, 2, 4].map((bit) => (corner & bit ? 1 : -1)))
        .multiply(half)
        .applyQuaternion(TURN),
    ),
  );
  const scale = FILL / 2 / Math.max(turned.max.x, turned.max.y);
  const centre = box.getCenter(new Vector3()).multiplyScalar(scale).applyQuaternion(TURN);
  const position = new Vector3((index % COLUMNS) + 0.5, -Math.floor(index / COLUMNS) - 0.47, 0);
  return thing(
    `model-${index}`,
    {
      position: position.sub(centre).toArray(),
      rotation: TURN.toArray(),
      scale: [scale, scale, scale],
    },
    { Model: { asset: `assets/${path}` }, ...animator(clips) },
  );
}

function stage(rows) {
  const Camera = { projection: "orthographic", viewHeight: rows };
  const Shape = {
    size: [COLUMNS + 1, rows + 1, 0.1],
    color: "#000000",
    metalness: 1,
    emissive: "#8793a3",
  };
  return [
    thing("camera", { position: [COLUMNS / 2, -rows / 2, 10] }, { Camera }),
    thing("backdrop", { position: [COLUMNS / 2, -rows / 2, -10] }, { Shape }),
    thing("sun", {}, { Sun: { azimuthDegrees: -20, elevationDegrees: 45, shadows: false } }),
    thing("air", {}, { Environment: { fogDensity: 0, skyColor: "#c8d4e6" } }),
  ];
}

/** How many pixels of a cell are not the backdrop, which its corner is. */
function covered(picture, index) {
  const [left, top] = [index % COLUMNS, Math.floor(index / COLUMNS)].map((it) => it * CELL_PIXELS);
  const backdrop = picture.at(0, 0);
  let count = 0;
  for (let y = top; y < top + CELL_PIXELS; y++) {
    for (let x = left; x < left + CELL_PIXELS; x++) {
      if (picture.at(x, y).some((value, channel) => Math.abs(value - backdrop[channel]) > 12))
        count++;
    }
  }
  return count;
}

function label([names, columns, pixels]) {
  const sheet = document.body.appendChild(document.createElement("div"));
  sheet.style = `position: fixed; inset: 0; display: grid; grid: auto-flow ${pixels}px / repeat(${columns}, ${pixels}px)`;
  for (const name of names) {
    const caption = sheet.appendChild(document.createElement("div"));
    caption.style =
      "align-content: end; outline: 1px solid #0003; font-size: 11px; color: #000; text-align: center; overflow-wrap: anywhere";
    caption.textContent = name;
  }
}

for (const backend of BACKENDS) {
  const skip = !corpus && "TREFOIL_CORPUS is not set";
  test(`every model of the corpus draws on ${backend}`, { skip }, async (t) => {
    const { files } = JSON.parse(readFileSync(join(corpus, "expected.json"), "utf8"));
    const models = Object.entries(files).filter(([, facts]) => facts.triangles > 0);
    const rows = Math.ceil(models.length / COLUMNS);
    const dir = project([...stage(rows), ...models.map(cell)]);
    cpSync(corpus, join(dir, "assets"), { recursive: true });

    const size = { width: COLUMNS * CELL_PIXELS, height: rows * CELL_PIXELS };
    const { page, errors, screenshot } = await openGame(t, dir, { backend, ...size });
    const problems = await page.evaluate(() => {
      window.trefoil.step(1);
      window.trefoil.presenter.draw(1);
      return window.trefoil.problems();
    });
    // Importing warns of the faults that the corpus has on purpose.
    await page.addStyleTag({ content: "body > :not(canvas) { visibility: hidden }" });
    const picture = await screenshot();
    await page.evaluate(label, [models.map(([path]) => basename(path)), COLUMNS, CELL_PIXELS]);
    await page.addStyleTag({ content: "body > div:last-child { visibility: visible }" });
    await screenshot(`corpus-${backend}`);

    assert.deepEqual([...problems.filter(({ severity }) => severity === "error"), ...errors], []);
    const blank = models.filter((_, index) => covered(picture, index) < LEAST_PIXELS);
    assert.deepEqual(
      blank.map(([path]) => path),
      [],
    );
  });
}
