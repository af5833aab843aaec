// A package in the simulation computes alike in a browser and in a terminal.

import assert from "node:assert/strict";
import { test } from "node:test";
import { keep, openGame, project, trefoil } from "./harness.mjs";

test("a package sees neither host, and leaves the page's built-ins alone", async (t) => {
  const dir = project([], {
    "node_modules/drift/index.js": `
      const objects = Object.prototype, sum = new Float64Array(1);
      const host = typeof window === "object" || self.document ? 100 : 0;
      export const has = (it, key) => objects.hasOwnProperty.call(it, key);
      export const drift = (x) => host + (sum[0] += Math.sin(x) ** 1.5 || Math.random());`,
    "scripts/main.ts": `
      import { defineResource, defineSystem, f32 } from "trefoil";
      import { drift } from "drift";
      const Total = defineResource("Total", { n: f32() });
      defineSystem({ id: "add", run({ world, time }) { world.resource(Total).n += drift(time.tick); } });`,
  });
  const { page, errors } = await openGame(t, dir, { width: 64, height: 36 });
  await page.evaluate(() => window.trefoil.step(10));
  const snapshot = await keep(page, dir, "snapshot");
  const [hash, total, isFrozen] = await page.evaluate(() => {
    window.trefoil.step(10);
    const { hash, resources } = window.trefoil;
    return [hash(), resources().Total.n, Object.isFrozen(Object.prototype)];
  });
  assert.ok(total > 0 && total < 20);
  const run = (...args) => trefoil(["run", dir, "--headless", "--json", ...args]).json.hash;
  const natively = [run("--ticks", "20"), run("--restore", snapshot, "--ticks", "10")];
  assert.deepEqual([natively, isFrozen, errors], [[hash, hash], false, []]);
});
