// The window around the panels, and the two panels of project.json.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import {
  entities,
  LEVEL,
  level,
  loaded,
  project,
  readLevel,
  settled,
  sharedEditor,
  until,
  writeFiles,
} from "./harness.mjs";

const dir = project([{ id: "crate", name: "Crate", components: { Transform: {}, Shape: {} } }], {
  "scenes/cave.level.json": level([]),
});
const editor = sharedEditor(dir);

const press = (keys) => editor.page.keyboard.press(keys);
const role = (kind, name) => editor.page.getByRole(kind, { name, exact: true });
const panel = (id) => editor.page.locator(`[data-panel="${id}"]`);
const settings = async () => {
  await settled(editor.page);
  return readLevel(dir, "project.json");
};

async function search(text) {
  await press("ControlOrMeta+k");
  await role("combobox", "Search commands, entities and files").fill(text);
  await press("Enter");
  await editor.page.locator(".shell-palette").waitFor({ state: "detached" });
}

/** Answers the dialog that asks for a name. */
async function answer(text) {
  await editor.page.getByRole("dialog").getByRole("textbox").fill(text);
  await press("Enter");
}

afterEach(() => assert.deepEqual(editor.errors.splice(0), []));

test("the palette finds an entity, and a number takes a sum", async () => {
  await search("crate");
  await panel("inspector").getByLabel("Position X", { exact: true }).click();
  await editor.page.keyboard.type("2*(1,5+0.25)");
  await press("Enter");
  await settled(editor.page);
  assert.deepEqual(entities(dir).crate.components.Transform, { position: [3.5, 0, 0] });
  await press("ControlOrMeta+z");
  await settled(editor.page);
  assert.deepEqual(entities(dir).crate.components.Transform, {});
});

test("no two commands that can run together share their keys", async () => {
  const bound = await editor.page.evaluate(() =>
    window.editor.commands.items
      .getState()
      .filter((command) => command.enabled?.() ?? true)
      .flatMap((command) => command.keys ?? []),
  );
  assert.ok(bound.length > 30);
  assert.deepEqual(
    bound.filter((keys, at) => bound.indexOf(keys) !== at),
    [],
  );
});

test("F6 goes round every group of panels", async () => {
  const { page } = editor;
  const focused = () => document.activeElement.closest("[data-panel]")?.dataset.panel;
  const seen = new Set();
  for (let turn = 0; turn < 4; turn++) {
    const was = await page.evaluate(focused);
    await press("F6");
    await until(page, `![${JSON.stringify(was)}, undefined].includes((${focused})())`);
    seen.add(await page.evaluate(focused));
  }
  assert.deepEqual([...seen].sort(), ["content", "hierarchy", "inspector", "viewport"]);
});

test("the arrows and the pointer go from menu to menu, and the next one stays open", async () => {
  const { page } = editor;
  // A menu that closes gives the focus back in a timer, which could shut the next one.
  const opened = async () => {
    await page.evaluate(() => new Promise((go) => setTimeout(go, 50)));
    return page.getByRole("menubar").locator("[aria-expanded=true]").allTextContents();
  };
  await role("menuitem", "File").focus();
  await press("Enter");
  assert.deepEqual(await opened(), ["File"]);
  for (const [key, menu] of [
    ["ArrowRight", "Edit"],
    ["ArrowLeft", "File"],
    ["ArrowLeft", "Window"],
  ]) {
    await press(key);
    assert.deepEqual(await opened(), [menu]);
  }
  await role("menuitem", "Edit").hover();
  assert.deepEqual(await opened(), ["Edit"]);
  assert.ok(await role("menuitem", "Duplicate").isVisible());
  await press("Escape");
  assert.deepEqual(await opened(), []);

  for (const expected of [["View"], []]) {
    await role("menuitem", "View").click();
    assert.deepEqual(await opened(), expected);
  }
});

test("after a menu, the keys go where they went before", async () => {
  const { page } = editor;
  const picture = page.locator(".viewport-picture");
  await picture.focus();
  const click = (name) => () => role("menuitem", name).click();
  for (const leave of [() => press("Escape"), click("Edit"), click("Select all")]) {
    await role("menuitem", "File").click();
    await role("menuitem", "Edit").hover();
    await page.getByRole("menu", { name: "Edit" }).and(page.locator(":focus")).waitFor();
    await leave();
    await picture.and(page.locator(":focus")).waitFor();
  }
});

