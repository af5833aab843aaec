// Warm-up, lifetimes, a lost device, and what a frame is seen to cost. One page for each back end goes
// through them all in order, since compiling its shaders is most of the time.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { model, png, square } from "./gltf.mjs";
import { BACKENDS, level, newPage, openGame, project, root, trefoil } from "./harness.mjs";
import { hostFolder } from "./host.mjs";
import { offerLoss } from "./loss.mjs";

const SMALL = { width: 160, height: 96 };
const ROUND_TICKS = 20;
const RED = [255, 0, 0, 255];

/** In each round, things that the level starts without come, fade and go. */
const SCRIPT = `
  import { Appearance, defineSystem } from "trefoil";
  defineSystem({
    id: "visits",
    run({ time, world }) {
      const [step, name] = [time.tick % ${ROUND_TICKS}, { name: "Visitor" }];
      const at = (x: number) => ({ Transform: { position: [x, 0.1, 0] }, Appearance: {} });
      if (step === 2) {
        world.spawn({ ...at(-2), Model: { asset: "assets/hero.glb" }, Animator: {} }, name);
        world.spawn({ ...at(-1), Model: { asset: "assets/hero.glb" } }, name);
        world.spawn({ ...at(2), Model: { asset: "assets/rug.glb" } }, name);
        world.spawn({ ...at(1), Shape: { kind: "torus" } }, name);
        world.spawn({ ...at(3), WorldText: { text: "Hi" } }, name);
        world.spawn({ ...at(0), Sprite: { image: "assets/dot.png" } }, name);
      }
      for (const visitor of world.findAll("Visitor")) {
        if (step === 8) world.get(visitor, Appearance)!.opacity = 0.5;
        if (step === 14) world.destroy(visitor);
      }
    },
  });`;

const VIEW = `
  import { BoxGeometry, Mesh, MeshBasicNodeMaterial } from "three/webgpu";
  import { defineView } from "trefoil/view";
  const material = new MeshBasicNodeMaterial({ color: "#00f" });
  defineView({
    id: "beacon",
    setup({ root, renderer }) {
      const lamp = new Mesh(new BoxGeometry(0.5, 0.5, 0.5), material);
      lamp.name = "lamp";
      lamp.position.set(0, 2, 0);
      root.add(lamp);
      Object.assign(window, { viewsRenderer: renderer });
    },
  });`;

