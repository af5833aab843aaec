// View scripts: raw Three.js beside the game, swapped on each save, with nothing left behind.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS, keep, openGame, project, root, trefoil, writeFiles } from "./harness.mjs";

const LEVEL = [
  {
    id: "eye",
    components: {
      Transform: { position: [0, 2.2, 6], rotation: [-0.1305, 0, 0, 0.9914] },
      Camera: {},
    },
  },
  {
    id: "floor",
    components: { Transform: { position: [0, -0.5, 0], scale: [14, 1, 14] }, Shape: {} },
  },
  { id: "ball", components: { Transform: { position: [2, 1, 0] } } },
];

const RULES = `
import { defineEvent, defineResource, defineSystem, i32, text, Transform } from "trefoil";
export const SPEED = 0.01;
export const Score = defineResource("Score", { points: i32(), motto: text() });
export const Counted = defineEvent("Counted", { tick: i32() });
export const Fetched = defineEvent("Fetched", { motto: text(), bonus: i32({ min: 0 }) });
defineSystem({
  id: "rules",
  run({ world, events, time }) {
    const ball = world.find("ball");
    if (ball !== null) world.get(ball, Transform)!.position.y += SPEED;
    if (time.tick === 20) world.destroy(ball);
    events.emit(Counted, { tick: time.tick });
    for (const { motto, bonus } of events.read(Fetched)) {
      world.resource(Score).motto = motto;
      world.resource(Score).points += bonus;
    }
  },
});`;

/** Two unchanged addons, and TSL materials with textures in a graph and inside a `Fn`. */
const showpiece = (edition, extra = "") => `
import { defineView } from "trefoil/view";
import * as THREE from "three";
import { color, Fn, mix, positionLocal, sin, texture, uv } from "three/tsl";
import { TeapotGeometry } from "three/addons/geometries/TeapotGeometry.js";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

function checks(): THREE.DataTexture {
  const texels = new Uint8Array([255, 60, 60, 255].flatMap((it) => [it, it, it, 255]));
  return Object.assign(new THREE.DataTexture(texels, 2, 2), { needsUpdate: true });
}

defineView({
  id: "showpiece ${edition}",
  setup({ root, scene, renderer, follow, world, own, overlay }) {
    const stripes = new THREE.MeshStandardNodeMaterial({ roughness: 0.4 });
    stripes.colorNode = mix(color("#ff2010"), color("#ffb020"), sin(positionLocal.y.mul(18)).step(0.4));
    const teapot = new THREE.Mesh(new TeapotGeometry(0.8, 6), stripes);
    teapot.position.set(-0.2, 0.8, 0);
    teapot.castShadow = true;
    root.add(teapot);

    const hidden = new THREE.MeshBasicNodeMaterial();
    hidden.colorNode = Fn(() => texture(checks(), uv()).rgb.mul(color("#20ff40")))();
    follow(world.find("ball")).add(new THREE.Mesh(new RoundedBoxGeometry(1, 1, 1, 2, 0.2), hidden));

    const target = new THREE.RenderTarget(8, 8);
    renderer.initRenderTarget(target);
    const shown = new THREE.MeshBasicNodeMaterial();
    shown.colorNode = texture(checks()).rgb.mul(color("#2050ff")).add(texture(target.texture).rgb);
    const stray = new THREE.InstancedMesh(new THREE.SphereGeometry(0.5, 16, 8), shown, 1);
    stray.position.set(-2.6, 1, 0);
    scene.add(stray);
    renderer.initRenderTarget(own(new THREE.RenderTarget(4, 4)));
    overlay.innerHTML = "<p style='margin: 8px'>edition ${edition}</p>";
    ${extra}
  },
});`;

/** Saves a view script and waits for its view to run. */
async function save(page, dir, text, id) {
  writeFiles(dir, { "scripts/view/main.ts": text });
  await page.waitForFunction((id) => window.trefoil.views().includes(id), id, { polling: 10 });
}