test("no key reaches the level behind a dialog, and no menu reaches it from a text", async () => {
  const { page } = editor;
  await search("crate");
  await search("save the layout");
  const name = page.getByRole("dialog").getByRole("textbox");
  await name.fill("Mine");
  await page.mouse.click(5, 300);
  await press("Backspace");
  assert.equal(await name.inputValue(), "Min");
  await name.blur();
  await press("Delete");
  await press("Escape");
  await name.waitFor({ state: "detached" });
  await settled(page);
  assert.ok(entities(dir).crate);

  const cut = async () => {
    await role("menuitem", "Edit").click();
    const isEnabled = await role("menuitem", "Cut").isEnabled();
    await press("Escape");
    await page.getByRole("menu").waitFor({ state: "detached" });
    return isEnabled;
  };
  assert.equal(await cut(), true);
  await page.evaluate(() => window.editor.openFile("project.json", { line: 1 }));
  await page.locator(".cm-content").click();
  assert.equal(await cut(), false);

  // A panel's own menu takes the keys out of the text.
  await panel("hierarchy").locator("[aria-haspopup=menu]").last().click();
  await role("menuitem", "Empty").click();
  await until(page, () => window.editor.stage.tree.counts().entities === 2);
  await press("ControlOrMeta+z");
  await until(page, () => window.editor.stage.tree.counts().entities === 1);
  await role("tab", "Viewport").click();
});

test("a panel and a command that a plugin registers are like the built-in ones", async () => {
  await editor.page.evaluate(() => {
    const { panels } = window.editor;
    const { icon } = panels.get("settings");
    const component = () => {
      throw new Error("A plugin's bug");
    };
    window.unplug = panels.register({ id: "mine", title: "Mine", icon, component, place: "left" });
  });
  await search("Mine");
  await panel("mine").getByText("A plugin's bug").waitFor();
  assert.ok(await panel("inspector").isVisible(), "the other panels go on");
  await editor.page.evaluate(() => window.unplug());
  await role("tab", "Mine").waitFor({ state: "detached" });
  editor.errors.splice(0);
});

test("the settings and the input map are written to project.json", async () => {
  await press("ControlOrMeta+,");
  await panel("settings").getByLabel("Name").fill("Moth & <b>flame</b>");
  await press("Enter");
  await role("combobox", "Start level").selectOption({ label: "scenes/cave.level.json" });
  const { name, startLevel } = await settings();
  assert.deepEqual([name, startLevel], ["Moth & <b>flame</b>", "scenes/cave.level.json"]);
  assert.equal(await editor.page.locator(".shell-name").textContent(), name);

  await role("button", "Input map").click();
  await role("button", "Action").click();
  await answer("dash");
  await role("button", "Bind dash").click();
  await editor.page.getByText("Press a key…").waitFor();
  await press("KeyQ");
  await role("button", "Bind").click();
  await role("button", "Unbind Q").waitFor();
  await role("button", "Unbind Gamepad A").click();
  assert.deepEqual((await settings()).input, {
    game: { actions: { dash: ["KeyQ"], jump: ["Space", "TouchTap"] } },
  });
  await role("button", "More for jump").click();
  await role("menuitem", "Reset to the usual").click();
  await role("button", "Unbind Gamepad A").waitFor();
  assert.deepEqual((await settings()).input, { game: { actions: { dash: ["KeyQ"] } } });
});

test("the layout and the theme outlast a reload, and a saved layout comes back", async () => {
  const { page } = editor;
  await search("save the layout");
  await answer("Bindings");
  await role("button", "Light theme").click();
  await page.reload();
  await loaded(page);
  await panel("input").waitFor();
  const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(Number(paper.match(/\d+/)[0]) > 200, paper);

  await search("reset the layout");
  await role("tab", "Input map").waitFor({ state: "detached" });
  await search("Layout: Bindings");
  await panel("input").waitFor();
});

test("a value whose field has been renamed can be moved to the new one", async () => {
  const { page } = editor;
  writeFiles(dir, { [LEVEL]: level([{ id: "boss", components: { Health: { most: 7 } } }]) });
  await until(page, () => window.editor.stage.entity("boss") !== undefined);
  await search("boss");
  await role("button", "Mend most").click();
  await role("menuitem", "Move its value to Max").click();
  await until(page, () => window.editor.stage.state.getState().problems.length === 0);
  await settled(page);
  assert.deepEqual(entities(dir).boss.components, { Health: { max: 7 } });

  await panel("input").getByRole("button", { name: "Context" }).focus();
  await press("Delete");
  await settled(page);
  assert.ok(entities(dir).boss, "Delete in another panel leaves the selection alone");
});
