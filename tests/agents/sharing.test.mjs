// One project, many writers: editors outside, a second server, the command line, and sudden death.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { binary, env, makeProject, trefoil, writeFiles } from "../browser/harness.mjs";
import { connect, contents, entities, LEVEL, move, yard } from "./agent.mjs";

function replaceIn(file, old, now) {
  assert.ok(readFileSync(file, "utf8").includes(old));
  const text = readFileSync(file, "utf8").replace(old, now);
  // In place, and never empty: the watcher may look at any moment.
  writeFileSync(file, text, { flag: "r+" });
  truncateSync(file, Buffer.byteLength(text));
}

test("a level that is edited from outside is picked up, and its edit outlives an undo", async () => {
  const dir = yard();
  const [agent, file] = [await connect(dir), join(dir, LEVEL)];
  await agent.call("scene_set_property", move("crate", 1));
  // The same size and the same time, as a quick save can have.
  const { atime, mtime } = statSync(file);
  replaceIn(file, '"Crate"', '"Chest"');
  utimesSync(file, atime, mtime);
  await agent.call("scene_set_property", move("player", 2));
  assert.equal(entities(dir).crate.name, "Chest");
  const { changes } = await agent.call("history");
  assert.deepEqual([changes[1].by, changes[1].files[0].changed], ["outside", ["crate"]]);

  assert.match((await agent.refused("history", { action: "undo", change: 2 })).cause, /outside/);
  await agent.call("history", { action: "undo", steps: 2 });
  const { crate, player } = entities(dir);
  assert.deepEqual([crate.name, crate.components.Transform], ["Chest", { position: [5, 1, 0] }]);
  assert.deepEqual(player.components.Transform, {});

  await agent.call("scene_set_property", move("crate", 3));
  replaceIn(file, "[3, 0, 0]", "[4, 0, 0]");
  assert.equal((await agent.refused("history", { action: "undo" })).code, "T0119");

  appendFileSync(file, "<<<<<<< half a merge");
  assert.ok((await agent.refused("scene_set_property", move("crate", 5))).line > 1);
});

test("a script that someone else has changed is not replaced unseen", async () => {
  const path = "scripts/notes.ts";
  const dir = yard({ [path]: "\ufeff// one\r\n// two\r\n" });
  await sleep(20);
  const [agent, other] = [await connect(dir), await connect(dir, { name: "other" })];
  const write = (content) => ({ path, content });
  await agent.call("codegen_write_file", { path, edits: [{ old: "one\n// two", new: "1\n// 2" }] });
  assert.equal(readFileSync(join(dir, path), "utf8"), "\ufeff// 1\r\n// 2\r\n");
  await agent.call("codegen_write_file", write("// mine\n"));

  appendFileSync(join(dir, path), "// the user's\n");
  await agent.call("codegen_write_file", { path, edits: [{ old: "mine", new: "ours" }] });
  assert.equal((await agent.refused("codegen_write_file", write("// lost\n"))).code, "T1405");
  assert.equal((await agent.refused("codegen_write_file", { path, delete: true })).code, "T1405");
  assert.equal((await other.refused("codegen_write_file", write("// lost\n"))).code, "T1405");
  assert.equal((await agent.call("codegen_read_file", { path })).text, "// ours\n// the user's\n");
  await agent.call("codegen_write_file", write("// seen\n"));
});

test("an edit that came while no process owned the project is not replaced unseen either", async () => {
  const [dir, path] = [yard(), "notes.md"];
  const [owner, agent] = [await connect(dir), await connect(dir)];
  await agent.call("codegen_write_file", { path, content: "mine\n" });
  await owner.client.close();
  appendFileSync(join(dir, path), "the user's\n");
  await agent.call("codegen_write_file", { path, edits: [{ old: "mine", new: "ours" }] });
  assert.equal(
    (await agent.refused("codegen_write_file", { path, content: "lost" })).code,
    "T1405",
  );
});

