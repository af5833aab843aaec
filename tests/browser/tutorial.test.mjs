// The tutorial's steps, and then its game as a friend meets it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Guide } from "./guide.mjs";
import { makeProject, newPage, root, trefoil } from "./harness.mjs";
import { hostFolder } from "./host.mjs";

test("the tutorial leads to a published game that can be left, continued and won", async (t) => {
  const guide = new Guide("tutorial.md", makeProject());
  for (let step = 1; guide.sections.length > 0; step++) guide.follow(`${step}. `);
  assert.deepEqual(guide.servers, ["trefoil play"]);
  const vars = { TREFOIL_TSC: join(root, "node_modules", "typescript", "bin", "tsc") };
  const checked = trefoil(["check", guide.dir, "--types", "--json"], { vars });
  assert.deepEqual(checked.json.diagnostics, []);

  const host = await hostFolder(t, join(guide.dir, "site"));
  const { page, errors, screenshot } = await newPage({ width: 480, height: 300 });
  t.after(() => page.close());
  // The browser would take the mouse in its own time, and might turn the camera as it does.
  await page.addInitScript(() => delete Element.prototype.requestPointerLock);
  const run = (ticks) =>
    page.evaluate(async (ticks) => {
      window.trefoil.step(ticks);
      await window.trefoil.game.companions.saves.settled();
      window.trefoil.frame(1 / 60);
    }, ticks);
  const launch = async (button) => {
    await page.goto(`${host.url}?manual&launch&backend=webgl2`);
    await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
    await page.evaluate(() => window.trefoil.ready);
    await run(1);
    await page.getByRole("button", { name: button, exact: true }).click();
    await run(3);
  };
  const walk = async (ticks) => {
    await page.keyboard.down("KeyW");
    await run(ticks);
    await page.keyboard.up("KeyW");
  };

  await launch("Play");
  await walk(60);
  await page.getByText("Coins 1 / 3").first().waitFor();
  await launch("Continue");
  await page.getByText("Coins 1 / 3").first().waitFor();
  await screenshot("tutorial");
  await walk(150);
  await page.getByText("You win!").first().waitFor();
  assert.deepEqual(errors, []);
});
