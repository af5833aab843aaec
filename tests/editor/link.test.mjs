// The page and its server: two tabs, an agent, a crash, another project and another origin.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { connect, contents, move, yard } from "../agents/agent.mjs";
import { newPage } from "../browser/harness.mjs";
import {
  entities,
  level,
  openEditor,
  project,
  serveEditor,
  settled,
  sharedEditor,
  until,
  writeFiles,
} from "./harness.mjs";

const dir = yard({ "notes.md": "First." });
const editor = sharedEditor(dir);
after(() => editor.server.stop());

const showsAt = (page, x) =>
  until(page, (x) => window.editor.stage.entity("crate").components.Transform.position[0] === x, x);
const linkIs = (page, wanted) =>
  until(page, (wanted) => window.editor.project.state.getState().link === wanted, wanted);
const named = (name, at = dir) => Object.values(entities(at)).filter((it) => it.name === name);

/** Starts a call, whose promise the page keeps in `window.answers`. */
function begin(page, operation, args) {
  const call = ([operation, args]) => {
    window.answers = [...(window.answers ?? []), window.editor.project.call(operation, args)];
  };
  return page.evaluate(call, [operation, args]);
}

async function restart() {
  editor.server = await serveEditor(dir, { port: editor.server.port });
  await linkIs(editor.page, "open");
  await settled(editor.page);
}

test("an agent's edit shows in two tabs, and Ctrl+Z in either undoes it in both", async (t) => {
  const other = await openEditor(t, dir, { server: editor.server });
  const pages = [editor.page, other.page];
  const agent = await connect(dir);
  await agent.call("scene_set_property", move("crate", 9));
  await Promise.all(pages.map((page) => showsAt(page, 9)));

  await other.page.keyboard.press("Control+z");
  await Promise.all(pages.map((page) => showsAt(page, 5)));
  assert.deepEqual(entities(dir).crate.components.Transform.position, [5, 1, 0]);

  const create = (name) => window.editor.stage.edit("Create", [{ op: "create", name }]);
  const made = await Promise.all(pages.map((page) => page.evaluate(create, "Twin")));
  assert.equal(named("Twin").length, 2);
  for (const page of pages) {
    await until(page, (ids) => ids.every((id) => window.editor.stage.entity(id)), made.flat());
  }
  assert.deepEqual([editor.errors, other.errors], [[], []]);
  await agent.client.close();
});

test("after kill -9 the page says so, reconnects, and makes each change once", async () => {
  const { page } = editor;
  await page.evaluate(async () => {
    await window.editor.project.read("notes.md");
    await window.editor.project.call("codegen_write_file", {
      path: "notes.md",
      content: "Second.",
    });
    // The next call is carried out, and the page never hears of it.
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      WebSocket.prototype.send = send;
      window.deafTo = this;
      send.call(this, text);
    };
    const data = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
    Object.defineProperty(MessageEvent.prototype, "data", {
      get() {
        return this.target === window.deafTo ? "{}" : data.get.call(this);
      },
    });
  });
  await begin(page, "scene_create_entity", { name: "In flight" });
  while (named("In flight").length === 0) await new Promise((wake) => setTimeout(wake, 20));
  await editor.server.kill();
  await page.getByText("The server does not answer.").waitFor();

  await page.evaluate(() => {
    void window.editor.stage.edit("Create", [{ op: "create", id: "late", name: "Meanwhile" }]);
    const files = [{ path: "a/b.txt", content: new Blob(["sent"]) }];
    window.answers.push(window.editor.project.upload(files));
  });
  await begin(page, "codegen_write_file", { path: "notes.md", content: "Third." });
  const all = entities(dir);
  all.crate.components.Transform.position = [7, 1, 0];
  writeFiles(dir, { "scenes/main.level.json": level(Object.values(all)) });
  await restart();

  const [made, folder, saved] = await page.evaluate(() => Promise.all(window.answers.splice(0)));
  assert.deepEqual(
    named("In flight").map((it) => it.id),
    [made.id],
  );
  assert.equal(named("Meanwhile").length, 1);
  assert.deepEqual([saved.status, contents(dir)["notes.md"]], ["done", "Third."]);
  assert.deepEqual(contents(folder), { "a/b.txt": "sent" });
  await showsAt(page, 7);
  await until(page, (ids) => ids.every((id) => window.editor.stage.entity(id)), [made.id, "late"]);
  assert.equal(await page.getByText("The server does not answer.").count(), 0);
});

test("another project at the same address is sent nothing", async () => {
  const { page } = editor;
  await editor.server.kill();
  await linkIs(page, "lost");
  await begin(page, "scene_create_entity", { name: "Homesick" });
  const elsewhere = project([]);
  const before = contents(elsewhere);
  const stranger = await serveEditor(elsewhere, { port: editor.server.port });
  await page.getByText("Another project, “test”, is served at this address.").waitFor();
  await stranger.stop();
  assert.deepEqual(contents(elsewhere), before);

  await restart();
  assert.equal(named("Homesick").length, 1);
});

test("a request that is too large is refused, and the link stays up", async () => {
  const outcome = await editor.page.evaluate(async () => {
    const { project } = window.editor;
    const write = (content) =>
      project.call("codegen_write_file", { path: "big.md", content }).catch((it) => it.problems);
    const [[large], [odd]] = [await write("é".repeat(33 << 20)), await write("\ud800")];
    return [large.code, odd.code, project.state.getState().link];
  });
  assert.deepEqual(outcome, ["T1501", "T1500", "open"]);
});

test("another origin can neither read, connect, upload nor frame", async (t) => {
  const site = createServer((_, response) => response.end("<!doctype html><title>Other</title>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  const { page } = await newPage({ width: 300, height: 200 });
  t.after(() => page.close().then(() => site.close()));
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  const { url } = editor;
  const key = await editor.page.evaluate(() => window.editor.project.state.getState().key);
  const framed = page.waitForResponse((it) => it.request().resourceType() === "document");

  const outcomes = await page.evaluate(
    async ({ url, key }) => {
      const fetched = (path, options) =>
        fetch(url + path, options).then(
          () => "allowed",
          () => "refused",
        );
      const heard = (target, success) =>
        new Promise((resolve) => {
          target.addEventListener(success, () => resolve("allowed"));
          target.addEventListener("error", () => resolve("refused"));
        });
      const add = (tag, src) =>
        document.body.appendChild(Object.assign(document.createElement(tag), { src }));
      const socket = new WebSocket(`${url.replace("http", "ws")}socket?tab=aaaaaaaa&since=0`);
      const upload = `upload?key=${key}&tab=aaaaaaaa&batch=0&path=a.png&size=1`;
      add("iframe", url);
      return Promise.all([
        heard(socket, "open"),
        heard(add("script", `${url}three.core.js`), "load"),
        fetched(""),
        fetched("editor.js", { mode: "no-cors" }),
        fetched("parcel/0", { mode: "no-cors" }),
        fetched(upload, { method: "PUT", body: "x" }),
      ]);
    },
    { url, key },
  );
  assert.deepEqual(outcomes, Array(6).fill("refused"));
  assert.equal((await framed).status(), 403);
  // A browser that does not say where a request comes from is told not to frame it.
  assert.equal((await fetch(url)).headers.get("content-security-policy"), "frame-ancestors 'none'");
});