/** From now on, counts what is created and not destroyed at the graphics API itself. */
function countAtTheApi() {
  const live = {};
  const watch = (maker, create, destroyer, destroy) => {
    const made = new Set();
    live[create] = made;
    const [oldCreate, oldDestroy] = [maker.prototype[create], destroyer.prototype[destroy]];
    maker.prototype[create] = function (...given) {
      const thing = oldCreate.apply(this, given);
      made.add(thing);
      return thing;
    };
    destroyer.prototype[destroy] = function (thing) {
      made.delete(thing ?? this);
      return oldDestroy.call(this, thing);
    };
  };
  if (window.trefoil.backend === "webgpu") {
    watch(GPUDevice, "createBuffer", GPUBuffer, "destroy");
    watch(GPUDevice, "createTexture", GPUTexture, "destroy");
  } else {
    for (const kind of ["Buffer", "Texture", "Framebuffer", "Renderbuffer", "VertexArray"]) {
      watch(WebGL2RenderingContext, `create${kind}`, WebGL2RenderingContext, `delete${kind}`);
    }
  }
  // Neither back end destroys shaders by a call: Three.js lets go of them, and counts that.
  window.count = () => ({
    ...Object.fromEntries(Object.entries(live).map(([name, made]) => [name, made.size])),
    programs: window.trefoil.presenter.renderer.info.memory.programs,
    objects: window.trefoil.presenter.scene.children.length,
    overlays: document.querySelectorAll(".view-overlay").length,
  });
}

for (const backend of BACKENDS) {
  test(`addons and TSL draw, and 50 reloads leak nothing, on ${backend}`, async (t) => {
    const dir = project(LEVEL, { "scripts/rules.ts": RULES, "scripts/view/main.ts": showpiece(0) });
    const { page, errors, screenshot } = await openGame(t, dir, { backend });
    const hash = await page.evaluate(() => {
      window.trefoil.step(5);
      window.trefoil.frame(0);
      return window.trefoil.hash();
    });
    const picture = await screenshot(`view-${backend}`);
    const strongest = (x, y) => picture.at(x, y).indexOf(Math.max(...picture.at(x, y)));
    assert.deepEqual([strongest(232, 128), strongest(325, 112), strongest(125, 112)], [0, 1, 2]);

    await page.setViewportSize({ width: 96, height: 54 });
    await page.evaluate(countAtTheApi);
    const reload = async (edition, extra) => {
      await save(page, dir, showpiece(edition, extra), `showpiece ${edition}`);
      return page.evaluate(() => {
        window.trefoil.frame(0);
        return window.count();
      });
    };
    await reload(1);
    const settled = await reload(2);
    assert.ok(settled.createBuffer > 0 && settled.createTexture > 0, "the count sees the view");
    for (let edition = 3; edition < 52; edition++) await reload(edition);
    assert.deepEqual(await reload(52), settled);
    assert.equal(await page.evaluate(() => window.trefoil.hash()), hash);

    // The count can fail: this target is neither in the scene nor owned.
    await reload(53, "renderer.initRenderTarget(new THREE.RenderTarget(4, 4));");
    assert.ok((await reload(54)).createTexture > settled.createTexture);
    assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);
  });
}

test("a view reads the game, and what it fetches and sends replays natively", async (t) => {
  const dir = project(LEVEL, {
    "scripts/rules.ts": RULES,
    "node_modules/shout/package.json": { type: "module", exports: { browser: "./web.js" } },
    "node_modules/shout/web.js": "export default (text) => text.toUpperCase();",
    "scripts/view/main.ts": `
      import { defineView } from "trefoil/view";
      import { Origin, Transform } from "trefoil";
      import { Scene } from "three";
      import shout from "shout";
      import { Counted, Fetched, Score, SPEED } from "../rules";
      defineView({
        id: "reader",
        async setup({ scene, world, query, events, follow, onFrame, send, signal }) {
          const seen = { isSameThree: scene instanceof Scene, ticks: [], heights: [], SPEED };
          const ball = follow(world.find("ball"), () => { seen.gone = ball.gone; });
          events.on(Counted, ({ tick }) => seen.ticks.push(tick));
          onFrame(() => {
            seen.heights.push(Math.round(ball.position.y * 1000));
            seen.score = world.resource(Score);
            seen.origin = world.resource(Origin);
            seen.positions = query(Transform).map(([it, id]) => [world.exists(id), it.position.x]);
          });
          const { name } = await (await fetch("game.json", { signal })).json();
          send(Fetched, { motto: shout(name), bonus: 7 });
          window.seen = seen;
        },
      });`,
  });
  const { page, errors } = await openGame(t, dir, { width: 96, height: 54 });
  await page.waitForFunction(() => window.seen, null, { polling: 10 });
  const { seen, hash } = await page.evaluate(() => {
    window.trefoil.frame(3.5 / 60);
    window.trefoil.step(20);
    window.trefoil.frame(0);
    return { seen: window.seen, hash: window.trefoil.hash() };
  });
  seen.positions.sort();
  assert.deepEqual(seen, {
    isSameThree: true,
    SPEED: 0.01,
    ticks: Array.from({ length: 23 }, (_, tick) => tick),
    heights: [1025, 1025],
    gone: true,
    score: { points: 7, motto: "TEST" },
    origin: { x: 0, y: 0, z: 0 },
    positions: [
      [true, 0],
      [true, 0],
    ],
  });
  const replay = await keep(page, dir, "recording");
  const { json } = trefoil(["run", dir, "--headless", "--replay", replay, "--json"]);
  assert.deepEqual([json.replay.matched, json.hash, errors], [true, hash, []]);
});

