// The Code panel, by mouse and keyboard.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { env } from "../browser/harness.mjs";
import {
  LEVEL,
  loaded,
  project,
  readText,
  root,
  serveEditor,
  settled,
  sharedEditor,
  told,
  until,
  writeFiles,
} from "./harness.mjs";

const WINDOWS = "\uFEFFexport const one = 1;\r\nexport const two = 2;\r\n";
const NOTES = "notes.md";
const dir = project([{ id: "box", components: { Transform: {} } }], {
  "scripts/windows.ts": WINDOWS,
  [NOTES]: "first\n",
});
env.TREFOIL_TSC = join(root, "node_modules", "typescript", "bin", "tsc");
const editor = sharedEditor(dir);
let secondServer;
after(() => secondServer?.stop());

const panel = () => editor.page.locator("[data-panel=code]");
const button = (name) => panel().getByRole("button", { name, exact: true });
const tab = (name) => panel().getByRole("tab", { name, exact: true });
const text = (path) => panel().getByRole("textbox", { name: path });
const lines = (path) => text(path).locator(".cm-line").allTextContents();
const shows = (path, words) => text(path).getByText(words).first().waitFor();
const press = (keys) => editor.page.keyboard.press(keys);
const type = (words) => editor.page.keyboard.type(words);

async function open(path) {
  await editor.page.evaluate((path) => window.editor.openFile(path), path);
  await until(editor.page, (path) => document.activeElement.ariaLabel === path, path);
}

async function append(path, words) {
  await text(path).click();
  await press("ControlOrMeta+End");
  await editor.page.keyboard.insertText(words);
}

async function save(name) {
  await press("ControlOrMeta+s");
  await tab(name).waitFor();
}

test("a script opens from the list, and is saved with its byte-order mark and line ends", async () => {
  const path = "scripts/windows.ts";
  await editor.page.getByRole("tab", { name: "Code" }).click();
  await button(path).click();
  await append(path, "// three");
  await press("Enter");
  await tab("windows.ts, unsaved").waitFor();
  assert.equal(readText(dir, path), WINDOWS);
  await save("windows.ts");
  assert.equal(readText(dir, path), `${WINDOWS}// three\r\n`);

  // The text's own undo leaves the project's history, and so the file, alone.
  await press("ControlOrMeta+z");
  await tab("windows.ts, unsaved").waitFor();
  await settled(editor.page);
  assert.equal(readText(dir, path), `${WINDOWS}// three\r\n`);
  await press("ControlOrMeta+Shift+Z");
  await tab("windows.ts").waitFor();
});

test("the compiler's errors are marked where they are, and go when they are mended", async () => {
  const path = "scripts/windows.ts";
  await append(path, "const = 4;");
  await save("windows.ts");
  const problems = panel().getByRole("region", { name: "Problems" });
  await problems.getByText("T0301").first().waitFor();
  const marked = text(path).locator(".cm-line", {
    has: editor.page.locator(".cm-lintRange-error"),
  });
  assert.equal(await marked.first().textContent(), "const = 4;");
  await press("Shift+Home");
  await press("Backspace");
  await save("windows.ts");
  await problems.waitFor({ state: "detached" });
});

test("a new script works, and completion brings in what it uses", async () => {
  const path = "scripts/lava-lamp.ts";
  await button("New script").click();
  await editor.page.getByRole("textbox", { name: "Name" }).fill("Lava lamp");
  await press("Enter");
  await shows(path, "LavaLamp");
  await until(editor.page, () =>
    window.editor.stage.state.getState().schemas.some(({ name }) => name === "LavaLamp"),
  );

  const offered = (name) => panel().getByRole("option", { name }).first();
  await append(path, "export const size: string = ");
  await type("Healt");
  await offered(/^Health/).click();
  assert.match((await lines(path)).join("\n"), /f32, Transform, Health \} from "trefoil"/);
  await type(";\nLavaL");
  await offered(/^LavaLamp/).waitFor();
  await type("amp.");
  await offered(/^speed/).waitFor();
  await press("Shift+Home");
  await type("world.spawnP");
  await offered(/^spawnPrefab/).waitFor();
  await press("Shift+Home");
  await press("Backspace");
  await save("lava-lamp.ts");
  assert.deepEqual(
    await editor.page.evaluate(() => window.editor.project.state.getState().problems),
    [],
  );
});

