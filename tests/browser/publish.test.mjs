// Published games, as a player meets them: from a plain host, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { noFirefox, openInFirefox } from "./firefox.mjs";
import { model, png, square } from "./gltf.mjs";
import { level, makeProject, newPage, openGame, project, trefoil, writeFiles } from "./harness.mjs";
import { hostFolder } from "./host.mjs";

const SMALL = { width: 320, height: 180 };
const CAVE = "scenes/cave.level.json";
const RED = [255, 0, 0, 255];
const TEXTURED = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
/** What the software renderer says of itself. */
const NOT_OURS = /GL Driver Message/;

function fromTemplate(template) {
  const dir = makeProject();
  assert.equal(trefoil(["new", dir, "--template", template]).status, 0);
  return dir;
}

/** Publishes into the project's own `dist`, and gives that and its manifest. */
function publish(dir, ...flags) {
  const out = join(dir, "dist");
  const { status, stderr } = trefoil(["publish", dir, "--out", out, ...flags]);
  assert.equal(status, 0, stderr);
  return { out, manifest: JSON.parse(readFileSync(join(out, "manifest.json"), "utf8")) };
}

/** A page whose `errors` also has warnings, and requests that leave the host's folder. */
async function visitor(t, host, viewport = SMALL) {
  const visit = await newPage(viewport);
  const { page, errors } = visit;
  t.after(() => page.close());
  page.on("console", (message) => {
    if (message.type() === "warning" && !NOT_OURS.test(message.text())) errors.push(message.text());
  });
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(host.url) && !/^(blob|data):/.test(url)) errors.push(`asked for ${url}`);
  });
  return visit;
}

async function ready(page) {
  await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
  await page.evaluate(() => window.trefoil.ready);
}

async function enter(page, host, query = "manual&backend=webgl2") {
  await page.goto(`${host.url}?${query}`);
  await ready(page);
}

/** In the page: its recording, and the hash that this ends in. */
function evidence({ trefoil } = window) {
  return { recording: trefoil.recording().toBase64(), hash: trefoil.hash(), ticks: trefoil.tick() };
}

function assertReplays(dir, { recording, hash, ticks }) {
  writeFiles(dir, { ".trefoil/played": Buffer.from(recording, "base64") });
  const file = join(dir, ".trefoil/played");
  const { json } = trefoil(["run", dir, "--headless", "--json", "--replay", file]);
  assert.deepEqual(json.replay, { matched: true, checked: ticks, divergence: null });
  assert.deepEqual([json.hash, json.diagnostics], [hash, []]);
}

/** Draws a frame, and takes its picture once the cover has faded. */
async function look({ page, screenshot }, name) {
  await page.evaluate(() => window.trefoil.frame(0));
  await page.locator("#cover").waitFor({ state: "hidden" });
  return screenshot(name);
}

for (const [template, backend] of [
  ["empty", ""],
  ["third-person", "webgl2"],
  ["endless-hopper", "webgl2"],
]) {
  test(`${template} plays from a sub-path, and replays natively`, async (t) => {
    const dir = fromTemplate(template);
    const { out, manifest } = publish(dir);
    const host = await hostFolder(t, out);
    const visit = await visitor(t, host);
    const { page, errors } = visit;
    await enter(page, host, `manual&backend=${backend}`);

    const first = manifest.files.filter((it) => it.firstFrame).map((it) => it.path);
    const isSound = (path) => manifest.files.some((it) => it.path === path && it.part === "sounds");
    assert.deepEqual(host.asked.filter((path) => !isSound(path)).sort(), first.sort());
    await page.evaluate(() => window.trefoil.step(20));
    const picture = await look(visit, `published-${template}`);
    assert.notDeepEqual(picture.at(160, 40), picture.at(160, 170));
    if (template === "third-person") {
      const played = await openGame(t, dir, SMALL);
      await played.page.evaluate(() => window.trefoil.step(20));
      const difference = picture.difference(await look(played, "published-as-played"));
      t.diagnostic(`the pictures differ by ${difference.toFixed(3)} of 255`);
      assert.ok(difference < 0.5, `the pictures differ by ${difference}`);
    }

    for (const key of ["KeyW", "Space", "KeyD", "KeyW"]) {
      await page.keyboard.down(key);
      await page.evaluate(() => window.trefoil.step(40));
      await page.keyboard.up(key);
    }
    assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);
    assertReplays(dir, await page.evaluate(evidence));
  });
}