test("what followers held is freed once their entities have gone", async (t) => {
  const dir = project(LEVEL, {
    "scripts/view/main.ts": `import { defineView } from "trefoil/view";
      import { BoxGeometry, Mesh, MeshBasicNodeMaterial } from "three";
      defineView({ id: "many", setup({ follow, root }) {
        const shared = new MeshBasicNodeMaterial();
        root.add(new Mesh(new BoxGeometry(), shared));
        window.disposed = [];
        for (let count = 0; count < 64; count++) {
          const { geometry } = follow(null).add(new Mesh(new BoxGeometry(), shared)).children[0];
          geometry.addEventListener("dispose", () => window.disposed.push("geometry"));
        }
        shared.addEventListener("dispose", () => window.disposed.push("material"));
      } });`,
  });
  const { page } = await openGame(t, dir, { width: 96, height: 54 });
  const disposed = await page.evaluate(() => window.trefoil.frame(0) ?? window.disposed);
  assert.deepEqual(disposed, Array(64).fill("geometry"));
});

test("a view that is saved with the scripts starts once they have been swapped", async (t) => {
  const rules = (name) => `import { defineResource, i32 } from "trefoil";
    export const Level = defineResource("${name}", { n: i32({ default: ${name.length} }) });
    export const FIELD = "${name}";
    export const Tally = defineResource("Tally", { [FIELD]: i32() });`;
  const view = `import { defineView } from "trefoil/view";
    import { MathUtils, Quaternion } from "trefoil";
    import { FIELD, Level, Tally } from "../rules";
    await window.arrival;
    defineView({ id: "level", setup({ world, onFrame }) {
      onFrame(() => world.resource(Tally)[FIELD].toFixed());
      new Quaternion().setYaw(MathUtils.randFloat(0, 1));
      window.level = world.resource(Level).n;
    } });`;
  const dir = project(LEVEL, { "scripts/rules.ts": rules("Old"), "scripts/view/main.ts": view });
  const { page, errors } = await openGame(t, dir, { width: 96, height: 54 });
  assert.equal(await page.evaluate(() => window.level), 3);
  // The new view arrives late, so the old one draws a frame of scripts that it does not know.
  await page.evaluate(() => {
    // biome-ignore lint/suspicious/noThenProperty: it tells when the module waits for it.
    window.arrival = { then: (arrive) => Object.assign(window, { arrive }) };
  });
  writeFiles(dir, { "scripts/rules.ts": rules("Renamed") });
  await page.waitForFunction(() => window.arrive, null, { polling: 10 });
  await page.evaluate(() => window.trefoil.frame(1.5 / 60) ?? window.arrive());
  await page.waitForFunction(() => window.level === 7, null, { polling: 10 });
  assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);
});

test("a view that throws is reported once at its line, and the game goes on", async (t) => {
  const view = (id, body) => `import { defineView } from "trefoil/view";
    import { BoxGeometry, Mesh } from "three";
    import { Fetched } from "../rules";
    interface Erased {
      lines: number;
    }
    defineView({ id: "${id}", setup({ root, onFrame, send, signal }) {
      ${body}
    } });`;
  const first = `onFrame(() => { throw new Error("every frame"); });
      addEventListener("ping", () => { window.pings = (window.pings ?? 0) + 1; }, { signal });
      send(Fetched, { bonus: -1 });`;
  const dir = project(LEVEL, {
    "scripts/rules.ts": RULES,
    "scripts/view/main.ts": view("a", first),
  });
  const { page, screenshot } = await openGame(t, dir, { width: 96, height: 54 });
  const problems = () =>
    page.evaluate(() => {
      for (const _ of [1, 2]) window.trefoil.frame(1 / 60);
      dispatchEvent(new Event("ping"));
      return window.trefoil.problems().map(({ code, file, line }) => `${code} ${file}:${line}`);
    });
  assert.deepEqual(await problems(), [
    "T0203 scripts/view/main.ts:10",
    "T0810 scripts/view/main.ts:8",
  ]);

  await save(page, dir, view("b", ""), "b");
  assert.deepEqual(await problems(), []);
  const plain = await screenshot();

  const undrawable = `const mesh = new Mesh(new BoxGeometry());
      mesh.onBeforeRender = () => { throw new Error("in mid-frame"); };
      root.add(mesh);`;
  await save(page, dir, view("c", undrawable), "c");
  assert.deepEqual(await problems(), ["T0813 scripts/view/main.ts:9"]);

  await save(page, dir, view("d", ""), "d");
  assert.deepEqual(await problems(), []);
  assert.ok((await screenshot()).difference(plain) < 1);
  assert.equal(await page.evaluate(() => window.pings), 1);
});

