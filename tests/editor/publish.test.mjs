// The Publish panel, by mouse and keyboard: from an asset that may not ship to a game in a tab.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { model, square } from "../browser/gltf.mjs";
import { openEditor, project, readText } from "./harness.mjs";

const AUTHOR = "<img src=x onerror=alert(1)>";

test("licences are mended in the panel, and the game is published, tried and zipped", async (t) => {
  const placed = (name) => ({ id: name, components: { Model: { asset: `assets/${name}.gltf` } } });
  const dir = project(["rug", "mat", "tile"].map(placed), {
    "notes/plan.txt": "Not a game",
    "assets/rug.gltf": model(square()),
    "assets/mat.gltf": model(square({ size: 1 })),
    "assets/tile.gltf": model(square({ size: 3 })),
    "assets/rug.gltf.import.json": { kind: "Import", version: 1, redistributable: false },
  });
  const { page, errors, screenshot, url } = await openEditor(t, dir, { height: 1100 });
  await page.getByRole("menuitem", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "Publish…" }).click();
  const panel = page.locator(".publish");
  const publish = panel.getByRole("button", { name: "Publish" });

  await panel.getByText("1 not redistributable").waitFor();
  await panel.getByText("3 with none").waitFor();
  assert.match(
    await panel.locator(".ui-problems").textContent(),
    /T1601scenes\/main.level.json:\d+/,
  );
  await screenshot("editor-publish-refused");

  await panel.getByLabel("assets/rug.gltf may ship").click();
  await panel.getByRole("region", { name: "Sizes" }).waitFor();
  await panel.getByLabel("The author of assets/rug.gltf").fill(AUTHOR);
  await panel.getByLabel("The licence of assets/rug.gltf").fill("CC0-1.0");
  await page.keyboard.press("Enter");
  await panel.getByText("2 with none").waitFor();
  await panel.getByLabel("Say the same of all in assets").first().click();
  await panel.getByText("with none").waitFor({ state: "detached" });
  const rules = JSON.parse(readText(dir, "assets/import.json"));
  assert.deepEqual([rules.licence, rules.author], ["CC0-1.0", AUTHOR]);
  assert.ok(!existsSync(join(dir, ".trefoil/publish")), "measuring publishes nothing");

  await panel.getByLabel("Folder", { exact: true }).fill("notes");
  await publish.click();
  await panel.getByText("is not empty and is no publication").waitFor();
  await panel.getByLabel("Folder", { exact: true }).fill("dist");
  await publish.click();
  const address = await panel.getByRole("link", { name: "Try it" }).getAttribute("href");
  const get = (path) => fetch(new URL(path, url));
  assert.equal(await (await get(address)).text(), readText(dir, "dist/index.html"));
  const { player } = JSON.parse(readText(dir, "dist/manifest.json"));
  assert.match((await get(address + player.entry)).headers.get("content-type"), /javascript/);
  assert.equal((await get(`${address}..%2F..%2Fproject.json`)).status, 404);
  await screenshot("editor-publish");

  await panel.getByRole("button", { name: "Data only" }).click();
  await panel.getByLabel("Zip", { exact: true }).click();
  await publish.click();
  const download = page.waitForEvent("download");
  await panel.getByRole("link", { name: /^Zip/ }).click();
  const zip = readFileSync(await (await download).path());
  assert.deepEqual(zip, readFileSync(join(dir, ".trefoil/publish.zip")));
  assert.ok(!existsSync(join(dir, "dist/index.html")));
  const files = await page.evaluate(() => window.editor.project.state.getState().files);
  assert.deepEqual([files.filter((path) => path.startsWith("dist/")), errors], [[], []]);
});
