// The Screens panel: its changes go to the files, and its preview follows those.

import assert from "node:assert/strict";
import { test } from "node:test";
import { project, readLevel, settled, sharedEditor, writeFiles } from "./harness.mjs";

const HUD = "ui/hud.screen.json";
const screen = (...children) => ({ kind: "Screen", version: 1, children });
const table = (name, strings) => ({ kind: "Strings", version: 1, name, strings });

const editor = sharedEditor(
  project([{ id: "player", components: { Health: { current: 2, max: 4 } } }], {
    [HUD]: screen(
      { type: "text", text: "hud.hello", anchor: "topLeft", size: 3 },
      { type: "row", anchor: "bottom", children: [] },
    ),
    "ui/en.strings.json": table("English", { "hud.hello": "Hello" }),
    "ui/fr.strings.json": table("Français", {}),
  }),
);

const panel = () => editor.page.locator("[data-panel=screens]");
const named = (role, name) => panel().getByRole(role, { name, exact: true });
const drawn = (selector, hasText) => panel().locator(`.screens-frame ${selector}`, { hasText });
const chosen = (hasText) => panel().locator("[role=treeitem][aria-selected=true]", { hasText });

async function saved(path = HUD) {
  await settled(editor.page);
  return readLevel(editor.dir, path);
}

async function type(label, text) {
  await named("textbox", label).fill(text);
  await editor.page.keyboard.press("Enter");
}

test("an element is added, bound with the picker, moved and undone", async () => {
  const { page } = editor;
  await page.evaluate(() => window.editor.openFile("ui/hud.screen.json"));
  // The preview has no size until it has been measured.
  await drawn("p", "Hello").waitFor();
  const { x, y, width, height } = await drawn("p", "Hello").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await chosen("hud.hello").waitFor();

  await named("button", "Element").click();
  await page.getByRole("menuitem", { name: "Icons" }).click();
  await chosen("icons").waitFor();
  await named("button", "Choose max").click();
  await page.getByRole("option", { name: /^player\.Health\.max/ }).click();
  await drawn('[role=meter][aria-valuemax="4"]').waitFor();
  await editor.screenshot("editor-screens");

  await chosen("icons").dragTo(panel().getByRole("treeitem", { name: "row" }));
  await drawn(".row > .icons").waitFor();
  const icons = { type: "icons", value: 2, max: "player.Health.max" };
  assert.deepEqual((await saved()).children[1].children, [icons]);
  await page.evaluate(() => window.editor.runCommand("edit.undo"));
  await drawn(".screen > .icons").waitFor();
  assert.deepEqual((await saved()).children[1], icons);
});

test("a ready-made screen is copied when it is changed, and the preview follows a file", async () => {
  await named("combobox", "Screen").selectOption({ label: "pause (ready-made)" });
  await panel().getByRole("treeitem", { name: "menu.paused" }).click();
  await type("Text", "hud.hello");
  await drawn("h2", "Hello").waitFor();
  assert.equal((await saved("ui/pause.screen.json")).children[0].children[1].id, "resume");

  writeFiles(editor.dir, {
    "ui/pause.screen.json": screen({ type: "text", text: "{player.Helth.max}" }),
  });
  await panel().getByText('Did you mean "Health"?').waitFor();
  writeFiles(editor.dir, { "ui/pause.screen.json": screen({ type: "text", text: "hud.hello" }) });
  await drawn(".screen > p", "Hello").waitFor();
});

test("quick changes are all kept, and a Delete that is held takes one element", async () => {
  const CREDITS = "ui/credits.screen.json";
  await named("combobox", "Screen").selectOption({ label: "credits (ready-made)" });
  await panel().getByRole("treeitem", { name: "credits.lines" }).click();
  await chosen("credits.lines").waitFor();
  const fields = [
    await named("textbox", "Text").elementHandle(),
    await named("textbox", "When").elementHandle(),
  ];
  // No answer can come between these.
  await editor.page.evaluate((fields) => {
    for (const [at, text] of ["Thanks", "true"].entries()) {
      fields[at].focus();
      fields[at].select();
      document.execCommand("insertText", false, text);
      fields[at].blur();
    }
  }, fields);
  const lines = () => readLevel(editor.dir, CREDITS).children[0].children;
  await chosen("Thanks").waitFor();
  await named("button", "Duplicate the element").click();
  await panel().getByRole("treeitem", { name: "Thanks" }).nth(1).waitFor();
  const before = lines();
  const at = before.findLastIndex(({ text }) => text === "Thanks");
  assert.equal(`${before[at - 1].when}`, "true");

  const press = (...repeats) =>
    named("tree", "Elements").evaluate((tree, repeats) => {
      for (const repeat of repeats) {
        tree.dispatchEvent(new KeyboardEvent("keydown", { key: "Delete", repeat, bubbles: true }));
      }
    }, repeats);
  await panel().locator("[role=treeitem]:has-text('Thanks') + [aria-selected=true]").waitFor();
  await press(false, false, true);
  await chosen("panel").waitFor();
  await press(true);
  await settled(editor.page);
  assert.deepEqual(lines(), before.toSpliced(at, 1));
  await named("combobox", "Screen").selectOption({ label: "pause" });
});

test("text is translated in a table, and shown in its language", async () => {
  await named("button", "Text").click();
  await type("hud.hello in Français", "Bonjour");
  await named("combobox", "Language").selectOption({ label: "Français" });
  await drawn("p", "Bonjour").waitFor();
  assert.deepEqual((await saved("ui/fr.strings.json")).strings, { "hud.hello": "Bonjour" });
  assert.deepEqual(editor.errors, []);
});
