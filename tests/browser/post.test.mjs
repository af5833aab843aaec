// The post stack on both back ends. A script gives the stack each of `STEPS` in turn, a tick each.
// The camera looks along -Z at a wall, on which a metre is 20 pixels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, openGame, project } from "./harness.mjs";

const SIZE = { width: 160, height: 120 };
const PIXELS_PER_METRE = 20;
const SPRITE = [64, 160, 224];

const STEPS = {
  direct: { passes: [] },
  idle: { bloom: { intensity: 0 }, occlusion: { intensity: 0 } },
  usual: {},
  grey: { grade: { saturation: 0 } },
  red: { grade: { tint: "#ff0000" }, flat: true },
  gradedFirst: { passes: ["grade", "bloom"], grade: { brightness: 0 } },
  custom: { passes: ["custom"] },
  rough: { passes: [], multisample: false },
  fxaa: { passes: ["fxaa"], multisample: false },
  aside: { passes: ["temporal"], x: 0.5, flat: true },
  temporal: { passes: ["temporal"], flat: true },
};

const thing = (id, position, components, rotation) => ({
  id,
  components: { Transform: { position, rotation }, ...components },
});
const lamp = { color: "#000000", emissive: "#ff2000", emissiveIntensity: 12 };
const dir = project(
  [
    thing("camera", [0, 0, 10], { Camera: { fovDegrees: 33.4, viewHeight: 6 }, PostStack: {} }),
    thing("sun", [0, 0, 0], { Sun: { shadows: false, intensity: 1 } }),
    thing("wall", [0, 0, -0.5], { Shape: { size: [20, 20, 1], color: "#909090" } }),
    thing("beam", [-2, 0, 0.2], { Shape: { size: [1, 20, 0.4] } }),
    thing("lamp", [2, 1.5, 0], { Shape: { size: [0.6, 0.6, 0.02], ...lamp } }),
    thing("slant", [1, -1.5, 0], { Shape: { size: [9, 1, 0.02], color: "#000" } }, [0, 0, 0.03, 1]),
    thing("sprite", [-1.3, 1, 0.5], {
      Sprite: { shape: "square", size: [1, 1], color: "#40a0e0" },
    }),
  ],
  {
    "scripts/steps.ts": `import { Camera, defineSystem, PostStack, Transform } from "trefoil";
const STEPS: any[] = ${JSON.stringify(Object.values(STEPS))};
defineSystem({ id: "steps", run({ query, time }) {
  const { passes = ["occlusion", "bloom", "grade"], multisample = true, x = 0, ...step } = STEPS[time.tick];
  for (const [stack, camera, transform] of query(PostStack, Camera, Transform)) {
    stack.passes = passes;
    stack.multisample = multisample;
    stack.occlusion = step.occlusion ?? {};
    stack.bloom = step.bloom ?? {};
    stack.grade = step.grade ?? {};
    camera.projection = step.flat ? "orthographic" : "perspective";
    transform.position.x = x;
  }
} });`,
    "scripts/view/passes.ts": `import { defineView } from "trefoil/view";
import { Fn, uv, vec2, vec3 } from "three/tsl";
defineView({ id: "passes", setup({ addPass }) {
  addPass(() => { throw new Error("At once"); });
  addPass(({ picture }) => picture.sample(vec2(uv().x.oneMinus(), uv().y)));
  addPass(() => Fn(() => { throw new Error("In the shader"); })());
  addPass(({ picture, distance }) => vec3(picture.rg, distance().div(20)));
} });`,
  },
);

/** Counts, in `window.compiled`, the pipelines or programs that are made from now on. */
function countCompiles() {
  window.compiled = 0;
  for (const [{ prototype }, name] of [
    [GPUDevice, "createRenderPipeline"],
    [WebGL2RenderingContext, "linkProgram"],
  ]) {
    const make = prototype[name];
    prototype[name] = function (...given) {
      window.compiled++;
      return make.apply(this, given);
    };
  }
}

function assertNear(color, wanted, what) {
  const isNear = color.every((value, index) => Math.abs(value - wanted[index]) <= 2);
  assert.ok(isNear, `${what}: ${color} is not ${wanted}`);
}

