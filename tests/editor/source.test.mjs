// The Source control panel, by mouse and keyboard, on a real repository.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { env } from "../browser/harness.mjs";
import {
  entities,
  LEVEL,
  makeProject,
  project,
  readText,
  sharedEditor,
  until,
  writeFiles,
} from "./harness.mjs";

const NAME = "<img src=x onerror=alert(1)>";
const dir = project(
  [{ id: "box", name: NAME, components: { Transform: { position: [1, 0, 0] } } }],
  {
    "notes.md": "one\ntwo\n",
    ".env": "KEY=1\n",
  },
);

// Git knows nobody, and reads none of the user's settings.
const settings = join(
  makeProject({ config: "[user]\nuseConfigOnly\n[init]\ndefaultBranch=main\n" }),
  "config",
);
for (const name of Object.keys(env)) if (name.startsWith("GIT_")) delete env[name];
Object.assign(env, {
  GIT_CONFIG_GLOBAL: settings,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CEILING_DIRECTORIES: dirname(dir),
});

const editor = sharedEditor(dir);
const git = (...args) => spawnSync("git", args, { cwd: dir, env, encoding: "utf8" }).stdout.trim();
const panel = () => editor.page.locator("[data-panel=source]");
const button = (name) => panel().getByRole("button", { name, exact: true });
const box = (path) => panel().getByRole("checkbox", { name: `Commit ${path}` });
const says = (words) => panel().getByText(words).first().waitFor();
const edit = (...edits) =>
  editor.page.evaluate((edits) => window.editor.stage.edit("Edit", edits), edits);
const move = (x) =>
  edit({
    op: "setField",
    entity: "box",
    component: "Transform",
    field: "position",
    value: [x, 0, 0],
  });

async function commit(message) {
  await panel().getByRole("textbox", { name: "Commit message" }).fill(message);
  await editor.page.keyboard.press("ControlOrMeta+Enter");
}

async function committed(message) {
  await commit(message);
  await panel().getByRole("region", { name: "Recent commits" }).getByText(message).waitFor();
}

test("it makes a repository, asks for an identity, and commits no private file", async () => {
  await editor.page.getByRole("tab", { name: "Source control" }).click();
  await button("Make a repository").click();
  await editor.page.getByRole("button", { name: "Branch: main" }).waitFor();
  await says("1 private file is left out.");
  await commit("Start");
  await says("Git does not know who you are.");

  git("config", "user.name", "Ada");
  git("config", "user.email", "ada@example.invalid");
  await button("Commit 3 files").click();
  await says("Nothing has changed since the last commit.");
  assert.deepEqual(git("ls-files").split("\n"), ["notes.md", "project.json", LEVEL]);
  assert.equal(git("log", "--format=%s"), "Start");
});

test("a level's changes come by entity and field, and a click selects the entity", async () => {
  await move(2.5);
  await edit({ op: "create", id: "lamp", name: "Lamp", components: { PointLight: {} } });
  await button(`${LEVEL}, changed`).click();
  await button("Lamp, added").waitFor();
  const fields = panel().locator(".source-fields");
  assert.equal(await fields.textContent(), "Transform.position[1, 0, 0] → [2.5, 0, 0]");
  await button(`${NAME}, changed`).click();
  await until(editor.page, () => window.editor.selection.get()[0] === "box");
  await move(3);
  await says("[3, 0, 0]");
});

test("other text is compared by line, and only the ticked files are committed", async () => {
  writeFiles(dir, { "notes.md": "one\nthree\n" });
  await button("notes.md, changed").click();
  await says("+three");
  assert.deepEqual(await panel().locator("pre").allTextContents(), [" one", "-two", "+three"]);
  await box("notes.md").click();
  await committed("Hang a lamp");
  assert.equal(git("show", "--format=", "--name-only"), LEVEL);
  assert.equal(await box("notes.md").isChecked(), false);
});

test("a hook that refuses is quoted, and the message is kept", async () => {
  const hook = ".git/hooks/pre-commit";
  writeFiles(dir, { [hook]: "#!/bin/sh\necho The tests have failed.\nexit 1\n" });
  chmodSync(join(dir, hook), 0o755);
  await box("notes.md").click();
  await commit("Count on");
  await says(/A git hook has refused the commit.\s+The tests have failed/);
  rmSync(join(dir, hook));
  await button("Commit 1 file").click();
  await says("Nothing has changed since the last commit.");
  assert.equal(git("log", "-1", "--format=%s"), "Count on");
});

test("the driver is one click, and a true conflict is marked, resolved and committed", async () => {
  git("config", "--unset", "merge.trefoil.driver");
  git("switch", "--create", "other");
  await editor.page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await editor.page.getByRole("button", { name: "Branch: other" }).waitFor();
  await button("Merge by entity").click();
  await button("Merge by entity").waitFor({ state: "detached" });

  const base = readText(dir);
  for (const [branch, x, id] of [
    ["other", 7, "theirs"],
    ["main", 5, "ours"],
  ]) {
    git("switch", branch);
    const level = JSON.parse(base);
    level.entities[0].components.Transform.position[0] = x;
    level.entities.push({ id });
    writeFiles(dir, { [LEVEL]: level });
    git("commit", "--all", "--message", `Move the box to ${x}`);
  }
  git("merge", "other");
  await button(`${LEVEL}, conflict`).hover();
  await box(LEVEL).click();
  await commit("Merge");
  await says("still has conflict markers");

  await button(`${LEVEL}, conflict`).hover();
  await button(`Open ${LEVEL}`).click();
  await editor.page.getByRole("button", { name: "Keep theirs" }).click();
  await editor.page.keyboard.press("ControlOrMeta+s");
  await editor.page.getByRole("tab", { name: "main.level.json", exact: true }).last().waitFor();
  await until(editor.page, () => window.editor.stage.state.getState().status === "ready");
  await committed("Merge the other branch");
  assert.deepEqual(Object.keys(entities(dir)), ["box", "lamp", "ours", "theirs"]);
  assert.deepEqual(entities(dir).box.components.Transform.position, [7, 0, 0]);
  assert.equal(git("rev-parse", "HEAD^2"), git("rev-parse", "other"));
  assert.deepEqual(editor.errors, []);
});
