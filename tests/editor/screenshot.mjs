// Takes the README's picture: the editor on a new project. `cargo xtask screenshot` runs it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { makeProject, openEditor, root, trefoil, until } from "./harness.mjs";
import { drawn } from "./picture.mjs";

test("the README's picture", async (t) => {
  const dir = join(makeProject(), "sky-isles");
  assert.equal(trefoil(["new", dir]).status, 0);
  const { page, errors } = await openEditor(t, dir, { width: 1600, height: 940 });

  await page.getByRole("treeitem", { name: "Player" }).click();
  const content = page.locator("[data-panel=content]");
  await content.getByRole("treeitem", { name: "prefabs" }).click();
  await content.locator("[role=option]").first().click();
  await until(page, () => {
    const tiles = [...document.querySelectorAll("[data-panel=content] [role=option]")];
    const seen = tiles.filter((tile) => tile.getBoundingClientRect().top < innerHeight - 40);
    return seen.every((tile) => tile.querySelector("img")?.complete);
  });
  await page.mouse.move(0, 0);
  await drawn(page);

  const path = join(root, "docs", "images", "editor.jpg");
  await page.screenshot({ path, type: "jpeg", quality: 88 });
  assert.deepEqual(errors, []);
});