/** Of the columns that cross the slanted edge, the share in which it is soft. */
function softness(picture) {
  const columns = Array.from({ length: 60 }, (_, index) => 80 + index);
  const isSoft = (x) => {
    const [light, dark] = [picture.at(x, 70)[1], picture.at(x, 88)[1]];
    const rows = Array.from({ length: 18 }, (_, index) => picture.at(x, 70 + index)[1]);
    return rows.some((value) => value < light - 8 && value > dark + 8);
  };
  return columns.filter(isSoft).length / columns.length;
}

for (const backend of BACKENDS) {
  test(`each pass does its work, and leaves sprites as they are, on ${backend}`, async (t) => {
    const { page, errors, screenshot } = await openGame(t, dir, { backend, ...SIZE });
    const names = Object.keys(STEPS);
    const next = async (name, frames = 1) => {
      assert.equal(names.shift(), name);
      const compiled = await page.evaluate((frames) => {
        const before = window.compiled;
        window.trefoil.step(1);
        for (let frame = 0; frame < frames; frame++) window.trefoil.presenter.draw(1);
        return window.compiled - before;
      }, frames);
      const picture = await screenshot(`post-${name}-${backend}`);
      const at = (x, y) =>
        picture.at(SIZE.width / 2 + x * PIXELS_PER_METRE, SIZE.height / 2 - y * PIXELS_PER_METRE);
      const places = { sprite: [-1.4, 1], corner: [-1.4, -0.2], halo: [2.5, 1.5], open: [0, 0] };
      const colors = Object.entries(places).map(([place, [x, y]]) => [place, at(x, y)]);
      return { picture, at, compiled, ...Object.fromEntries(colors) };
    };
    await page.evaluate(countCompiles);
    // The card that lists problems would cover the picture.
    await page.addStyleTag({ content: "body > :not(canvas) { display: none !important }" });

    const [direct, idle] = [await next("direct"), await next("idle")];
    assert.ok(idle.picture.difference(direct.picture) < 0.2, "idle passes change nothing");
    const usual = await next("usual");
    assert.ok(usual.corner[1] < direct.corner[1] - 8, `a corner darkens: ${usual.corner}`);
    const glow = usual.halo.map((value, index) => value - direct.halo[index]);
    assert.ok(glow[0] > 30 && glow[0] > 2 * glow[2], `a lamp glows in its own colour: ${glow}`);
    assertNear(usual.sprite.slice(1), SPRITE.slice(1), "a sprite in a corner");
    assertNear(usual.open.slice(1), direct.open.slice(1), "an open wall");

    const grey = await next("grey");
    assertNear(grey.sprite, Array(3).fill(grey.sprite[1]), "with no saturation");
    assert.deepEqual([idle.compiled > 0, usual.compiled, grey.compiled], [true, 0, 0]);
    const red = await next("red");
    assertNear(red.halo.slice(1), [0, 0], "the glow is graded");
    assert.ok(red.corner[0] < red.open[0] - 8, `an orthographic corner darkens: ${red.corner}`);
    assertNear((await next("gradedFirst")).halo, [0, 0, 0], "what has gone black does not glow");

    assert.deepEqual(errors, []);
    const custom = await next("custom");
    assertNear(custom.at(1.4, 1), [...SPRITE.slice(0, 2), 128], "mirrored, and 10 m away");
    const problems = await page.evaluate(() => window.trefoil.problems());
    assert.deepEqual(
      problems.map(({ code, line, cause }) => [code, line, cause.split(": ").at(-1)]),
      [
        ["T2311", 4, "At once."],
        ["T2311", 6, "In the shader."],
      ],
    );
    assert.ok(errors.splice(0).every((error) => error.includes("In the shader")));

    const [rough, fxaa] = [await next("rough"), await next("fxaa")];
    await next("aside", 8);
    // One frame after the camera has moved ten pixels, the edge is soft only by its history.
    const temporal = await next("temporal");
    const shares = [rough, fxaa, temporal].map(({ picture }) => softness(picture));
    assert.ok(shares[0] === 0 && shares[1] > 0.4 && shares[2] > 0.4, `soft edges: ${shares}`);
    assertNear(temporal.at(2.55, 1.5), direct.halo, "no ghost of the lamp");
    assertNear(temporal.at(1.5, 1.5), direct.at(1.5, 1.5), "on either side");
    assert.deepEqual(errors, []);
  });
}