test("type errors follow a save", async () => {
  // The template has none, so this is the one that the last test has typed.
  await button("1 type problem").waitFor();
  assert.equal(
    await text("scripts/lava-lamp.ts").locator(".cm-lintRange-error").textContent(),
    "size",
  );
});

test("search and going to a line move the cursor", async () => {
  await press("ControlOrMeta+f");
  await type("Math.cos");
  await press("Enter");
  await press("Escape");
  await panel()
    .getByText(/^Line 17,/)
    .waitFor();
  await press("ControlOrMeta+g");
  await editor.page.getByRole("dialog").waitFor();
  await type("7:3\n");
  await button("Line 7, column 3").waitFor();
});

test("a change from outside reloads clean text, and never replaces unsaved text", async () => {
  await open(NOTES);
  writeFiles(dir, { [NOTES]: "second\n" });
  await shows(NOTES, "second");
  await append(NOTES, "mine");
  writeFiles(dir, { [NOTES]: "third\n" });
  await shows("The version on disk", "third");
  await press("ControlOrMeta+s");
  await told(editor.page, "notes.md is not saved");
  assert.deepEqual([readText(dir, NOTES), await lines(NOTES)], ["third\n", ["second", "mine"]]);

  await button("Take theirs").click();
  await tab(NOTES).waitFor();
  assert.deepEqual(await lines(NOTES), ["third", ""]);
  await press("ControlOrMeta+z");
  assert.deepEqual(await lines(NOTES), ["second", "mine"]);

  rmSync(join(dir, NOTES));
  await button("Discard mine").waitFor();
  await button("Keep mine").click();
  await save(NOTES);
  assert.equal(readText(dir, NOTES), "second\nmine");
});

test("unsaved text outlasts the panel, the page and the server", async () => {
  await append(NOTES, " and more");
  await editor.page.getByRole("tab", { name: "Code" }).click({ button: "middle" });
  await panel().waitFor({ state: "detached" });
  await editor.page.reload();
  await loaded(editor.page);
  await editor.page.getByRole("button", { name: "notes.md unsaved" }).click();
  await shows(NOTES, "mine and more");

  await editor.server.kill();
  await append(NOTES, " still");
  await press("ControlOrMeta+s");
  secondServer = await serveEditor(dir, { port: editor.server.port });
  await tab(NOTES).waitFor();
  assert.equal(readText(dir, NOTES), "second\nmine and more still");
});

test("a level with a merge conflict opens at it, and is resolved with a click", async () => {
  const sides = ["Ours", "Theirs"].map((name) => `  "name": "${name}",\n`);
  const conflict = `<<<<<<< ours\n${sides.join("=======\n")}>>>>>>> theirs\n`;
  const sound = readText(dir);
  writeFiles(dir, { [LEVEL]: sound.replace('  "name": "Main",\n', conflict) });
  await editor.page.getByRole("button", { name: "Mend it as text" }).click();
  await panel().getByText("T0103").waitFor();
  await button("Keep theirs").click();
  await save("main.level.json");
  assert.equal(readText(dir), sound.replace("Main", "Theirs"));

  // A level is not saved with a new error.
  await text(LEVEL).getByText("Transform").dblclick();
  await type("PointL");
  await panel()
    .getByRole("option", { name: /^PointLight/ })
    .waitFor();
  await type("\\");
  await press("ControlOrMeta+s");
  await panel().getByText("T0102").waitFor();
  assert.equal(readText(dir), sound.replace("Main", "Theirs"));
  await button("Close main.level.json").click();
  await editor.page.getByRole("button", { name: "Discard" }).click();
  await tab("main.level.json, unsaved").waitFor({ state: "detached" });
  assert.deepEqual(
    editor.errors.filter((it) => !/WebSocket/.test(it)),
    [],
  );
});
