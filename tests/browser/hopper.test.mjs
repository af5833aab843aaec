// The endless-hopper template, played by key and by finger.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { keep, openGame, trefoil } from "./harness.mjs";
import { driver, hopper, SCOUT } from "./hopper.mjs";

const KEYS = { forward: "ArrowUp", back: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };
/** A hop, and the tick after it. */
const HOP_TICKS = 10;

const run = (dir, ...args) => trefoil(["run", dir, "--headless", "--json", ...args]).json;

function controls(page) {
  const step = (ticks) => page.evaluate((ticks) => window.trefoil.step(ticks), ticks);
  const entities = () => page.evaluate(() => window.trefoil.entities());
  return {
    step,
    draw: () => page.evaluate(() => window.trefoil.frame(0)),
    hash: () => page.evaluate(() => window.trefoil.hash()),
    resources: () => page.evaluate(() => window.trefoil.resources()),
    /** The components of the first entity that passes `check`. */
    find: async (check) => (await entities()).find(check)?.components,
    async press(key, ticks = HOP_TICKS) {
      await page.keyboard.press(key);
      await step(ticks);
    },
  };
}

async function assertReplays(page, dir) {
  const { replay, hash, ticks, diagnostics } = run(
    dir,
    "--replay",
    await keep(page, dir, "recording"),
  );
  assert.deepEqual(replay, { matched: true, checked: ticks, divergence: null });
  assert.deepEqual([hash, diagnostics], [await controls(page).hash(), []]);
  assert.deepEqual(await page.evaluate(() => window.trefoil.problems()), []);
}

test("a run with every power, a snapshot and a script reload replays natively", async (t) => {
  const files = { "scripts/scout.ts": SCOUT };
  const dir = hopper(files);
  const { page, errors } = await openGame(t, dir, { backend: "webgpu", width: 320, height: 180 });
  const { step, draw, hash, resources, find, press } = controls(page);
  await step(60);
  await press("ArrowUp", 60);

  /** How fast the first car goes, as a share of its own speed, while the hopper makes a hop. */
  const pace = async (key, column) => {
    const car = () => find(({ name }) => name === "Car" || name === "Lorry");
    const before = await car();
    await press(key);
    const { Hopper } = await find(({ id }) => id === "hopper");
    assert.deepEqual([Hopper.x, Hopper.progress], [column, 1], "the hopper keeps its own pace");
    const moved = (await car()).Transform.position[0] - before.Transform.position[0];
    return Math.round((100 * moved) / ((before.Mover.speed * HOP_TICKS) / 60)) / 100;
  };
  assert.equal(await pace("KeyA", -1), 1);
  await press("Digit3");
  assert.equal(await pace("KeyD", 0), -1.5);

  // From mid-rewind, the game goes on alike unbroken, restored, and with its scripts reloaded.
  const snapshot = await keep(page, dir, "snapshot");
  const printed = [];
  page.on("console", (message) => printed.push(message.text()));
  const herald = 'defineSystem({ id: "herald", run: () => console.log("reloaded") });\n';
  appendFileSync(join(dir, "scripts", "powers.ts"), herald);
  let ticks = 0;
  for (; !printed.some((line) => line.endsWith("reloaded")); ticks++) {
    assert.ok(ticks < 60, "the scripts are reloaded during the rewind");
    await page.waitForTimeout(300);
    await step(1);
  }
  await step(150 - ticks);
  assert.equal(run(hopper(files), "--restore", snapshot, "--ticks", "150").hash, await hash());

  await press("Digit1", 20);
  assert.equal(await pace("KeyA", -1), 0.3);
  await press("Digit2");
  assert.equal(Math.abs(await pace("KeyD", 0)), 0);
  const { slow, freeze, rewind } = (await resources()).Powers;
  assert.deepEqual([slow, freeze, rewind], [0, 0, 0]);

  // On over roads, rivers and rails, until the origin has been shifted.
  while ((await resources()).Origin.z === 0) {
    const { Advice, Run } = await page.evaluate(() => {
      for (;;) {
        const { Advice, Run } = window.trefoil.resources();
        if (Advice.hop !== "wait" || Run.phase === "over") return { Advice, Run };
        window.trefoil.step(2);
      }
    });
    assert.notEqual(Run.phase, "over", `${Run.mishap} at row ${Run.distance}`);
    await press(KEYS[Advice.hop]);
  }
  await draw();
  const { score } = (await resources()).Run;
  assert.equal(await page.textContent("#score"), `${score}`);
  await assertReplays(page, dir);
  assert.deepEqual(errors, []);
});

