// Sprites, trails, text and debug marks on both back ends. The camera looks along -Z at the plane
// z = 0, where a metre is 20 pixels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "playwright-core/lib/utilsBundle";
import { squareFont } from "./font.mjs";
import { BACKENDS, openGame, project, trefoil } from "./harness.mjs";

const SIZE = { width: 400, height: 240 };
const PIXELS_PER_METRE = 20;
const METRES_HIGH = SIZE.height / PIXELS_PER_METRE;
const EYE = 20;
const FOV_DEGREES = (Math.atan(METRES_HIGH / 2 / EYE) * 360) / Math.PI;
const BACKDROP = [32, 64, 96];

const thing = (id, position, components) => ({
  id,
  components: { Transform: { position }, ...components },
});
const square = (color, more) => ({ Sprite: { shape: "square", size: [2, 2], color, ...more } });

const stage = (fogDensity) => [
  thing("camera", [0, 0, EYE], { Camera: { fovDegrees: FOV_DEGREES, viewHeight: METRES_HIGH } }),
  thing("air", [0, 0, 0], { Environment: { fogDensity } }),
];
const STAGE = [...stage(0), thing("backdrop", [0, 0, -5], square("#204060", { size: [40, 40] }))];

function png(width, pixels) {
  const image = new PNG({ width, height: pixels.length / width });
  image.data.set(pixels.flat());
  return PNG.sync.write(image);
}

const system = (
  body,
) => `import { Camera, defineSystem, Sprite, Transform, WorldText } from "trefoil";
  defineSystem({ id: "test", run({ world, time, debug }) { ${body} } });`;

/** Runs `ticks` ticks, draws, and gives a check of the colour at a point of the plane. */
async function look({ page, screenshot }, name, ticks) {
  await page.evaluate((ticks) => {
    window.trefoil.step(ticks);
    window.trefoil.presenter.draw(1);
  }, ticks);
  const picture = await screenshot(name);
  const at = (x, y) =>
    picture.at(SIZE.width / 2 + x * PIXELS_PER_METRE, SIZE.height / 2 - y * PIXELS_PER_METRE);
  const expect = (what, x, y, color, tolerance = 2) => {
    const near = at(x, y).every((value, index) => Math.abs(value - color[index]) <= tolerance);
    assert.ok(near, `${what}: ${at(x, y)} is not ${color}`);
  };
  return { at, expect, picture };
}

async function assertQuiet({ page, errors }) {
  assert.deepEqual(await page.evaluate(() => window.trefoil.problems()), []);
  assert.deepEqual(errors, []);
}

