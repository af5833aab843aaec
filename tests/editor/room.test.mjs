// A first afternoon with the editor: from an empty level and a real kit to a room that can be
// walked in, with the mouse and the keyboard alone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import {
  corpus,
  entities,
  LEVEL,
  loaded,
  makeProject,
  openEditor,
  project,
  readText,
  settled,
  trefoil,
  until,
} from "./harness.mjs";
import { findTile, importFiles } from "./importing.mjs";
import { clickEntity, drag, dragHandle, drawn, pointAt } from "./picture.mjs";

const skip = !corpus && "TREFOIL_CORPUS is not set";

test("a furnished room is built, played and found again", { skip }, async (t) => {
  const dir = project([], { ".gitignore": ".trefoil\n" });
  const git = (...args) => execFileSync("git", args, { cwd: dir, encoding: "utf8" });
  assert.equal(trefoil(["fmt", dir]).status, 0);
  git("init", "--quiet");
  git("add", "--all");

  const { page, errors, screenshot } = await openEditor(t, dir);
  const { keyboard, mouse } = page;
  const picture = page.getByRole("application", { name: "Picture of the level" });
  const count = () => Object.keys(entities(dir)).length;

  /** Waits for the edit that `work` makes to be in the file, and its entity to be selected. */
  const adding = async (work) => {
    const [before, was] = [count(), await page.evaluate(() => window.editor.selection.get()[0])];
    await work();
    await until(page, (was) => ![was, undefined].includes(window.editor.selection.get()[0]), was);
    await settled(page);
    assert.ok(count() > before);
  };
  const put = async (name, ...places) => {
    const tile = await findTile(page, `prefabs/dungeon/${name}.prefab.json`);
    for (const [x, z] of places) {
      const box = await tile.boundingBox();
      const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      await adding(async () => {
        await drag(page, from, await pointAt(page, [x, 0, z]), { steps: 3, hold: true });
        await until(page, () => window.editor.stage.entity(":placing") !== undefined);
        await mouse.up();
      });
    }
  };
  const type = async (label, text) => {
    await page.locator('[data-panel="inspector"]').getByLabel(label, { exact: true }).click();
    await keyboard.type(text);
    await keyboard.press("Enter");
    await settled(page);
  };
  const create = (name) =>
    adding(async () => {
      await page.getByRole("menubar").getByText("Create").click();
      await page.getByRole("menuitem", { name, exact: true }).click();
    });

  await importFiles(page, [join(corpus, "kits/dungeon")], { accept: ["collider"] });

  // From above, with snapping, and far enough out to see the whole room.
  await picture.focus();
  await keyboard.press("7");
  await keyboard.press("y");
  const isInView = () => pointAt(page, [6, 0, -7.5]).then(Boolean, () => false);
  while (!(await isInView())) await keyboard.press("Alt+PageDown");

  await put("floor_tile_large", [-2, -2], [2, -2], [-2, 2], [2, 2]);
  await put("wall", [-2, -4.5], [2, -4.5], [-4.5, -1]);
  await type("Rotation Y", "90");
  await type("Position Z", "-2");
  await adding(() => keyboard.press("ControlOrMeta+d"));
  await dragHandle(page, "z", [-4.5, 0, -2], [-4.5, 0, 2]);
  await put("chest", [2.5, -3]);
  await put("barrel_large", [-2.5, -2.5]);
  await put("pillar", [3, 3]);
  await clickEntity(page, "barrel-large");
  await dragHandle(page, "z", [-2.5, 0, -2.5], [-2.5, 0, 2.5]);
  await create("Player");
  await create("Point light");
  await type("Position Y", "3");

  const built = entities(dir);
  const at = (id) => built[id].components.Transform.position;
  assert.deepEqual([at("wall")[0], at("wall")[2]], [-2, -4.5]);
  assert.deepEqual([at("wall-4")[0], at("wall-4")[2]], [-4.5, 2]);
  const [, sine, , cosine] = built["wall-4"].components.Transform.rotation;
  assert.ok(Math.hypot(sine - Math.SQRT1_2, cosine - Math.SQRT1_2) < 1e-5, "a quarter turn");
  assert.deepEqual([at("barrel-large")[0], at("barrel-large")[2]], [-2.5, 2.5]);
  assert.equal(built.floor, undefined, "the player stands on the tiles, and needs no floor");
  const text = readText(dir);

  // The player walks north until the wall stops it.
  const controls = page.getByRole("group", { name: "Play controls" });
  const inMode = (mode) =>
    until(page, (mode) => window.editor.stage.state.getState().mode === mode, mode);
  await controls.getByRole("button", { name: "Play" }).click();
  await inMode("playing");
  await keyboard.down("w");
  const [, y, z] = await page.evaluate(() => {
    window.editor.play.step(150);
    window.editor.play.frame(1 / 60);
    return window.editor.stage.entity("player").components.Transform.position;
  });
  await keyboard.up("w");
  assert.ok(z < -3 && z > -4.5 && Math.abs(y) < 0.3, `it is at y = ${y}, z = ${z}`);
  await screenshot("editor-room-playing");
  await controls.getByRole("button", { name: "Stop" }).click();
  await inMode("edit");

  const shown = () =>
    page.evaluate((ids) => ids.map((id) => window.editor.stage.entity(id)), Object.keys(built));
  const before = await shown();
  await page.reload();
  await loaded(page);
  assert.deepEqual(await shown(), before);
  assert.equal(readText(dir), text);
  await picture.focus();
  for (const keys of ["Alt+ArrowUp", "Alt+ArrowUp", "Alt+ArrowUp", "Home"])
    await keyboard.press(keys);
  await drawn(page);
  await screenshot("editor-room");

  // The diff is the entities and nothing else, in a few plain lines each.
  assert.equal(git("diff", "--name-only"), `${LEVEL}\n`);
  const added = git("diff", "--unified=0").match(/^\+ .*/gm);
  t.diagnostic(`${count()} entities in ${added.length} added lines`);
  assert.ok(added.length <= 10 * count(), `${added.length} lines`);
  assert.doesNotMatch(added.join("\n"), /\d\.\d{8}|[0-9A-Z]{26}/, "no long numbers, and no ULIDs");
  assert.equal(trefoil(["check", dir]).status, 0);
  assert.equal(trefoil(["fmt", dir, "--check"]).status, 0);
  assert.deepEqual(errors, []);
});

test("two people who each add a box get no conflict", async (t) => {
  const dir = project([]);
  const versions = { base: readText(dir) };
  const { page } = await openEditor(t, dir, { manual: false });
  for (const side of ["ours", "theirs"]) {
    await page.getByRole("menubar").getByText("Create").click();
    await page.getByRole("menuitem", { name: "Box", exact: true }).click();
    await until(page, () => window.editor.selection.get().length > 0);
    await settled(page);
    versions[side] = readText(dir);
    await page.keyboard.press("ControlOrMeta+z");
    await settled(page);
    await page.reload();
    await loaded(page);
  }
  const cwd = makeProject(versions);
  assert.equal(trefoil(["merge", "base", "ours", "theirs"], { cwd }).status, 0);
  assert.match(Object.keys(entities(cwd, "ours")).join(), /^box_\w{4},box_\w{4}$/);
});