/** Goes to the cave on its fifth tick, where a red model lies under the camera. */
function twoLevels(more = {}) {
  const down = { position: [0, 2, 0], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
  return project([], {
    [CAVE]: level([
      { id: "rug", components: { Transform: {}, Model: { asset: "assets/rug.gltf" } } },
      { id: "eye", components: { Transform: down, Camera: {} } },
    ]),
    "assets/rug.gltf": model(square(), TEXTURED, [png([RED])]),
    "scripts/go.ts": `import { defineSystem } from "trefoil";
      defineSystem({ id: "go", stage: "fixed", run({ world, time }) {
        if (time.tick === 5) world.loadLevel("${CAVE}");
      } });`,
    ...more,
  });
}

test("a level is fetched when the game goes there, and again if the player asks", async (t) => {
  const view = `import { defineView } from "trefoil/view";
    import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
    import { BufferGeometry } from "three";
    defineView({ id: "shares", setup({ overlay }) {
      overlay.id = \`shares-\${new RoundedBoxGeometry() instanceof BufferGeometry}\`;
    } });`;
  // Its image is large and varied enough to become KTX2, when that is asked for.
  const shades = Array.from({ length: 128 }, (_, at) => at);
  const mottled = png(
    ...shades.map((y) => shades.map((x) => [200 + ((7 * x + 3 * y) % 50), 0, 0, 255])),
  );
  const dir = twoLevels({
    "scripts/view/_é #1.ts": view,
    "assets/rug.gltf": { ...model(square(), TEXTURED, [mottled]), samplers: [{}] },
    "assets/import.json": { kind: "Import", version: 1, compressTextures: true },
  });
  const { out, manifest } = publish(dir);
  const host = await hostFolder(t, out);
  const visit = await visitor(t, host);
  const { page, errors, screenshot } = visit;
  await enter(page, host);
  assert.equal(await page.locator("#shares-true").count(), 1);
  const { file, needs } = manifest.levels[CAVE];
  assert.equal(needs.length, 4, "the model, its image, and the two files of the transcoder");
  await page.evaluate(() => window.trefoil.step(5));
  assert.ok(![file, ...needs].some((path) => host.asked.includes(path)));
  assert.deepEqual(errors, []);

  // First it fails, and then it comes cut short.
  const statuses = [503, 200];
  host.intercept = (path, _, response) =>
    path === file && statuses.length > 0 && Boolean(response.writeHead(statuses.shift()).end("{"));
  await page.evaluate(() => window.trefoil.step(5));
  const retry = page.getByRole("button", { name: "Try again" });
  await retry.waitFor();
  await screenshot("published-retry");
  errors.length = 0;
  await retry.click();
  await retry.click();
  await page.evaluate(() => window.trefoil.game.loading);
  await page.evaluate(() => window.trefoil.step(5));
  const [red, green] = (await look(visit, "published-cave")).at(160, 90);
  assert.ok(red > 100 && red > 3 * green, `the rug is ${red}, ${green}`);
  assert.equal(new Set(host.asked).size, host.asked.length, "no file was fetched twice");
  assert.deepEqual(errors, []);
  assertReplays(dir, await page.evaluate(evidence));

  await page.evaluate(() => {
    window.trefoil.game.frame = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
    window.trefoil.frame(0);
  });
  const save = page.getByRole("button", { name: "Save a replay" });
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  const saved = readFileSync(await download.path(), "base64");
  assert.equal(saved, (await page.evaluate(evidence)).recording);
});

test("a player is told when the game cannot run, and its name stays text", async (t) => {
  const name = '</script><img src=x onerror="alert(1)"><!-- scripts -->';
  const startLevel = "scenes/main.level.json";
  const dir = project([], { "project.json": { kind: "Project", version: 1, name, startLevel } });
  const { out } = publish(dir);
  const host = await hostFolder(t, out);
  const { page, errors } = await newPage(SMALL);
  t.after(() => page.close());
  await page.goto(pathToFileURL(join(out, "index.html")).href);
  assert.match(await page.getByRole("alert").textContent(), /needs a web server/);
  const shown = [await page.title(), await page.locator("#name").textContent()];
  assert.deepEqual([shown, errors], [[name, name], []]);

  await page.addInitScript(() => {
    delete Navigator.prototype.gpu;
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(host.url);
  await page.getByText("This browser cannot draw the game").waitFor();
});

test("a PWA starts offline, takes a new version whole, and can be withdrawn", async (t) => {
  const dir = twoLevels();
  const host = await hostFolder(t, publish(dir, "--pwa").out);
  const { page } = await visitor(t, host, { width: 64, height: 64 });
  const cut = (_, request) => Boolean(request.socket.destroy());
  const caches = () => page.evaluate(() => window.caches.keys());
  const version = (tab = page) => tab.locator("meta[name=trefoil-version]").getAttribute("content");
  /** Waits until the newest worker has taken over, or has failed. */
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => worker.addEventListener("statechange", changed));
      }
    });
  /** Waits for the caches to pass `isDone`. A worker that is busy prunes nothing, so the page asks again. */
  const pruned = async (isDone) => {
    for (let tries = 0; !(await isDone()); tries++) {
      assert.ok(tries < 600, `still there: ${await caches()}`);
      await page.evaluate(() =>
        navigator.serviceWorker.dispatchEvent(new Event("controllerchange")),
      );
      await page.waitForTimeout(50);
    }
  };
  const playsOffline = async (wanted) => {
    host.intercept = cut;
    await enter(page, host);
    await page.evaluate(async () => {
      window.trefoil.step(10);
      await window.trefoil.game.loading;
    });
    assert.equal(await version(), wanted);
    assert.ok(
      await page.evaluate(() => window.trefoil.game.entities().some((it) => it.id === "rug")),
    );
    host.intercept = () => false;
  };

  await enter(page, host);
  await page.evaluate(() => window.caches.open("another's").then(() => {}));
  await update();
  const old = await version();

  // An upload that is cut short leaves the old version whole.
  writeFiles(dir, { "assets/rug.gltf": model(square({ size: 3 })) });
  const [rug] = publish(dir, "--pwa").manifest.levels[CAVE].needs;
  for (const fault of [cut, (_, __, response) => Boolean(response.end("glTF"))]) {
    host.intercept = (path, ...rest) => path === rug && fault(path, ...rest);
    await update();
  }
  await playsOffline(old);

  host.asked.length = 0;
  await update();
  assert.ok(!host.asked.some((path) => path.endsWith(".wasm")), "what is unchanged is kept");

  // A second tab gets the new version, and the old one stays for as long as the first plays it.
  const hasOld = async () => (await caches()).some((name) => name.endsWith(old));
  const open = page.evaluate(() => void window.open(location.href, "", "width=100,height=100"));
  const [second] = await Promise.all([page.waitForEvent("popup"), open]);
  await ready(second);
  const next = await version(second);
  assert.notEqual(next, old);
  await second.evaluate(() => fetch("third-party-notices.txt").then(() => {}));
  assert.ok(await hasOld());
  await second.close();
  await playsOffline(next);
  await pruned(async () => !(await hasOld()));

  publish(dir);
  await enter(page, host);
  assert.notEqual(await version(), next);
  await pruned(async () => (await caches()).length <= 1);
  assert.deepEqual(await caches(), ["another's"]);
  assert.equal(await page.evaluate(() => navigator.serviceWorker.getRegistration()), undefined);
});