for (const backend of BACKENDS) {
  test(`sprites, trails, text and marks are drawn on ${backend}`, async (t) => {
    const [red, green, blue, grey] = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [128, 128, 128],
    ];
    const [white, clear] = [
      [255, 255, 255],
      [0, 0, 0, 0],
    ];
    const sheet = { image: "assets/sheet.png", size: [2, 2] };
    const letter = { text: "A", size: 2 };
    const dir = project(
      [
        ...STAGE,
        thing("pixels", [-8, 4, 0], { Sprite: { ...sheet, pixelated: true } }),
        thing("frame", [-5, 4, 0], { Sprite: { ...sheet, columns: 2, rows: 2, frame: 2 } }),
        thing("white", [-2, 4, -0.01], square("#ffffff")),
        thing("fringe", [-2, 4, 0], { Sprite: { image: "assets/edge.png", size: [2, 2] } }),
        thing("near", [1, 4, 0], square("#ff0000", { opacity: 0.5 })),
        thing("far", [1, 4, -0.01], square("#0000ff")),
        thing("added", [4, 4, 0], square("#404040", { blending: "additive" })),
        thing("disc", [7, 4, 0], { Sprite: { size: [2, 2] } }),
        thing("wall", [-6.5, 1, 0], { Shape: { size: [5, 2, 0.1], color: "#000000" } }),
        thing("hidden", [-8, 1, -0.2], square("#00ff00", { size: [1, 1] })),
        thing("through", [-5, 1, -0.2], square("#00ff00", { size: [1, 1], onTop: true })),
        thing("ttf", [-2, 1, 0], { WorldText: { ...letter, font: "assets/a.ttf", color: "#f00" } }),
        thing("otf", [1, 1, 0], {
          WorldText: { ...letter, font: "assets/a.otf", outline: 0.15, outlineColor: "#00f" },
        }),
        thing("plain", [3, 1, 0], {
          WorldText: {
            text: "<b>Trefoil</b>\nمرحبا Привет",
            size: 0.9,
            align: "left",
            outline: 0.08,
          },
        }),
        thing("comet", [-9, -2, 0], {
          Trail: { width: 1, tailWidth: 1, color: "#f00", tailColor: "#00f", tailOpacity: 1 },
        }),
      ],
      {
        "assets/sheet.png": png(
          2,
          [red, green, blue, grey].map((rgb) => [...rgb, 255]),
        ),
        "assets/edge.png": png(2, [[...white, 255], clear]),
        "assets/a.ttf": squareFont("ttf"),
        "assets/a.otf": squareFont("otf"),
        "scripts/main.ts": system(`
          if (time.tick === 40) world.get(world.find("camera"), Camera).projection = "orthographic";
          const comet = world.find("comet");
          world.get(comet, Transform).position.x += 0.2;
          debug.label(comet, "comet", { color: "#fff" });
          if (time.tick === 0) debug.line([-9, -4, 0], [-5, -4, 0], { color: "#0f0", seconds: 1 });
          if (time.tick === 0) debug.line([-9, -5, 0], [-5, -5, 0]);
          debug.arrow([-4, -5, 0], [0, -3.5, 0]);
          debug.box([3, -3.5, 0], [2, 2, 2], { rotation: [0, 0.3, 0, 1] });
          debug.sphere([7, -3.5, 0], 1.2, { color: "#0ff" });`),
      },
    );
    const game = await openGame(t, dir, { backend, ...SIZE });
    const { at, expect } = await look(game, `flats-${backend}`, 40);
    await assertQuiet(game);

    expect("the top left pixel", -8.1, 4.1, red);
    expect("the bottom right pixel", -7.9, 3.9, grey);
    expect("the corner of a frame", -4.1, 4.9, blue);
    expect("a fading white edge on white", -2, 4, white);
    expect("red over blue", 1, 4, [128, 0, 128]);
    expect("added light", 4, 4, [96, 128, 160]);
    expect("the middle of a disc", 7, 4, white);
    expect("the corner of a disc", 7.9, 4.9, BACKDROP);
    assert.ok(at(-8, 1)[1] < 100, "a solid hides a sprite");
    expect("a sprite on top", -5, 1, green);
    expect("the corner of a TrueType square", -2.85, 2.15, red);
    expect("the corner of a CFF square", 0.15, 2.15, white);
    expect("an outline", -0.15, 1, blue);
    expect("the middle of a trail", -4, -2, [128, 0, 128], 4);
    expect("beyond its tail", -7.2, -2, BACKDROP);
    expect("a line that lasts", -7, -4, green);
    expect("a line of one tick", -7, -5, BACKDROP);

    const flat = await look(game, `flats-orthographic-${backend}`, 1);
    flat.expect("an image with no perspective", -8.1, 4.1, red);
    flat.expect("text with no perspective", -2.85, 2.15, red);
    flat.expect("a line with no perspective", -7, -4, green);
    flat.expect("beside that line", -7, -3.9, BACKDROP);

    const hash = await game.page.evaluate(() => window.trefoil.hash());
    assert.equal(hash, trefoil(["run", dir, "--headless", "--ticks", "41", "--json"]).json.hash);
    await game.page.evaluate(() => window.trefoil.restore(window.trefoil.snapshot()));
    const restored = await look(game, undefined, 0);
    restored.expect("an image after a restore", -8.1, 4.1, red);
    restored.expect("text after a restore", -2.85, 2.15, red);
  });

  test(`fog hides flat things, and pop-ups leak nothing on ${backend}`, async (t) => {
    const dir = project([...stage(0.03), thing("near", [-8, 0, 0], square("#000000"))], {
      "scripts/main.ts": system(`
        if (time.tick === 0) {
          const Sprite = { shape: "square", size: [20, 20], color: "#000" };
          world.spawn({ Transform: { position: [0, 30, -180] }, Sprite });
        }
        world.destroy(world.find("pop-ups"));
        const parent = world.spawn({ Transform: {} }, { name: "pop-ups" });
        for (let i = 0; i < 50; i++) {
          const Transform = { position: [(i % 5) * 2.4 - 4, -Math.floor(i / 5) / 2, 0] };
          const text = "+" + (10000 + time.tick * 50 + i);
          world.spawn({ Transform, WorldText: { text, color: "#000" } }, { parent });
        }`),
    });
    const game = await openGame(t, dir, { backend, ...SIZE });
    const use = (frames) =>
      game.page.evaluate((frames) => {
        const { presenter, step } = window.trefoil;
        for (let frame = 0; frame < frames; frame++) {
          step(1);
          presenter.draw(1);
        }
        return JSON.stringify(presenter.renderer.info.memory);
      }, frames);
    assert.equal(await use(4), await use(12));
    const { at, expect } = await look(game, `flats-fog-${backend}`, 1);
    await assertQuiet(game);
    expect("a sprite deep in fog", 0, 3, at(2, 3), 4);
    const [veiled, sky] = [at(-8, 0)[2], at(-8, 2)[2]];
    assert.ok(veiled > 60 && veiled < sky - 40, `a sprite in thin fog: ${veiled} against ${sky}`);
  });
}

test("an unknown path that a script makes up is reported once", async (t) => {
  const dir = project([...STAGE, thing("a", [0, 0, 0], { Sprite: {}, WorldText: { text: "a" } })], {
    "scripts/main.ts": system(`
      world.get(world.find("a"), Sprite).image = ["assets", "coin.png"].join("/");
      world.get(world.find("a"), WorldText).font = ["assets", "sign.ttf"].join("/");`),
  });
  const { page } = await openGame(t, dir, SIZE);
  const problems = await page.evaluate(() => {
    for (let frame = 0; frame < 3; frame++) window.trefoil.frame(1 / 30);
    return window.trefoil.problems();
  });
  assert.deepEqual(
    problems.map(({ code, cause }) => [code, cause.split('"')[1]]),
    [
      ["T0831", "assets/coin.png"],
      ["T0831", "assets/sign.ttf"],
    ],
  );
});
