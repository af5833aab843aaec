// The packed runtime in a fresh Vite app outside the checkout: the guide's steps, and then the rest of
// its API. The tests build on each other, as the guide does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Guide, npm } from "./guide.mjs";
import { makeProject, newPage, root, trefoil, writeFiles } from "./harness.mjs";
import { offerLoss } from "./loss.mjs";

const app = realpathSync(makeProject({ "package.json": { private: true, type: "module" } }));
const guide = new Guide("from-threejs.md", app);
const SIZE = { width: 320, height: 200 };

/** Opens the app, as built or else from Vite's own server, with a clock that only `frames` moves. */
async function open(t, { isBuilt = true } = {}) {
  const vite = await import(pathToFileURL(join(app, "node_modules/vite/dist/node/index.js")));
  const place = { host: "127.0.0.1", port: 0 };
  const config = { root: app, logLevel: "error", server: place, preview: place };
  if (isBuilt) await vite.build({ ...config, build: { minify: false } });
  const server = await (isBuilt
    ? vite.preview(config)
    : (await vite.createServer(config)).listen());
  const { page, errors, screenshot } = await newPage(SIZE);
  t.after(() => page.close().then(() => server.close()));
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on(
    "console",
    (message) => /multiple instances/i.test(message.text()) && errors.push(message.text()),
  );
  await page.addInitScript(() => {
    let [now, waiting, count] = [0, new Map(), 0];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    window.runFrames = (frames) => {
      for (let left = frames; left > 0; left--) {
        now += 100;
        const due = waiting;
        waiting = new Map();
        for (const callback of due.values()) callback(now);
      }
    };
  });
  await page.goto(server.resolvedUrls.local[0]);
  // This waits for the module that the page is running, with its `await`s.
  await page.evaluate(() =>
    import(document.querySelector("script[src*=main], script[src*=index]").src).then(() => {}),
  );
  const frames = (count) => page.evaluate((count) => window.runFrames(count), count);
  const score = () => page.evaluate(() => document.querySelector("output").value);
  const collect = async () => {
    await frames(2);
    await page.keyboard.down("KeyW");
    await frames(15);
    await page.keyboard.up("KeyW");
    assert.equal(await score(), "3");
  };
  return { page, errors, requests, screenshot, frames, score, collect };
}

function checkTypes() {
  const options = [
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "preserve",
    "--target",
    "es2022",
  ];
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...options, "main.ts"], {
    cwd: app,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
}

const share = (picture, isIt) => {
  let count = 0;
  for (let y = 0; y < SIZE.height; y++)
    for (let x = 0; x < SIZE.width; x++) count += isIt(...picture.at(x, y));
  return count / (SIZE.width * SIZE.height);
};
const isTomato = (r, g, b) => r > 150 && r > 1.8 * g && r > 1.8 * b;
const isLawn = (r, g, b) => g > 1.15 * r && g > 1.25 * b;

test("the hand-written game plays, and its rules pass a test once they are moved", async (t) => {
  npm(join(root, "web/runtime"), "pack", "--ignore-scripts", "--pack-destination", app);
  guide.follow("The game as it is");
  const { collect, errors } = await open(t);
  await collect();
  assert.deepEqual(errors, []);
  guide.follow("1. Move the state");
});

test("mounted under WebGLRenderer, it moves the app's meshes and fetches no presenter", async (t) => {
  guide.follow("2. Mount it");
  checkTypes();
  const { page, collect, frames, score, errors, requests } = await open(t, { isBuilt: false });
  await collect();
  await page.evaluate(() => document.querySelector("output").click());
  await frames(2);
  assert.equal(await score(), "0");
  await collect();
  assert.deepEqual([errors, requests.filter((url) => /webgpu/.test(url))], [[], []]);
});

test("the level is drawn beside the app's meshes, with one copy of Three.js", async (t) => {
  guide.follow("3. Let Trefoil draw");
  assert.deepEqual([guide.sections, guide.servers], [[], []]);
  checkTypes();
  const { collect, frames, screenshot, errors } = await open(t);
  await frames(2);
  const picture = await screenshot("library-guide");
  assert.ok(share(picture, isLawn) > 0.4 && share(picture, isTomato) > 0.002);
  await collect();
  assert.deepEqual(errors, []);
  const dist = join(app, "node_modules/@trefoil/runtime/dist");
  const code = readdirSync(dist).filter((name) => name.endsWith(".js"));
  assert.ok(
    !code.some((name) =>
      /class WebGPURenderer|WebGPURenderer = class/.test(readFileSync(join(dist, name), "utf8")),
    ),
  );
});

