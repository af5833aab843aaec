// Colliders of convex parts give the same bits in Chromium as in the native binary.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, project, trefoil } from "./harness.mjs";

/** A tapering cup with no thickness, as an OBJ file. */
function cup() {
  const corners = [0, 1, 2, 3].map((side) => [side & 2 ? 1 : -1, (side + 1) & 2 ? 1 : -1]);
  const ring = (half, y) => corners.map(([x, z]) => `v ${x * half} ${y} ${z * half}`);
  const walls = [1, 2, 3, 4].map((at) => `f ${at} ${(at % 4) + 1} ${(at % 4) + 5} ${at + 4}`);
  return [...ring(0.35, 0), ...ring(0.5, 1), "f 4 3 2 1", ...walls, ""].join("\n");
}

test("a heap of decomposed cups has one hash in both hosts", async (t) => {
  const cups = Array.from({ length: 6 }, (_, index) => ({
    id: `cup${index}`,
    components: {
      Transform: { position: [index * 0.1, 0.5 + index * 1.4, 0], scale: [1, 1, 1 + index / 10] },
      Model: { asset: "assets/cup.obj" },
      RigidBody: { angularVelocity: [index, 1, 2] },
      Collider: { shape: "parts" },
    },
  }));
  const floor = { Transform: { position: [0, -0.5, 0] }, Collider: { size: [40, 1, 40] } };
  const dir = project([{ id: "floor", components: floor }, ...cups], {
    "assets/cup.obj": cup(),
    "assets/import.json": JSON.stringify({ kind: "Import", version: 1, collider: "parts" }),
  });

  const { page, errors } = await openGame(t, dir, { width: 96, height: 64 });
  await page.evaluate(() => window.trefoil.step(240 - window.trefoil.tick()));
  const { json } = trefoil(["run", dir, "--headless", "--json", "--ticks", "240"]);
  const hash = await page.evaluate(() => window.trefoil.hash());
  assert.deepEqual([json.hash, json.diagnostics, errors], [hash, [], []]);
});