test("undo takes back what was applied last, and a level can be mended an error at a time", async () => {
  const dir = yard();
  const agent = await connect(dir);
  const history = (action) => agent.call("history", { action });
  await agent.call("scene_create_entity", { id: "a" });
  await history("undo");
  await agent.call("scene_create_entity", { id: "b" });
  await history("redo");
  assert.deepEqual((await history("undo")).undoes, [1]);

  replaceIn(join(dir, LEVEL), '"Shape": {}', '"Shape": { "colour": 1, "sise": 2 }');
  const edits = [{ old: '"colour": 1, ', new: "" }];
  assert.equal(
    (await agent.call("codegen_write_file", { path: LEVEL, edits })).diagnostics[0].nearest,
    "size",
  );
});

test("a package that is installed later is found", async () => {
  const script = `import { defineComponent } from "trefoil"; import { name } from "names";
    export const Late = defineComponent(name);`;
  const dir = yard({ "scripts/late.ts": script });
  const [agent, add] = [await connect(dir), { entity: "crate", component: "Late" }];
  await agent.refused("scene_add_component", add);
  writeFiles(dir, {
    "node_modules/names/package.json": { type: "module", main: "index.js" },
    "node_modules/names/index.js": 'export const name = "Late";',
  });
  await agent.call("scene_add_component", add);
});

test("a guest hears of an owner that is suspended", {
  skip: process.platform === "win32",
}, async () => {
  const dir = yard();
  const [owner, guest] = [await connect(dir), await connect(dir)];
  process.kill(owner.pid, "SIGSTOP");
  const error = await guest
    .refused("scene_query")
    .finally(() => process.kill(owner.pid, "SIGCONT"));
  assert.equal(error.code, "T1422");
  assert.equal((await guest.call("history")).total, 0);
});

test("the watcher writes an outside edit into the journal with no call", async () => {
  const dir = yard();
  const agent = await connect(dir);
  await agent.call("scene_query");
  writeFileSync(join(dir, "notes.md"), "one");
  const journaled = () =>
    Object.values(contents(env.TREFOIL_STATE)).some((it) => it.includes("notes.md"));
  for (let tries = 0; !journaled(); tries++) {
    assert.ok(tries < 1200, "the watcher never reported");
    await sleep(50);
  }
});

test("two servers and the command line lose no edit, though the owner is killed", async () => {
  const dir = yard();
  const original = contents(dir);
  const [owner, ...guests] = [await connect(dir), await connect(dir), await connect(dir)];
  const create = (agent, id) => agent.call("scene_create_entity", { id });
  const ids = (prefix) => Array.from({ length: 40 }, (_, index) => `${prefix}${index}`);
  await Promise.all(
    [owner, ...guests].flatMap((it, at) => ids(`a${at}-`).map((id) => create(it, id))),
  );
  assert.equal(
    trefoil(["call", "scene_create_entity", '{"id":"typed"}', "--project", dir]).status,
    0,
  );

  // An entity with no id would be made twice if a repeated call were carried out twice.
  const late = guests.flatMap((it) =>
    ids("").map(() => it.call("scene_create_entity", { name: "Late" })),
  );
  await late[5];
  process.kill(owner.pid, "SIGKILL");
  const made = (await Promise.all(late)).map((reply) => reply.files[0].made[0]);
  const expected = [
    "floor",
    "crate",
    "player",
    "typed",
    ...made,
    ...[0, 1, 2].flatMap((at) => ids(`a${at}-`)),
  ];
  assert.deepEqual(Object.keys(entities(dir)).sort(), expected.sort());

  assert.equal(trefoil(["history", dir, "--undo", "-n", "1000"]).status, 0);
  assert.deepEqual(contents(dir), original);
  await guests[1].call("history", { action: "redo" });
  assert.equal(Object.keys(entities(dir)).length, expected.length);
});