test("fingers play it, and the best run comes back as a ghost, also on a later visit", async (t) => {
  const dir = hopper();
  const { page, errors } = await openGame(t, dir, { width: 280, height: 500 });
  const { step, draw, resources, find } = controls(page);
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  const swipe = async (right, down, { x, y } = { x: 140, y: 300 }) => {
    await touch("touchStart", { x, y });
    if (right || down) await touch("touchMove", { x: x + right, y: y + down });
    await touch("touchEnd");
  };
  const tap = (at) => swipe(0, 0, at);
  const ghost = () => find(({ name }) => name === "Ghost");
  const place = async () => {
    const { x, row } = (await find(({ id }) => id === "hopper")).Hopper;
    return [x, row];
  };

  await step(1);
  await swipe(0, -60);
  await swipe(60, 5);
  await step(2 * HOP_TICKS);
  assert.deepEqual(await place(), [1, 1], "the second swipe waits for the first hop");
  await swipe(-60, 0);
  await swipe(0, 60);
  await step(2 * HOP_TICKS);
  assert.deepEqual(await place(), [0, 0]);
  await tap();
  await swipe(-60, 0);
  await step(2 * HOP_TICKS);
  assert.deepEqual([await place(), await ghost()], [[-1, 1], undefined]);

  await draw();
  const { x, y, width, height } = await page.locator("#slow").boundingBox();
  await tap({ x: x + width / 2, y: y + height / 2 });
  await step(HOP_TICKS);
  assert.deepEqual([(await resources()).Powers.active, await place()], ["slow", [-1, 1]]);

  await step(15 * 60);
  const { Run, Best } = await resources();
  assert.deepEqual([Run.phase, Run.mishap, Best.score], ["over", "dawdling", 1]);
  await tap();
  await step(3);
  assert.deepEqual([(await resources()).Run.phase, await place()], ["ready", [0, 0]]);

  const assertGhostRepeatsTheRun = async () => {
    await swipe(60, 0);
    await step(90);
    const { Transform, Appearance } = await ghost();
    assert.deepEqual(Transform.position.map(Math.round), [-1, 0, -1]);
    assert.ok(Appearance.visible && Appearance.opacity < 1);
    await assertReplays(page, dir);
  };
  await assertGhostRepeatsTheRun();
  await page.evaluate(() => window.trefoil.game.companions.saves.settled());
  await page.reload();
  await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
  await page.evaluate(() => window.trefoil.ready);
  await step(3);
  await assertGhostRepeatsTheRun();
  assert.deepEqual(errors, []);
});

test("a kilometre of rows always has a way through", () => {
  const surveyor = `import { defineResource, defineSystem, i32, list } from "trefoil";
import { findRow } from "./grid.ts";
import { EDGE } from "./rules.ts";

const Survey = defineResource("Survey", { row: i32(), reached: list(i32(), { default: [0] }) });
const COLUMNS = Array.from({ length: 2 * EDGE + 1 }, (_, at) => at - EDGE);

defineSystem({
  id: "test.survey",
  run(context) {
    const survey = context.world.resource(Survey);
    for (let row; survey.reached.length > 0 && (row = findRow(context, survey.row)); survey.row++) {
      const { kind, taken } = row;
      const isOpen = (x: number) => taken.includes(x) === (kind === "lilies");
      const leadsTo = (from: number, to: number) => COLUMNS.every((x) => (x - from) * (x - to) > 0 || isOpen(x));
      const before = survey.reached;
      survey.reached = COLUMNS.filter((to) => before.some((from) => leadsTo(from, to)));
    }
  },
});`;
  const dir = hopper({ "scripts/drive.ts": driver(10), "scripts/survey.ts": surveyor });
  const { resources, diagnostics } = run(dir, "--ticks", "101");
  assert.deepEqual(diagnostics, []);
  assert.ok(resources.Survey.row > 1000, `the way ends at row ${resources.Survey.row}`);
});

test("the template's own input file plays on without a mishap", () => {
  const dir = hopper();
  const input = join(dir, "tests", "powers.input.json");
  const { resources, diagnostics } = run(dir, "--input", input, "--ticks", "900");
  assert.deepEqual([resources.Run.phase, diagnostics], ["playing", []]);
  assert.ok(resources.Run.distance > 20 && resources.Run.seconds > 14);
});
