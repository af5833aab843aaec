// A small town along its tour, on both back ends: nothing is compiled after the warm-up, and the
// optimised picture is the plain one. `cargo xtask bench tour` does the same on the whole town.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openProbed } from "../../bench/pages.mjs";
import { comparePictures, SSIM_BAR } from "../../bench/tour/pictures.mjs";
import { ssim } from "../../bench/tour/ssim.mjs";
import { lap, makeTown, watchDevice } from "../../bench/tour/town.mjs";
import { BACKENDS, makeProject, newPage, serve } from "./harness.mjs";

const town = makeTown(makeProject(), "--small");
// The market has mirrored houses and a fountain's water, and the library a window of glass.
const STOPS = ["Library", "Market"].map((name) => town.stops.find((it) => it.name === name));

test("SSIM of two flat pictures is its term for brightness", () => {
  const flat = (level) => ({ width: 16, height: 12, data: Buffer.alloc(16 * 12 * 4, level) });
  const expected = (2 * 100 * 50 + 2.55 ** 2) / (100 ** 2 + 50 ** 2 + 2.55 ** 2);
  assert.ok(Math.abs(ssim(flat(100), flat(50)) - expected) < 1e-9);
});

for (const backend of BACKENDS) {
  test(`the town's tour on ${backend}`, async (t) => {
    const { page, errors, screenshot } = await newPage({ width: 256, height: 144 });
    t.after(() => page.close());
    const { url, stop } = await serve(town.dir);
    t.after(stop);
    const found = await openProbed(
      page,
      `${url}?manual&record=off&quality=medium&backend=${backend}`,
    );
    assert.equal(found.backend, backend);
    await page.evaluate(() => {
      window.probe.makeHollow();
      return window.trefoil.warm();
    });

    const readMade = await watchDevice(page);
    await t.test("compiles no pipeline and uploads no texture", async () => {
      await lap(page, town, { frames: 0 });
      assert.deepEqual(await readMade(), { pipelines: 0, textures: 0 });
    });

    const keep = (name) => screenshot(`town-${backend}-${name}`);
    const { rows, compareAgain } = await comparePictures(page, town, STOPS, keep);
    await t.test("looks as it does with no culling, and as ordinary meshes do", () => {
      const isAlike = (it) => it.unculled >= SSIM_BAR && it.meshes >= SSIM_BAR;
      assert.ok(rows.every(isAlike), JSON.stringify(rows));
    });

    await t.test("and those checks can fail", async () => {
      const { pipelines, textures } = await readMade();
      assert.ok(pipelines > 0 && textures > 0, "the meshes have shaders and images of their own");
      await page.evaluate(() => {
        for (const { scale } of window.props.meshes) scale.x = Math.abs(scale.x);
      });
      assert.ok((await compareAgain("unmirrored")) < SSIM_BAR);
    });
    assert.deepEqual([...errors, ...(await page.evaluate(() => window.trefoil.problems()))], []);
  });
}