/** In Firefox: plays the game in a frame, and sends back what came of it. */
async function playInAFrame(evidence) {
  const frame = document.querySelector("iframe").contentWindow;
  const play = async () => {
    while (!frame.trefoil) await new Promise((go) => setTimeout(go, 20));
    await frame.trefoil.ready;
    for (const code of ["KeyW", "Space", "KeyD", "KeyW"]) {
      frame.dispatchEvent(new frame.KeyboardEvent("keydown", { code }));
      frame.trefoil.step(75);
      frame.dispatchEvent(new frame.KeyboardEvent("keyup", { code }));
    }
    frame.trefoil.frame(0);
    const canvas = frame.document.querySelector("canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(
      copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer,
    );
    return { ...evidence(frame), colors: new Set(pixels).size, problems: frame.trefoil.problems() };
  };
  const result = await play().catch((thrown) => ({ problems: [`${thrown}`] }));
  await fetch("/result", { method: "POST", body: JSON.stringify(result) });
}

const inFirefox = { skip: noFirefox, timeout: 180_000 };

test("Firefox plays third-person with the same hashes", inFirefox, async (t) => {
  const dir = fromTemplate("third-person");
  const host = await hostFolder(t, publish(dir).out);
  const driver = `<!doctype html><iframe src="${host.url}?manual" width="160" height="90"></iframe>
    <script>(${playInAFrame})(${evidence})</script>`;
  const result = new Promise((resolve) => {
    host.intercept = (path, request, response) => {
      if (path === "/driver") response.writeHead(200, { "content-type": "text/html" }).end(driver);
      if (path === "/result") resolve(text(request).finally(() => response.end()));
      return path === "/driver" || path === "/result";
    };
  });
  const ended = openInFirefox(t, new URL("/driver", host.url).href);
  const played = JSON.parse(await Promise.race([result, ended]));
  assert.deepEqual(played.problems, []);
  assert.ok(played.colors > 500, `the picture has ${played.colors} colours`);
  assertReplays(dir, played);
  const idle = trefoil(["run", dir, "--headless", "--json", "--ticks", `${played.ticks}`]);
  assert.notEqual(idle.json.hash, played.hash, "the keys were heard");
});
