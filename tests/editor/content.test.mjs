// The Content panel: browsing, thumbnails, importing, moving and deleting.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BoxGeometry } from "three";
import { model } from "../browser/gltf.mjs";
import {
  corpus,
  entities,
  loaded,
  makeProject,
  Picture,
  project,
  readLevel,
  root,
  settled,
  sharedEditor,
  told,
} from "./harness.mjs";
import { dropFiles, findTile, importDialog, importFiles, tile } from "./importing.mjs";
import { drawn } from "./picture.mjs";

const CRATE = "assets/props/crate.glb";
const kit = (name) => readFileSync(join(root, "templates/third-person/assets/kit", name));

const notes = Array.from({ length: 400 }, (_, at) => [`notes/note ${at}.txt`, ""]);
const editor = sharedEditor(
  project([{ id: "crate", components: { Model: { asset: CRATE } } }], {
    [CRATE]: kit("crate.glb"),
    ...Object.fromEntries(notes),
  }),
);

/** Stands for the desktop: a red tetrahedron and its buffer, a brick, and two that are at fault. */
const corners = Float32Array.of(0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 1);
const faces = Uint16Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3);
const gltf = (uri) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: "VEC3" },
      { bufferView: 1, componentType: 5123, count: 12, type: "SCALAR" },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 48 },
      { buffer: 0, byteOffset: 48, byteLength: 24 },
    ],
    buffers: [{ uri, byteLength: 72 }],
  });
const brick = new BoxGeometry(1, 2, 3).toNonIndexed().attributes.position.array;
const desktop = makeProject({
  "pack/spike.gltf": gltf("spike.bin"),
  "pack/spike.bin": Buffer.concat([Buffer.from(corners.buffer), Buffer.from(faces.buffer)]),
  "pack/torn.glb": "not a model",
  "lonely.gltf": gltf("lonely.bin"),
  "crate.glb": kit("barrel.glb"),
  "brick.gltf": model({
    POSITION: Array.from({ length: 36 }, (_, at) => [...brick.subarray(3 * at, 3 * at + 3)]),
  }),
});

const has = (path) => existsSync(join(editor.dir, path));
const panel = () => editor.page.locator("[data-panel=content]");
const details = () => panel().getByRole("complementary");
const chosen = () => panel().locator(".content-tile[aria-selected=true]").getAttribute("data-path");

async function undo() {
  await panel().getByRole("listbox", { name: "Files" }).press("Control+z");
  await settled(editor.page);
}

/** The share of a tile's picture that is red. */
function redness(path) {
  return tile(editor.page, path)
    .locator("img")
    .evaluate(async (image) => {
      await image.decode();
      const context = new OffscreenCanvas(32, 32).getContext("2d");
      context.drawImage(image, 0, 0, 32, 32);
      const { data } = context.getImageData(0, 0, 32, 32);
      return data.filter((red, at) => at % 4 === 0 && red > 2 * data[at + 1]).length / 32 ** 2;
    });
}

test("a long folder is walked by keyboard, with only the tiles in view on the page", async () => {
  const { page } = editor;
  await tile(page, "notes").dblclick();
  await page.keyboard.press("End");
  await tile(page, "notes/note 399.txt").waitFor();
  assert.ok((await panel().locator(".content-tile").count()) < 40);
  await page.keyboard.press("Control+f");
  await page.keyboard.type("note 77");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.equal(await chosen(), "notes/note 177.txt");
  await page.keyboard.press("Backspace");
  assert.equal(await chosen(), "notes");
});

test("a dropped folder is analysed, and imported as one change without what is broken", async () => {
  const { page } = editor;
  const dialog = await dropFiles(page, [join(desktop, "pack")]);
  const text = await dialog.innerText();
  assert.match(text, /assets\/pack\/spike\.gltf\s+2 × 3 × 1 m · 4 triangles/);
  assert.match(text, /pack.torn\.glb\s+Not imported/);
  assert.ok(!has("assets/pack"));
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  const prefab = "prefabs/pack/spike.prefab.json";
  await tile(page, prefab).waitFor();
  assert.ok(readLevel(editor.dir, prefab).entities[0].components.Collider);
  assert.ok(has("assets/pack/spike.bin") && !has("assets/pack/torn.glb"));
  await undo();
  assert.ok(!has("assets/pack") && !has(prefab));
});