test("servers with different state folders lose no edit either", async () => {
  const dir = yard();
  const agents = [
    await connect(dir),
    await connect(dir, { vars: { TREFOIL_STATE: makeProject() } }),
  ];
  const work = async (agent, prefix) => {
    for (let at = 0; at < 40; at++) await agent.call("scene_create_entity", { id: prefix + at });
  };
  await Promise.all([work(agents[0], "a"), work(agents[1], "b")]);
  assert.equal(Object.keys(entities(dir)).length, 83);
});

test("the command line's imports, moves and formatting are in the journal, and can be undone", async () => {
  const source = makeProject({ "wedge.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" });
  const dir = yard();
  const [original, agent] = [contents(dir), await connect(dir)];
  const run = (...args) => assert.equal(trefoil(args, { cwd: dir }).status, 0, args.join(" "));
  run("fmt");
  run("assets", "import", join(source, "wedge.obj"));
  await agent.call("scene_add_component", {
    entity: "crate",
    component: "Model",
    fields: { asset: "assets/wedge.obj" },
  });
  run("assets", "move", "assets/wedge.obj", "assets/props/ramp.obj");
  const { changes } = await agent.call("history");
  const by = ["command line", "agent tester", "command line", "command line"];
  assert.deepEqual(
    changes.map((change) => change.by),
    by,
  );
  const moved = contents(dir);
  run("history", "--undo", "-n", "4");
  assert.deepEqual(contents(dir), original);
  run("history", "--redo");
  assert.deepEqual(contents(dir), moved);
});

test("after 200 kills during edits, every acknowledged edit is there and every file parses", async (t) => {
  const dir = yard();
  const original = contents(dir);
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const acknowledged = [];
  let cutShort = 0;
  for (let round = 0; round < 200; round++) {
    // The official client waits for a clean end, so this one speaks the protocol itself.
    const server = spawn(binary, ["mcp", dir], { env, stdio: ["pipe", "pipe", "inherit"] });
    const send = (message) =>
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    server.stdin.on("error", () => {});
    const clientInfo = { name: "doomed", version: "1" };
    send({
      id: "hello",
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    });
    send({ method: "notifications/initialized" });
    for (let at = 0; at < 60; at++) {
      const id = `e${round}-${at}`;
      const params =
        at % 3 === 2
          ? {
              name: "codegen_write_file",
              arguments: { path: `data/${id}.json`, content: `"${id}"` },
            }
          : { name: "scene_create_entity", arguments: { id } };
      send({ id, method: "tools/call", params });
    }
    const [ended, before] = [once(server, "close"), acknowledged.length];
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result } = JSON.parse(line);
      if (id === "hello") continue;
      assert.ok(!result.isError, line);
      if (acknowledged.push(id) === before + 1)
        setTimeout(() => server.kill("SIGKILL"), random() * 30);
    }
    await ended;
    cutShort += acknowledged.length - before < 60;

    const level = entities(dir);
    const has = (id) =>
      id in level || JSON.parse(readFileSync(join(dir, `data/${id}.json`))) === id;
    assert.ok(acknowledged.every(has));
  }
  t.diagnostic(
    `${acknowledged.length} edits were acknowledged; ${cutShort} kills fell among edits`,
  );
  assert.ok(cutShort > 150);

  const agent = await connect(dir, { name: "doomed" });
  for (const [path, text] of Object.entries(contents(dir)))
    assert.doesNotThrow(() => JSON.parse(text), path);
  assert.equal(trefoil(["check", dir]).status, 0);
  // The journal is whole too: nothing looks as if it came from outside, and its tail can be undone.
  const { total, changes } = await agent.call("history");
  const count = () => Object.keys(entities(dir)).length + Object.keys(contents(dir)).length;
  assert.equal(changes[0].change, count() - 3 - Object.keys(original).length);
  const [steps, before] = [Math.min(total, 100), count()];
  await agent.call("history", { action: "undo", steps });
  assert.equal(count(), before - steps);
});