const box = (id, x) => ({ id, components: { Transform: { position: [x, 0.5, -3] }, Shape: {} } });
const dir = project(
  [
    { id: "eye", components: { Transform: { position: [0, 1.5, 5] }, Camera: {} } },
    { id: "floor", components: { Shape: { kind: "plane", size: [12, 1, 12] } } },
    { id: "lamp", components: { Transform: { position: [1, 1, 0] }, PointLight: {} } },
    { id: "stack", components: { PostStack: {} } },
    box("left", -2),
    box("right", 2),
  ],
  {
    "assets/hero.glb": readFileSync(join(root, "templates/third-person/assets/kit/frog.glb")),
    "assets/rug.glb": model(
      square(),
      { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
      [[RED]],
    ),
    "assets/dot.png": png([RED]),
    "scripts/visits.ts": SCRIPT,
    "scripts/view/beacon.ts": VIEW,
  },
);

/** In the page: `ticks` ticks, and a frame for every fourth. */
function play(ticks) {
  for (let tick = 0; tick < ticks; tick += 4) {
    window.trefoil.step(4);
    window.trefoil.frame(0);
  }
  return window.trefoil.counts();
}

/** In the page: loses the device, and resolves when there is another or a problem. */
async function loseAndWait() {
  const { presenter, problems } = window.trefoil;
  const before = presenter.renderer;
  await window.loseDevice(before);
  window.whileLost?.();
  while (presenter.renderer === before && problems().length === 0) {
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

for (const backend of BACKENDS) {
  test(`what frames cost on ${backend}`, async (t) => {
    const { page, errors, screenshot } = await openGame(t, dir, { backend, ...SMALL });
    await offerLoss(page);
    await page.evaluate(() => window.trefoil.presenter.picture.quality.ask("low"));
    const picture = async (name) => {
      await page.evaluate(() => window.trefoil.frame(0));
      return screenshot(`cost-${name}-${backend}`);
    };

    await t.test("debug views take the picture's place, and give it back", async () => {
      const usual = await picture("usual");
      const shown = async (view) => {
        await page.evaluate((view) => window.trefoil.debugView(view), view);
        return picture(view ?? "back");
      };
      const [sky, floor, lamp] = [
        [4, 4],
        [80, 92],
        [80, 38],
      ];
      const overdraw = await shown("overdraw");
      assert.deepEqual(
        [sky, floor, lamp].map((it) => overdraw.at(...it)),
        [
          [0, 0, 0],
          [64, 24, 8],
          [64, 24, 8],
        ],
      );
      const wireframe = await shown("wireframe");
      assert.ok(
        wireframe.data.some((level, at) => at % 4 === 1 && level > wireframe.data[at - 1] + 15),
      );
      for (const view of ["lod", "cascades"]) {
        const [red, green, blue] = (await shown(view)).at(...floor);
        assert.ok(green > red + 30 && green > blue + 30, `${view}: ${[red, green, blue]}`);
      }
      assert.equal((await shown(undefined)).difference(usual), 0);
      await assert.rejects(
        page.evaluate(() => window.trefoil.debugView("lods")),
        /T2501.*wireframe/,
      );
    });

    await t.test("after warm-up, nothing that the game lists compiles or uploads", async () => {
      const cold = await page.evaluate(play, 0);
      await page.evaluate(() => window.trefoil.warm());
      const warm = await page.evaluate(play, 0);
      assert.ok(warm.pipelinesCompiled > cold.pipelinesCompiled + 4, JSON.stringify(warm));
      assert.ok(warm.texturesUploaded > cold.texturesUploaded && warm.bytes > 0);
      const later = await page.evaluate(play, ROUND_TICKS);
      const made = ({ pipelinesCompiled, texturesUploaded }) => [
        pipelinesCompiled,
        texturesUploaded,
      ];
      assert.deepEqual(made(later), made(warm));
    });

    await t.test("the counts return when things have come and gone", async () => {
      const first = await page.evaluate(play, 0);
      assert.deepEqual(await page.evaluate(play, 2 * ROUND_TICKS), first);
    });

    await t.test("a frame's draws are listed by name, and add up to the renderer's", async () => {
      await page.evaluate(play, 4);
      const { cost, render, isTimed } = await page.evaluate(async () => {
        const { presenter } = window.trefoil;
        presenter.solids.forgetShadows();
        const cost = await window.trefoil.cost();
        const { device, gl } = presenter.renderer.backend;
        const timer =
          device?.features.has("timestamp-query") ??
          gl.getExtension("EXT_disjoint_timer_query_webgl2");
        return { cost, render: { ...presenter.renderer.info.render }, isTimed: !!timer };
      });
      assert.deepEqual(
        [cost.drawCalls, cost.triangles],
        [render.drawCalls, Math.round(render.triangles)],
      );
      assert.equal(typeof cost.gpuMs === "number", isTimed);
      const count = (pass, name) =>
        cost.draws
          .filter((it) => it.pass.startsWith(pass))
          .flatMap((it) => (it.meshes.length > 0 ? it.meshes : it))
          .filter((it) => it.name === name)
          .reduce((sum, it) => sum + it.instances, 0);
      const names = ["box Shape", "assets/rug.glb", "beacon / lamp", "Sprites, trails and text"];
      assert.deepEqual(
        names.map((name) => count("view", name)),
        [2, 1, 1, 2],
        JSON.stringify(cost.draws),
      );
      assert.equal(cost.draws.at(-1).pass, "post");
      assert.ok(count("shadow", "box Shape") >= 2);
    });

    await t.test(
      "a lost device is replaced, with the state and the picture of an unbroken run",
      async () => {
        const hash = () => page.evaluate(() => window.trefoil.hash());
        const restore = () => page.evaluate(() => window.trefoil.restore(window.kept));
        await page.evaluate(() => {
          window.kept = window.trefoil.snapshot();
        });
        await restore();
        await page.evaluate(play, 8);
        const [unbroken, unbrokenHash] = [await picture("unbroken"), await hash()];

        await restore();
        await page.evaluate(play, 4);
        await page.evaluate(`window.whileLost = () => (${play})(4); undefined`);
        await page.evaluate(loseAndWait);
        await page.evaluate("window.whileLost = undefined");
        assert.equal(await hash(), unbrokenHash);
        assert.equal((await picture("rebuilt")).difference(unbroken), 0);
        const after = await page.evaluate(async () => {
          const { presenter, counts, problems } = window.trefoil;
          // It waits its turn behind the warming of the new renderer.
          await presenter.refresh();
          // What is flat is warmed by the frame that follows.
          window.trefoil.frame(0);
          return {
            counts: counts(),
            problems: problems(),
            isViewNew: window.viewsRenderer === presenter.renderer,
          };
        });
        assert.deepEqual(
          [after.counts.deviceLosses, after.problems, after.isViewNew],
          [1, [], true],
        );
        const { pipelinesCompiled } = await page.evaluate(play, ROUND_TICKS - 8);
        assert.equal(pipelinesCompiled, after.counts.pipelinesCompiled);
      },
    );

    await t.test("losses in a loop end with a message", async () => {
      for (let loss = 2; loss <= 6; loss++) await page.evaluate(loseAndWait);
      const problems = await page.evaluate(() => window.trefoil.problems());
      assert.deepEqual(
        problems.map(({ code }) => code),
        ["T0805"],
      );
      assert.match(problems[0].cause, /lost 6 times within a minute/);
    });
    assert.deepEqual(
      errors.filter((it) => !it.includes("T0805")),
      [],
    );
  });
}

test("a published game outlasts a loss, and warms a level as it is fetched", async (t) => {
  const cave = "scenes/cave.level.json";
  const eye = { id: "eye", components: { Transform: { position: [0, 2, 5] }, Camera: {} } };
  const unlit = {
    pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
    extensions: { KHR_materials_unlit: {} },
  };
  const rug = { ...model(square(), unlit, [[RED]]), extensionsUsed: ["KHR_materials_unlit"] };
  const dir = project([eye], {
    [cave]: level([
      eye,
      { id: "rug", components: { Transform: {}, Model: { asset: "assets/rug.gltf" } } },
    ]),
    "assets/rug.gltf": rug,
    "scripts/go.ts": `import { defineSystem } from "trefoil";
      defineSystem({ id: "go", run: ({ world, time }) => time.tick === 2 && world.loadLevel("${cave}") });`,
  });
  const out = join(dir, "dist");
  assert.equal(trefoil(["publish", dir, "--out", out]).status, 0);
  const { page, errors } = await newPage(SMALL);
  t.after(() => page.close());
  await page.goto(`${(await hostFolder(t, out)).url}?manual&backend=webgl2&quality=low`);
  await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
  await offerLoss(page);
  const { warm, fetched, drawn, names } = await page.evaluate(async () => {
    await window.trefoil.ready;
    const { game, step } = window.trefoil;
    const { presenter } = game;
    await window.loseDevice(presenter.renderer);
    await new Promise((resolve) => presenter.renewed.add(resolve));
    await game.warm();
    const warm = presenter.counts();
    step(4);
    await game.loading;
    const fetched = presenter.counts();
    step(1);
    const { draws, resources } = await (await presenter.inspect()).measure(() => game.redraw());
    return { warm, fetched, drawn: resources, names: draws.map(({ name }) => name) };
  });
  assert.ok(names.includes("rug.gltf"), `${names}`);
  for (const figure of ["pipelinesCompiled", "texturesUploaded"]) {
    assert.ok(fetched[figure] > warm[figure], figure);
    assert.equal(drawn[figure], fetched[figure], figure);
  }
  assert.deepEqual([drawn.deviceLosses, errors], [1, []]);
});