test("a game in its own canvas is read, driven, replayed and disposed of", async (t) => {
  writeFiles(app, {
    "main.ts": `import * as trefoil from "@trefoil/runtime";
      import * as three from "./both";
      Object.assign(window, { trefoil }, three);`,
    "both.ts": `export { PerspectiveCamera, Scene, WebGLRenderer } from "three"; export { WebGPURenderer } from "three/webgpu";`,
  });
  const { page, errors } = await open(t);
  await offerLoss(page);
  const seen = await page.evaluate(async () => {
    const { mount, TrefoilError } = window.trefoil;
    const refusals = [];
    const refuse = async (work) => {
      try {
        await work();
      } catch (error) {
        refusals.push(error instanceof TrefoilError && error.message);
      }
    };
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style.cssText = "width: 64px; height: 64px";
    const elements = document.body.childElementCount;
    const { promise: renewed, resolve: onRenderer } = Promise.withResolvers();
    const quiet = { loop: false, devices: false, warm: false };
    const game = await mount({ url: "game", canvas, ...quiet, record: true, onRenderer });
    await window.loseDevice(game.renderer);
    if ((await renewed) !== game.renderer) throw new Error("The game has its old renderer.");
    const heard = [];
    game.on("Scored", ({ coins }) => heard.push(coins));
    game.hold("move", [0, 1]);
    for (let frame = 0; frame < 8; frame++) game.update(0.1);
    const [z, score] = [game.get("player", "Transform").position.z, game.resource("Score")];
    game.send("Restart");
    game.update(0.1);
    const [hash, recording] = [game.hash(), game.recording().toBase64()];
    await refuse(() => game.on("Scord", () => {}));
    await refuse(() => game.send("Scored", { coins: "many" }));
    await refuse(() => game.hold("mvoe", true));
    game.on("Scored", () => game.dispose());
    game.send("Restart");
    game.update(0.1);
    await refuse(() => game.hash());
    const left = [document.body.childElementCount - elements];

    const [scene, old, renderer] = [
      new window.Scene(),
      new window.WebGLRenderer(),
      new window.WebGPURenderer(),
    ];
    document.body.append(old.domElement, renderer.domElement);
    await refuse(() => mount({ url: "game", renderer: old, scene }));
    await refuse(() => mount({ url: "nothing", renderer, scene }));
    (await mount({ url: "game", renderer, scene, sky: true })).dispose();
    left.push(scene.children.length, scene.backgroundNode ?? null, scene.fogNode ?? null);
    return { heard, z, score, hash, recording, refusals, left };
  });
  assert.deepEqual(
    [seen.heard, seen.score, seen.left],
    [[1, 2, 0, 0], { coins: 2 }, [0, 0, null, null]],
  );
  assert.ok(seen.z < -3, `${seen.z}`);
  const said = [
    /Did you mean "Scored"/,
    /^T0202/,
    /Did you mean "move"/,
    /disposed of/,
    /WebGLRenderer/,
    /^T1620/,
  ];
  for (const [at, pattern] of said.entries()) assert.match(seen.refusals[at], pattern);
  assert.deepEqual(errors, []);

  writeFiles(app, { replay: Buffer.from(seen.recording, "base64") });
  const { json } = trefoil(["run", "game", "--headless", "--replay", "replay", "--json"], {
    cwd: app,
  });
  assert.deepEqual([json.hash, json.replay.matched, json.diagnostics], [seen.hash, true, []]);
});

test("an app keeps its keys and its pointer lock, and a menu holds what it sends", async (t) => {
  const { page, errors } = await open(t);
  await page.evaluate(async () => {
    const [renderer, camera] = [new window.WebGLRenderer(), new window.PerspectiveCamera()];
    const [button, widget] = ["button", "div"].map((tag) => document.createElement(tag));
    widget.attachShadow({ mode: "open" }).innerHTML = "<input>";
    document.body.append(renderer.domElement, button, widget);
    const done = [];
    button.onclick = () => done.push("click");
    // The app's controls have the lock.
    Object.defineProperty(document, "pointerLockElement", { value: renderer.domElement });
    renderer.domElement.requestPointerLock = () => void done.push("lock");
    document.exitPointerLock = () => done.push("unlock");
    const game = await window.trefoil.mount({
      url: "game",
      renderer,
      camera,
      draw: false,
      menus: true,
    });
    game.update(0.1);
    game.on("Scored", () => done.push("heard"));
    Object.assign(window, { game, done });
  });
  await page.locator("button:empty").press("Space");
  await page.locator("input").pressSequentially("a b");
  assert.equal(await page.locator("input").inputValue(), "a b");
  await page.locator("input").blur();

  const send = () =>
    page.evaluate(() => {
      const { game, done } = window;
      const before = game.tick;
      game.send("Scored", { coins: 1 });
      game.update(0.1);
      return [game.paused, game.tick > before, done];
    });
  await page.keyboard.press("Escape");
  assert.deepEqual(await send(), [true, false, ["click"]]);
  await page.locator("#resume").press("Enter");
  assert.deepEqual(await send(), [false, true, ["click", "heard", "heard"]]);

  await page.locator("input").focus();
  await page.locator("#pause").dispatchEvent("pointerdown", { button: 0 });
  await page.locator("#resume:focus").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => window.game.paused), false);
  assert.deepEqual(errors, []);
});
