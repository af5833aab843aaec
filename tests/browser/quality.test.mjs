// Quality tiers in a page. Their rules are tested in crates/quality; here they meet a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, project, serve } from "./harness.mjs";

const WIDTH = 320;
const dir = project([{ id: "sun", components: { Sun: { shadows: false } } }], {
  "project.json": {
    kind: "Project",
    version: 1,
    startLevel: "scenes/main.level.json",
    quality: { low: { maxPixelRatio: 0.25 }, medium: { maxPixelRatio: 0.5, particles: 7 } },
  },
  "scripts/view/note.ts": `import { defineView } from "trefoil/view";
defineView({ id: "note", setup({ quality }) { Object.assign(window, { quality }); } });`,
});

/** Gives the page a fast card by name, and a display whose frames the test hands out. */
function pretend() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.RENDERER ? "NVIDIA GeForce GTX 1060" : getParameter.call(this, name);
  };
  const waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  /** A frame in which the game has run takes `busyMs`, and any other a sixtieth of a second. */
  window.display = (frames, busyMs) => {
    for (let frame = 0; frame < frames; frame++) {
      const tick = window.trefoil.tick();
      for (const callback of waiting.splice(0)) callback(now);
      now += window.trefoil.tick() > tick ? busyMs : 1000 / 60;
    }
  };
}

test("the probe, the tuner, the menu and the address each have their say", async (t) => {
  const { page, errors } = await newPage({ width: WIDTH, height: 240 });
  t.after(() => page.close());
  const { url, stop } = await serve(dir);
  t.after(stop);
  await page.addInitScript(pretend);
  const open = async (query) => {
    await page.goto(`${url}?backend=webgl2&${query}`);
    await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
    await page.evaluate(() => window.trefoil.ready);
  };
  const after = (frames, busyMs = 17) =>
    page.evaluate(
      ([frames, busyMs]) => {
        window.display(frames, busyMs);
        const { tier, reason, particles } = window.quality;
        return [tier, reason, particles, document.querySelector("canvas").width];
      },
      [frames, busyMs],
    );

  await open("");
  assert.deepEqual(await after(1, 250), ["high", "probe", 10_000, WIDTH]);
  assert.deepEqual(await after(28, 250), ["medium", "tuner", 7, WIDTH / 2]);

  await page.keyboard.press("Escape");
  await after(2);
  await page.getByRole("button", { name: "Settings" }).dispatchEvent("click");
  await after(2);
  const choice = page.getByRole("combobox", { name: "Graphics" });
  assert.equal(await choice.inputValue(), "auto");
  await choice.selectOption("low", { force: true });
  assert.deepEqual(await after(2), ["low", "chosen", 1000, WIDTH / 4]);

  await open("quality=ultra&manual");
  assert.deepEqual(await after(0), ["ultra", "asked", 40_000, WIDTH]);
  await open("quality=ultar&manual");
  assert.deepEqual((await after(0)).slice(0, 2), ["low", "chosen"]);
  const [{ code, remedy }] = await page.evaluate(() => window.trefoil.problems());
  assert.deepEqual([code, remedy], ["T2303", 'Did you mean "ultra"?']);
  assert.deepEqual(errors, []);
});
