// A level that streams: edit mode shows all of it and its sublevels, and Play streams it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { level, openEditor, project, until, writeFiles } from "./harness.mjs";
import { clickEntity, drawn } from "./picture.mjs";

const INN = "scenes/inn.level.json";

const box = (id, position, size, color) => ({
  id,
  components: { Transform: { position }, Shape: { size, color }, Collider: { size } },
});
const tables = (count) =>
  level(
    Array.from({ length: count }, (_, at) =>
      box(`table${at}`, [at * 3, 1, 0], [2, 2, 2], "#b5533c"),
    ),
  );

test("edit mode shows every cell and sublevel, and Play streams them", async (t) => {
  const entities = [
    {
      id: "sky",
      components: { Sun: { shadows: false }, Partition: { cellSize: 8, distance: 10 } },
    },
    { id: "player", components: { Transform: {}, CharacterController: {}, PlayerInput: {} } },
    { id: "inn", components: { Transform: { position: [0, 0, -6] }, Sublevel: { level: INN } } },
    box("near", [0, -0.5, 0], [16, 1, 16], "#7a8b6f"),
    box("far", [30, -0.5, 0], [16, 1, 16], "#7a8b6f"),
  ];
  const dir = project(entities, { [INN]: tables(1) });
  const { page, errors, screenshot } = await openEditor(t, dir, { width: 1000, height: 600 });
  const showing = (count) =>
    until(
      page,
      (count) =>
        window.editor.stage.game.entities().filter((it) => it.components.Shape).length === count,
      count,
    );
  await showing(3);
  writeFiles(dir, { [INN]: tables(2) });
  await showing(4);
  await clickEntity(page, "inn");
  assert.deepEqual(await page.evaluate(() => window.editor.selection.get()), ["inn"]);
  await drawn(page);
  await screenshot("editor-streaming");

  await page
    .getByRole("group", { name: "Play controls" })
    .getByRole("button", { name: "Play" })
    .click();
  await until(page, () => window.editor.stage.state.getState().mode === "playing");
  const ids = await page.evaluate(() => window.editor.stage.game.entities().map(({ id }) => id));
  assert.deepEqual(ids.sort(), ["inn", "inn/table0", "inn/table1", "near", "player", "sky"]);
  assert.deepEqual(errors, []);
});
