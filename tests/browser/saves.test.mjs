// Saves in a real IndexedDB, and in files: what lasts, what is refused, and what the player is told.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  binary,
  env,
  keep,
  makeProject,
  openGame,
  project,
  trefoil,
  writeFiles,
} from "./harness.mjs";

const SCRIPT = `import { defineEvent, defineResource, defineSystem, i32, SaveFailed, text } from "trefoil";
const Purse = defineResource("Purse", { coins: i32(), owner: text() }, { persist: true });
const Failure = defineResource("Failure", { reason: text() });
const Earned = defineEvent("Earned", { owner: text() });
defineSystem({
  id: "purse",
  run({ events, saves, world }) {
    for (const { owner } of events.read(Earned)) {
      world.resource(Purse).coins += 1;
      world.resource(Purse).owner = owner;
      saves.write("main", { label: owner });
    }
    for (const { reason } of events.read(SaveFailed)) world.resource(Failure).reason = reason;
  },
});`;
const OWNER = '<img src=x onerror="console.error(1)"> Zoë 🦊';

const game = () =>
  project([{ id: "thing", components: { Transform: {} } }], { "scripts/purse.ts": SCRIPT });

test("a save in the browser outlasts a reload, damage, and storage that refuses", async (t) => {
  const dir = game();
  const { page, errors } = await openGame(t, dir);
  const send = (event, values = {}) =>
    page.evaluate(
      async (request) => {
        const { game } = window.trefoil;
        game.engine.viewRequest(JSON.stringify({ op: "send", ...request }));
        game.step(2);
        await game.companions.saves.settled();
        game.step(2);
        game.companions.afterFrame(0);
        return game.resources();
      },
      { event, values },
    );
  const reload = async () => {
    await page.reload();
    await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
    await page.evaluate(() => window.trefoil.ready);
  };

  // Chromium remembers that it has room, so this comes before any save.
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  assert.equal((await send("Earned", { owner: "Full" })).Failure.reason, "full");
  await page.getByText("Storage is full.").waitFor();
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await reload();

  await send("Earned", { owner: OWNER });
  await send("Earned", { owner: OWNER });
  await reload();
  const { Purse, SavedGames } = await send("LoadGame");
  assert.deepEqual([Purse, SavedGames.slots[0].label], [{ coins: 2, owner: OWNER }, OWNER]);
  const replay = await keep(page, dir, "recording");
  const { json } = trefoil(["run", dir, "--headless", "--replay", replay, "--json"]);
  assert.deepEqual([json.replay.matched, json.resources.Purse], [true, Purse]);

  await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const [{ name }] = await indexedDB.databases();
    const transaction = (await done(indexedDB.open(name))).transaction("slots", "readwrite");
    const slots = transaction.objectStore("slots");
    const record = await done(slots.get("main"));
    slots.put({ ...record, current: record.current.replace('"coins":2', '"coins":99') });
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  });
  await reload();
  const recovered = await send("LoadGame");
  assert.deepEqual([recovered.Purse.coins, recovered.Failure.reason], [1, "recovered"]);

  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  });
  await reload();
  assert.equal((await send("Earned", { owner: "Blocked" })).Failure.reason, "blocked");
  await page.getByText("This browser blocks storage.").waitFor();
  assert.deepEqual((await send("LoadGame")).Purse, { coins: 1, owner: "Blocked" });
  assert.deepEqual(errors, []);
});

test("a save in files outlasts the process, damage, and a folder that cannot be made", () => {
  const [dir, outside] = [game(), makeProject()];
  const saves = join(outside, "saves");
  const run = (events, folder = saves) => {
    writeFiles(outside, { "input.json": events.map((event, at) => ({ tick: 5 * at, event })) });
    const flags = ["--ticks", "30", "--input", join(outside, "input.json"), "--saves", folder];
    return trefoil(["run", dir, "--headless", ...flags, "--json"]);
  };
  run(["Earned", "Earned"]);
  assert.deepEqual(readdirSync(saves).sort(), ["slot-main.json", "slot-main.previous.json"]);
  assert.equal(run(["LoadGame"]).json.resources.Purse.coins, 2);

  const half = readFileSync(join(saves, "slot-main.json")).subarray(0, 90);
  writeFiles(saves, { "slot-main.json": half });
  const { Purse, Failure } = run(["LoadGame"]).json.resources;
  assert.deepEqual([Purse.coins, Failure.reason], [1, "recovered"]);

  const { status, json } = run(["Earned"], join(saves, "slot-main.json", "inside"));
  assert.deepEqual([status, json.diagnostics.map(({ code }) => code)], [1, ["T0753"]]);
});

test("a game that is killed in the middle of writing has a sound save", async () => {
  const [dir, saves] = [game(), makeProject()];
  const always = Array.from({ length: 50_000 }, (_, tick) => ({ tick, event: "Earned" }));
  writeFiles(dir, {
    "always.json": JSON.stringify(always),
    "load.json": [{ tick: 0, event: "LoadGame" }],
  });
  const args = (input, ticks) => [
    "run",
    dir,
    "--headless",
    "--saves",
    saves,
    "--input",
    join(dir, input),
    "--ticks",
    ticks,
  ];
  // Each save makes, writes and renames two files, so these fall on different steps of one.
  for (const changes of [20, 23, 26]) {
    let left = changes;
    const child = spawn(binary, args("always.json", "50000"), { env, stdio: "ignore" });
    const watcher = watch(saves, () => --left === 0 && child.kill("SIGKILL"));
    const [code] = await once(child, "close");
    watcher.close();
    const { Purse, Failure } = trefoil([...args("load.json", "5"), "--json"]).json.resources;
    assert.deepEqual([code, Purse.coins > 0, Failure.reason], [null, true, ""]);
  }
});