test("an import's scale sizes the box of its prefab, and a later scale warns that it is off", async () => {
  const { page, dir } = editor;
  const dialog = await dropFiles(page, [join(desktop, "brick.gltf")]);
  const scale = dialog.getByLabel("Scale", { exact: true });
  await scale.fill("9");
  await scale.press("Escape");
  assert.equal(await scale.inputValue(), "1", "Escape gives up the number, and not the dialog");
  await scale.fill("4");
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  const prefab = "prefabs/brick.prefab.json";
  await tile(page, prefab).waitFor();
  const { size } = readLevel(dir, prefab).entities[0].components.Collider;
  assert.deepEqual(size, [4, 8, 12]);

  await (await findTile(page, "assets/brick.gltf")).click();
  await details().getByLabel("Scale", { exact: true }).fill("1");
  await page.keyboard.press("Enter");
  await told(page, `box collider of "${prefab}" no longer fits`);
  await undo();
  await undo();
  assert.ok(!has("assets/brick.gltf") && !has(prefab));
  await panel().getByRole("searchbox", { name: "Search files" }).clear();
});

test("a chosen model that lacks its buffer is told so, and one that has it comes in", async () => {
  const { page } = editor;
  const choose = async (...names) => {
    const chooser = page.waitForEvent("filechooser");
    // A round trip, so that the browser intercepts the chooser before the keys open it.
    await panel().getByRole("listbox", { name: "Files" }).focus();
    await page.keyboard.press("Control+i");
    await (await chooser).setFiles(names.map((name) => join(desktop, name)));
    return importDialog(page);
  };
  const lonely = await choose("lonely.gltf");
  assert.match(await lonely.innerText(), /lonely\.bin.*together with its other files/s);
  assert.ok(await lonely.getByRole("button", { name: "Import", exact: true }).isDisabled());
  await lonely.getByRole("button", { name: "Cancel" }).click();

  const whole = await choose("pack/spike.gltf", "pack/spike.bin");
  await whole.getByRole("checkbox", { name: /collider/ }).uncheck();
  await whole.getByRole("button", { name: "Import", exact: true }).click();
  await tile(page, "assets/spike.gltf").waitFor();
  assert.deepEqual(readdirSync(join(editor.dir, "assets")).sort(), [
    "props",
    "spike.bin",
    "spike.gltf",
  ]);
});

test("a thumbnail shows its model, follows its settings, and is not drawn again after a reload", async () => {
  const { page } = editor;
  const path = "assets/spike.gltf";
  const red = await redness(path);
  assert.ok(red > 0.05 && red < 0.5, `${red} of the picture is red`);

  const image = tile(page, path).locator("img");
  const first = await image.getAttribute("src");
  const scale = details().getByLabel("Scale", { exact: true });
  await scale.fill("2");
  await scale.press("Enter");
  await details().getByText("4 × 6 × 2 m").waitFor();
  await image.and(page.locator(`:not([src="${first}"])`)).waitFor();

  const fetched = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/[0-9a-f]{16}/g) ?? [])));
  await page.reload();
  await loaded(page);
  assert.ok((await redness(path)) > 0.05);
  assert.equal(fetched.length, 1, "only the level's crate is downloaded");
});

