// The post stack and the quality tiers, as the editor shows and changes them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hands } from "./gadget.mjs";
import { entities, openEditor, Picture, project, readLevel, settled, until } from "./harness.mjs";

test("passes are added, moved and removed, and tiers previewed and overridden", async (t) => {
  const dir = project([
    { id: "crate", components: { Transform: {}, Shape: { color: "#2060ff" } } },
    { id: "look", components: { Sun: { shadows: false } } },
  ]);
  const editor = await openEditor(t, dir, { width: 1100, height: 760 });
  const { page } = editor;
  const { button, press, select } = hands(editor);
  const role = (kind, name) => page.getByRole(kind, { name, exact: true });
  const drawn = (passes) =>
    until(page, (it) => `${window.editor.stage.game.presenter.picture.passes}` === it, passes);

  const fields = { passes: ["grade"], grade: { saturation: 0 } };
  const add = { op: "addComponent", entity: "look", component: "PostStack", fields };
  await page.evaluate((add) => window.editor.stage.edit("Add a stack", [add]), add);
  await select("crate");
  await drawn("grade");
  const url = await page.evaluate(() => {
    const { stage } = window.editor;
    stage.frame(() => stage.game.views.draw(1, 0));
    return stage.canvas.toDataURL();
  });
  const { data } = new Picture(Buffer.from(url.split(",")[1], "base64"));
  const count = (isSo) => data.filter((_, at) => at % 4 === 0 && isSo(data[at], data[at + 2]));
  assert.equal(count((red, blue) => blue > red + 20).length, 0, "the crate and the sky are grey");
  assert.ok(count((red, blue) => red > blue + 100).length > 100, "the outline keeps its colour");

  await select("look");
  await press(button("Add to Passes"));
  await button("Move Passes 1").focus();
  await press("ArrowUp");
  assert.deepEqual(entities(dir).look.components.PostStack.passes, ["occlusion", "grade"]);
  await drawn("occlusion,grade");
  await editor.screenshot("post-inspector");
  await role("button", "Quality: high").click();
  await page.getByRole("menu").getByText("Medium").click();
  await drawn("grade");

  await press("ControlOrMeta+,");
  await role("combobox", "Tier").selectOption({ label: "Medium" });
  await press(role("checkbox", "Occlusion"));
  await settled(page);
  assert.deepEqual(readLevel(dir, "project.json").quality, { medium: { occlusion: true } });
  await editor.screenshot("quality-settings");
  await drawn("occlusion,grade");
  await press(page.locator("[data-panel=settings]").getByLabel("Reset Occlusion"));
  assert.equal(readLevel(dir, "project.json").quality, undefined);

  await press(button("Remove Passes 1"));
  assert.deepEqual(entities(dir).look.components.PostStack.passes, ["occlusion"]);
  assert.deepEqual(editor.errors, []);
});
