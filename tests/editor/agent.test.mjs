// The Agent panel, with the real MCP client on the other side.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, move, yard } from "../agents/agent.mjs";
import { entities, readText, settled, sharedEditor, until } from "./harness.mjs";

const dir = yard();
const editor = sharedEditor(dir);
let agent;

const panel = () => editor.page.locator("[data-panel=agent]");
const row = (text) => panel().getByRole("option").filter({ hasText: text });
const details = () => panel().getByRole("region", { name: "Details" });
const press = (name) => details().getByRole("button", { name, exact: true }).click();
const crateX = () => entities(dir).crate.components.Transform.position[0];

test("with no agent, it says how to connect one", async () => {
  await editor.page.getByRole("tab", { name: "Agent" }).click();
  await panel().getByText("trefoil mcp", { exact: true }).waitFor();
});

test("it lists reads, plays and refusals, with their arguments and results", async () => {
  agent = await connect(dir, { name: "<img src=x onerror=alert(1)>" });
  await agent.call("scene_query", {});
  await agent.call("runtime_run", { ticks: 2 });
  await agent.refused("scene_set_property", move("crat", 1));
  await row("scene_set_property").getByRole("img", { name: "Refused" }).waitFor();
  const lines = await panel().getByRole("option").allInnerTexts();
  assert.deepEqual(
    lines.map((line) => line.split("\n")[0]),
    ["scene_set_property", "runtime_run", "scene_query"],
  );
  assert.match(lines[1], /ticks: 2\n[\d.<]+ m?s\n/);
  assert.match(
    await details().innerText(),
    /<img src=x onerror=alert\(1\)>[\s\S]*entity: crat,[\s\S]*"crat"/,
  );
  assert.equal(await editor.page.locator("img[src=x]").count(), 0);
});

test("a change shows its diff, selects what it touched, and is reverted by itself", async () => {
  await agent.call("scene_set_property", move("crate", 8));
  await agent.call("codegen_write_file", { path: "notes.md", content: "one\n" });
  await details().getByText("+one").waitFor();

  await row("Set Transform.position of crate").click();
  await until(editor.page, () => window.editor.selection.get().join() === "crate");
  await details().locator("ins").waitFor();
  assert.deepEqual(await details().locator("h4, del, ins").allInnerTexts(), [
    "Crate",
    "[5, 1, 0]",
    "[8, 0, 0]",
  ]);
  await editor.screenshot("editor-agent");

  await press("Revert");
  await details().getByText("Reverted").waitFor();
  assert.deepEqual([crateX(), readText(dir, "notes.md")], [5, "one\n"]);
  await press("Make again");
  await settled(editor.page);
  assert.equal(crateX(), 8);
});

test("what waits is counted in the status bar, and accepted or rejected", async () => {
  const { page } = editor;
  await agent.call("scene_destroy_entity", { entity: "floor" });
  await agent.call("scene_destroy_entity", { entity: "crate" });
  await page.getByRole("button", { name: "2 to review" }).click();
  await details().getByText('since it deletes the entity "floor"').waitFor();
  await details().getByText("removed").waitFor();
  await editor.screenshot("editor-agent-review");

  await press("Reject");
  await details().getByText('since it deletes the entity "crate"').waitFor();
  assert.ok(entities(dir).crate);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await until(page, () => !window.editor.stage.entity("crate"));
  assert.deepEqual(Object.keys(entities(dir)), ["floor", "player"]);
  await page.getByText("to review").first().waitFor({ state: "detached" });
});

test("all that waits is accepted at once, in order", async () => {
  const { page } = editor;
  const shy = await connect(dir, { name: "shy", flags: ["--trust", "suggest"] });
  for (const id of ["a", "b"]) await shy.call("scene_create_entity", { id });
  await page.getByRole("button", { name: "2 to review" }).waitFor();
  await row("Create b").getByRole("img", { name: "Waits for review" }).waitFor();
  await panel().getByRole("button", { name: "Accept all…" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Accept all" }).click();
  await until(page, () => window.editor.project.state.getState().waiting === 0);
  assert.deepEqual(Object.keys(entities(dir)).slice(2).sort(), ["a", "b"]);
  await panel().getByRole("option").first().getByRole("img", { name: "A change" }).waitFor();
  assert.match(await panel().getByRole("option").first().innerText(), /^Create b\nagent shy/);
});

test("the whole history has the person's changes too", async () => {
  const { page } = editor;
  await page.evaluate(() => window.editor.stage.edit("My own", [{ op: "create", name: "Mine" }]));
  assert.equal(await row("My own").count(), 0);
  await panel().getByRole("button", { name: "Whole history" }).click();
  await row("My own").waitFor();
  assert.equal(await row("scene_query").count(), 0);
  await panel().getByRole("listbox").press("ArrowDown");
  await details().getByText("Create b").waitFor();
  assert.deepEqual(editor.errors, []);
});
