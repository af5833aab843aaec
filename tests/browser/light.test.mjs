// Lamps, panoramas and the night, in one page for each back end. Their logic is tested in Rust.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS } from "./harness.mjs";
import { assertAlike, assertDarker, assertHue, colorAt, open, thing } from "./overhead.mjs";

const [RED, GREEN, BLUE] = [0, 1, 2].map((hue) => [0, 1, 2].map((at) => (at === hue ? 200 : 0)));

/** A Radiance file with one colour above, and below the horizon one toward -Z and one toward +Z. */
function panorama(above, ahead, behind) {
  const pixels = Array.from({ length: 32 * 64 }, (_, at) => {
    const below = Math.abs((at % 64) - 31.5) < 16 ? ahead : behind;
    return [...(at < 16 * 64 ? above : below), 128];
  });
  const header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n";
  return Buffer.concat([Buffer.from(header), Buffer.from(pixels.flat())]);
}

/** Three hundred lamps, which fill three pages, each over a patch of floor of its own. */
const LAMPS = Array.from({ length: 300 }, (_, at) => ({
  position: [((at % 20) - 9.5) * 0.8, 0.15, (Math.floor(at / 20) - 7) * 0.8],
  hue: ["red", "green", "blue"][at % 3],
}));

const FILES = {
  "assets/green.hdr": panorama(GREEN, BLUE, RED),
  "assets/red.hdr": panorama(RED, GREEN, GREEN),
  "scripts/test.ts": `
    import { DayCycle, defineSystem, Environment, PointLight, Shape } from "trefoil";
    const COLORS = { red: "#ff0000", green: "#00ff00", blue: "#0000ff" };
    defineSystem({
      id: "test.light",
      stage: "fixed",
      run({ world, time, query }) {
        const air = world.find("air");
        const sky = (image, more) => world.add(air, Environment, { image, fogDensity: 0, ...more });
        if (time.tick === 1) {
          for (const { position, hue } of ${JSON.stringify(LAMPS)}) {
            const PointLight = { color: COLORS[hue], intensity: 0.3, range: 0.4 };
            world.spawn({ Transform: { position }, PointLight });
          }
        }
        if (time.tick === 3) for (const [lamp] of query(PointLight)) lamp.nightOnly = true;
        if (time.tick === 4) sky("assets/red.hdr");
        if (time.tick === 5) sky("assets/green.hdr", { fogDensity: 1 });
        if (time.tick === 6) world.remove(world.find("floor"), Shape);
        if (time.tick === 6) sky("assets/green.hdr", { imageRotationDegrees: 90 });
        if (time.tick === 7) sky("assets/green.hdr", { imageRotationDegrees: 90, backdrop: false });
        if (time.tick === 8) sky("", { ambient: 0.3 });
        if (time.tick === 8) world.add(air, DayCycle, { hour: 0, dayLength: 0 });
      },
    });`,
  // An ordinary object that stands still, over the half of the floor toward +Z.
  "scripts/view/rug.ts": `
    import { Mesh, MeshStandardMaterial, PlaneGeometry } from "three";
    import { defineView } from "trefoil/view";
    defineView({
      id: "rug",
      setup({ scene }) {
        const geometry = new PlaneGeometry(30, 4).rotateX(-Math.PI / 2).translate(0, 0.01, 4.8);
        scene.add(new Mesh(geometry, new MeshStandardMaterial({ color: "#909090" })));
      },
    });`,
};

for (const backend of BACKENDS) {
  test(`light on ${backend}`, async (t) => {
    const pane = thing("window", [0, 1, -6], { Shape: {}, NightGlow: { color: "#00ff00" } });
    const { look, read, page } = await open(t, backend, [pane], FILES);
    const [FLOOR, RUG, WINDOW] = [
      [0, 0, 0],
      [0, 0, 4.8],
      [0, 1.5, -6],
    ];
    const programs = () => read("renderer.info.memory.programs");
    const lamps = LAMPS.filter(({ position: [x, , z] }) => Math.abs(x) > 1 || z > -4);
    const plain = await look("unlit");
    const before = await programs();

    await t.test("each of 300 lamps lights the floor, or a view script's rug", async () => {
      const picture = await look("lamps");
      for (const { position, hue } of lamps) assertHue(colorAt(picture, position), hue);
    });
    await t.test("they stay where they are for a camera that a view has turned", async () => {
      await page.evaluate(() => {
        const { beforeRender, camera } = window.trefoil.presenter;
        beforeRender.add(function turn() {
          beforeRender.delete(turn);
          camera.rotateZ(Math.PI).updateMatrixWorld();
        });
      });
      const picture = await look("turned");
      for (const { position, hue } of lamps) {
        assertHue(colorAt(picture, [-position[0], 0, -position[2]]), hue);
      }
    });
    await t.test("lamps of the night leave nothing behind by day", async () => {
      assert.equal(plain.difference(await look("day")), 0);
    });
    await t.test("a panorama lights both", async () => {
      const picture = await look("red");
      for (const point of [FLOOR, RUG]) assertHue(colorAt(picture, point), "red");
    });
    await t.test("thick fog has the colours of another one behind it", async () => {
      const picture = await look("fog");
      assertHue(colorAt(picture, [4, 0, -6]), "blue");
      assertHue(colorAt(picture, [4, 0, 6]), "red");
    });
    await t.test("it is the backdrop, and turns", async () => {
      const picture = await look("backdrop");
      assertHue(colorAt(picture, [-6, 0, 0]), "blue");
      assertHue(colorAt(picture, [6, 0, 0]), "red");
      assertHue(colorAt(picture, RUG), "green");
    });
    await t.test("or it only lights", async () => {
      const picture = await look("hidden");
      assertAlike(colorAt(picture, [-6, 0, 0]), colorAt(picture, [6, 0, 0]));
      assertHue(colorAt(picture, RUG), "green");
    });
    await t.test("at night it is dark, but for lamps and windows", async () => {
      const picture = await look("night");
      const { position, hue } = LAMPS.at(-1);
      assertHue(colorAt(picture, position), hue);
      assertHue(colorAt(picture, WINDOW), "green");
      assertDarker(colorAt(picture, [8.3, 0, 4.4]), colorAt(plain, RUG));
    });
    assert.equal(await programs(), before);
  });
}