test("a callback may subscribe itself anew, and only an entity can be followed", async (t) => {
  const dir = project(LEVEL, {
    "scripts/view/main.ts": `import { defineView } from "trefoil/view";
      defineView({ id: "habits", setup({ follow, onFrame }) {
        window.calls = 0;
        let stop = onFrame(function again() {
          stop();
          if (++window.calls < 100) stop = onFrame(again);
        });
        follow("ball");
      } });`,
  });
  const { page } = await openGame(t, dir, { width: 96, height: 54 });
  const seen = await page.evaluate(() => {
    window.trefoil.frame(0);
    return [window.calls, ...window.trefoil.problems().map(({ code, line }) => `${code} ${line}`)];
  });
  assert.deepEqual(seen, [1, "T0311 8"]);
});

test("a view finds entities by tag, and is told what it cannot do", async (t) => {
  const tagged = { id: "bat", components: { Tags: { names: ["foe"] } } };
  const dir = project([...LEVEL, tagged], {
    "scripts/view/main.ts": `import { defineView } from "trefoil/view";
      defineView({ id: "a", setup({ world }) { window.found = world.tagged("foe")[0] === world.find("bat"); } });
      defineView({ id: "b", setup({ own }) { own({ destroy() {} }); } });
      defineView({ id: "c", setup({ world }) { world.spawn({}); } });
      defineView({ id: "d", setup({ events }) { events.emit(); } });`,
  });
  const { page } = await openGame(t, dir, { width: 96, height: 54 });
  const seen = await page.evaluate(() => [
    window.found,
    ...window.trefoil.problems().map(({ code, line }) => `${code} ${line}`),
  ]);
  assert.deepEqual(seen, [true, "T0311 3", "T0318 4", "T0318 5"]);
});

for (const backend of BACKENDS) {
  test(`a first view comes and goes, and leaves the picture as it was, on ${backend}`, async (t) => {
    const dir = project(LEVEL);
    const { page, errors, screenshot } = await openGame(t, dir, { backend, width: 96, height: 54 });
    const draw = async () => {
      await page.evaluate(() => window.trefoil.frame(0));
      return screenshot();
    };
    const before = await draw();
    await save(page, dir, showpiece(1), "showpiece 1");
    assert.ok((await draw()).difference(before) > 1);
    rmSync(join(dir, "scripts/view/main.ts"));
    await page.waitForFunction(() => window.trefoil.views().length === 0, null, { polling: 10 });
    assert.ok((await draw()).difference(before) < 0.1);
    assert.deepEqual([errors, await page.evaluate(() => window.trefoil.problems())], [[], []]);
  });

  test(`a frame is whole when a view makes the engine's memory grow, on ${backend}`, async (t) => {
    const redFloor = { ...LEVEL[1].components, Shape: { color: "#ff0000" } };
    const dir = project([LEVEL[0], { id: "floor", components: redFloor }], {
      "scripts/view/main.ts": `import { defineView } from "trefoil/view";
      defineView({ id: "hungry", setup({ world, onFrame }) {
        window.calls = 0;
        onFrame(() => window.calls++ === 0 && world.find("x".repeat(40e6)));
      } });`,
    });
    const { page, errors, screenshot } = await openGame(t, dir, { backend, width: 96, height: 54 });
    const draw = async () => {
      const calls = await page.evaluate(() => {
        window.trefoil.frame(1 / 60);
        return window.calls;
      });
      return [calls, await screenshot()];
    };
    const [[afterFirst, first], [afterSecond, second]] = [await draw(), await draw()];
    assert.deepEqual([afterFirst, afterSecond, errors], [1, 2, []]);
    assert.ok(first.difference(second) < 0.5);
    const [red, green, blue] = first.at(48, 50);
    assert.ok(red > 2 * Math.max(green, blue), "the floor is drawn");
  });
}

test("the list of addons is all of Three.js's but the decoders", () => {
  const listed = readFileSync(join(root, "crates/script/src/compiler/views/addons.txt"), "utf8");
  const paths = readdirSync(join(root, "node_modules/three/examples/jsm"), { recursive: true });
  const wanted = paths
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".js") && !/^(libs\/(draco|basis)\/|Addons\.js)/.test(path));
  assert.deepEqual(listed.trim().split("\n"), wanted.sort(), "bring addons.txt up to date");
});
