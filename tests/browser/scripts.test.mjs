// Scripts at the edges where V8 and QuickJS could part ways: each case is played in Chromium and
// in the terminal, and must end in the same state with the same problems at the same lines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, project, trefoil } from "./harness.mjs";

const TICKS = 5;
const ENTITIES = ["a", "b"].map((id) => ({ id, components: { Transform: {} } }));

async function playInBoth(t, lines) {
  const head = `import { defineResource, defineSystem, i32, list, text, Transform } from "trefoil";
    const S = defineResource("S", { n: i32(), text: text(), order: list(i32()) });`;
  const dir = project(ENTITIES, { "scripts/main.ts": [head, ...lines].join("\n") });
  const native = trefoil(["run", dir, "--headless", "--ticks", `${TICKS}`, "--json"]).json;
  const { page } = await openGame(t, dir);
  const browser = await page.evaluate((ticks) => {
    const game = window.trefoil;
    game.step(ticks);
    return { hash: game.hash(), resources: game.resources(), problems: game.problems() };
  }, TICKS);

  const places = (problems) => problems.map(({ code, line }) => `${code} at ${line}`).sort();
  assert.deepEqual(places(browser.problems), places(native.diagnostics));
  assert.equal(browser.hash, native.hash);
  return { ...native, places: places(native.diagnostics), state: browser.resources.S };
}

const system = (id, body) =>
  `defineSystem({ id: "${id}", run({ query, world, time }) { const s = world.resource(S); ${body} } });`;

test("both hosts shuffle, throw and give up at the same step", async (t) => {
  const { places, state } = await playInBoth(t, [
    system("shuffle", "s.order = [1, 2, 3, 4, 5, 6, 7, 8, 9].sort(() => Math.random() - 0.5);"),
    system("throws", "s.n += 1; world.spawn({}); world.get(null, Transform).scale.x = 2;"),
    system(
      "loops",
      "let n = 0; try { for (;;) if (++n % 1000 === 0) s.n += 1; } catch { s.n = 0; }",
    ),
    system("dives", "const dive = () => { s.n += 1; [0].forEach(dive); }; dive();"),
    system(
      "text",
      's.text = "\\ud83d" + (Math.tan(time.tick) ** 3).toString(3); throw "not an Error";',
    ),
  ]);
  assert.deepEqual(places, ["T0310 at 4", "T0310 at 7", "T0312 at 5", "T0313 at 6"]);
  assert.equal(state.n, TICKS + 9999 + 199);
});

test("views stay true while the WebAssembly memory grows under a query", async (t) => {
  const { places, entities } = await playInBoth(t, [
    system(
      "grows",
      `for (const [{ position }, id] of query(Transform)) {
        for (let i = 0; i < 10; i++) {
          s.text = [time.tick, id, i].join().padEnd(1_000_000);
          position.x += 1;
        }
      }
      s.text = "";`,
    ),
  ]);
  assert.deepEqual(places, []);
  const xs = entities.map(({ components }) => components.Transform.position[0]);
  assert.deepEqual(xs, [10 * TICKS, 10 * TICKS]);
});

test("odd errors, endless strings and hidden views fail alike in both hosts", async (t) => {
  const { places, state } = await playInBoth(t, [
    "const box = new (class { #kept; get(make) { return (this.#kept ??= make()); } })();",
    system("blank", "throw new (class extends Error { message: string; })();"),
    system("string", 's.n += 1; let a = "a"; try { for (;;) a += a; } catch { s.n = 100; }'),
    system(
      "kept",
      'box.get(() => world.get(world.find("a"), Transform)).position.x += 1; world.spawn({ Transform: {} });',
    ),
    system("mute", "\nthrow new (class extends Error { get name() { throw 1; } })();"),
  ]);
  assert.deepEqual(places, ["T0310 at 4", "T0310 at 8", "T0314 at 5", "T0315 at 6"]);
  assert.equal(state.n, 1);
});

test("neither a view's dice nor a module's built-ins reach across", async (t) => {
  const dir = project(ENTITIES, {
    "scripts/main.ts": `import { defineSystem, Transform } from "trefoil";
      export const plain = Object.prototype;
      defineSystem({ id: "jump", run({ query }) {
        for (const [{ position }] of query(Transform)) position.randomDirection();
      } });`,
    "scripts/view/main.ts": `import { Transform } from "trefoil";
      import { defineView } from "trefoil/view";
      defineView({ id: "dice", setup({ world }) {
        window.draw = () => world.get(world.find("a"), Transform).position.randomDirection().length();
      } });`,
  });
  const { page, errors } = await openGame(t, dir, { width: 64, height: 36 });
  await page.waitForFunction(() => window.draw, null, { polling: 10 });
  const [length, hash, isFrozen] = await page.evaluate(() => {
    window.trefoil.step(1);
    const length = window.draw();
    window.trefoil.step(1);
    return [length.toFixed(6), window.trefoil.hash(), Object.isFrozen(Object.prototype)];
  });
  const native = trefoil(["run", dir, "--headless", "--ticks", "2", "--json"]).json;
  assert.deepEqual([length, hash, isFrozen, errors], ["1.000000", native.hash, false, []]);
});