test("the viewport draws a model that came after the level, its next version, and not a deleted one", async () => {
  const { page, dir } = editor;
  const redOnStage = async () => {
    await drawn(page);
    const { data } = new Picture(await page.locator(".viewport-picture").screenshot());
    const isRed = (red, at) => red > 100 && red > 3 * Math.max(data[at + 1], data[at + 2]);
    return data.filter((red, at) => at % 4 === 0 && isRed(red, at)).length;
  };
  const becomes = async (isSo) => {
    for (let tries = 0; tries < 100; tries++) {
      const red = await redOnStage();
      if (isSo(red)) return red;
    }
    assert.fail(`the picture never had ${isSo}`);
  };
  const before = await redOnStage();
  await tile(page, "assets/spike.gltf").click();
  await page.keyboard.press("Enter");
  const large = await becomes((red) => red > before + 2000);
  await settled(page);
  const models = Object.values(entities(dir)).map(({ components }) => components.Model.asset);
  assert.deepEqual(models, [CRATE, "assets/spike.gltf"]);

  const scale = details().getByLabel("Scale", { exact: true });
  await scale.fill("0.5");
  await scale.press("Enter");
  const small = await becomes((red) => red > before && red < large / 2);

  const away = join(desktop, "spike.gltf");
  renameSync(join(dir, "assets/spike.gltf"), away);
  await becomes((red) => red < small / 10);
  renameSync(away, join(dir, "assets/spike.gltf"));
  await becomes((red) => red >= small * 0.9);
});

test("renaming and dragging to a folder rewrite the level, and undo takes each back", async () => {
  const { page, dir } = editor;
  const asset = () => entities(dir).crate.components.Model.asset;
  await (await findTile(page, CRATE)).click();
  await page.keyboard.press("F2");
  await page.getByRole("textbox", { name: "Name" }).fill("box");
  await page.keyboard.press("Enter");
  await tile(page, "assets/props/box.glb").waitFor();
  assert.equal(asset(), "assets/props/box.glb");
  await tile(page, "assets/props/box.glb").dragTo(
    panel().getByRole("treeitem", { name: "assets" }),
  );
  await tile(page, "assets/props/box.glb").waitFor({ state: "detached" });
  assert.equal(asset(), "assets/box.glb");
  await undo();
  await undo();
  assert.ok(asset() === CRATE && has(CRATE));
});

test("a file whose name is taken replaces the old one only if that is ticked", async () => {
  const { page, dir } = editor;
  await (await findTile(page, CRATE)).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Show in its folder" }).click();
  await panel().getByRole("treeitem", { name: "props", selected: true }).waitFor();
  const dialog = await dropFiles(page, [join(desktop, "crate.glb")]);
  await dialog.getByText("assets/props/crate/crate.glb").waitFor();
  await dialog.getByRole("checkbox", { name: "Replace" }).check();
  await dialog.getByText(CRATE).waitFor();
  await dialog.getByRole("checkbox", { name: /collider/ }).uncheck();
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  await dialog.waitFor({ state: "detached" });
  assert.deepEqual(readFileSync(join(dir, CRATE)), kit("barrel.glb"));
  await undo();
});

test("the details link to what uses a file, and deleting it warns of that", async () => {
  const { page } = editor;
  await (await findTile(page, CRATE)).click();
  await details().getByRole("button", { name: "main.level.json" }).click();
  assert.equal(await chosen(), "scenes/main.level.json");
  await details().getByRole("button", { name: "crate.glb" }).click();
  await panel().getByRole("listbox", { name: "Files" }).press("Delete");
  const dialog = page.getByRole("dialog", { name: "Delete crate.glb?" });
  assert.match(await dialog.getByRole("alert").innerText(), /scenes\/main\.level\.json/);
  await dialog.getByRole("button", { name: "Delete" }).click();
  await tile(page, CRATE).waitFor({ state: "detached" });
  assert.ok(!has(CRATE));
  await undo();
  assert.deepEqual(readFileSync(join(editor.dir, CRATE)), kit("crate.glb"));
  assert.deepEqual(editor.errors, []);
});

test("a real kit gets a prefab for each model", {
  skip: !corpus && "TREFOIL_CORPUS is not set",
}, async () => {
  const source = join(corpus, "kits/city");
  await importFiles(editor.page, [source], { accept: ["collider"] });
  const models = readdirSync(source).filter((name) => name.endsWith(".gltf"));
  assert.equal(readdirSync(join(editor.dir, "prefabs/city")).length, models.length);
});
