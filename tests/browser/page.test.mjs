// The page around the picture: devices, time, the HUD and the overlay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { level, openGame, project, writeFiles } from "./harness.mjs";

const size = [40, 1, 40];
const YARD = [
  {
    id: "floor",
    components: { Transform: { position: [0, -0.5, 0] }, Shape: { size }, Collider: { size } },
  },
  { id: "player", components: { Transform: {}, CharacterController: {}, PlayerInput: {} } },
];

const step = (page, ticks) => page.evaluate((ticks) => window.trefoil.step(ticks), ticks);
const tick = (page) => page.evaluate(() => window.trefoil.tick());
const position = (page) =>
  page.evaluate(() => window.trefoil.entities()[1].components.Transform.position);

test("a gamepad and a finger move the player", async (t) => {
  const { page } = await openGame(t, project(YARD));
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ connected: true, axes: [1, 0, 0, 0], buttons: [] }];
  });
  await step(page, 30);
  const [x, , z] = await position(page);
  assert.ok(x > 2 && z === 0, `the stick led to ${x}, ${z}`);
  await page.evaluate(() => {
    navigator.getGamepads = () => [null];
  });

  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 100, y: 200 });
  await touch("touchMove", { x: 100, y: 100 });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await step(page, 30);
  await touch("touchEnd");
  assert.ok((await position(page))[2] < -2, "the left half is a stick");
  await touch("touchStart", { x: 400, y: 200 });
  await touch("touchEnd");
  await step(page, 5);
  assert.ok((await position(page))[1] > 0.2, "a tap on the right half jumps");
});

test("time pauses, steps, scales and skips a hidden tab", async (t) => {
  const { page } = await openGame(t, project(YARD), { width: 96, height: 64 });
  const frame = async (seconds) => {
    const before = await tick(page);
    await page.evaluate((seconds) => window.trefoil.frame(seconds), seconds);
    return (await tick(page)) - before;
  };
  assert.deepEqual([await frame(0.05), await frame(600)], [3, 1]);
  await page.keyboard.press("F8");
  assert.equal(await frame(0.05), 0);
  assert.match(await page.textContent("#status"), /^Paused at tick 4/);
  await page.keyboard.press("F9");
  assert.deepEqual([await frame(0.05), await frame(0.05)], [1, 0]);
  await page.keyboard.press("F8");
  await page.evaluate(() => window.trefoil.setTimeScale(2));
  assert.equal(await frame(0.05), 6);

  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("F2")]);
  assert.equal(download.suggestedFilename(), "test.replay");
});

test("a script that throws or never ends is shown at its line, and the game goes on", async (t) => {
  const script = (body) => `import { defineSystem, Hud } from "trefoil";
defineSystem({ id: "hud", run({ world, time }) { world.resource(Hud).text = "<b>" + time.tick; } });
defineSystem({ id: "faulty", run({ time }): void {
  ${body}
} });`;
  const dir = project(YARD, { "scripts/game.ts": script('throw new Error("<i>oh</i>");') });
  const { page, screenshot } = await openGame(t, dir, { width: 800, height: 450 });
  await page.evaluate(() => window.trefoil.frame(0.1));
  assert.equal(await page.textContent("#hud"), "<b>5");
  assert.match(await page.textContent("#problems .place"), /scripts\/game\.ts:4\b/);
  assert.match(await page.textContent("#problems .cause"), /<i>oh<\/i>/);
  await screenshot("overlay");

  const shown = (pattern) => {
    window.trefoil.step(1);
    return new RegExp(pattern).test(JSON.stringify(window.trefoil.problems()));
  };
  writeFiles(dir, { "scripts/game.ts": script("while (time.delta > 0) {}") });
  await page.waitForFunction(shown, '"line":4.*loop', { polling: 100 });
  writeFiles(dir, { "scripts/game.ts": script("") });
  await page.waitForFunction(shown, "^\\[\\]$", { polling: 100 });
  assert.ok(await page.isHidden("#problems"));
});

test("a project that cannot be built says why, and starts once it is mended", async (t) => {
  const dir = project([{ id: "lamp", components: { Transform: { positon: [0, 1, 0] } } }]);
  const { page } = await openGame(t, dir, { ready: false });
  assert.equal(await page.textContent("#problems .remedy"), 'Did you mean "position"?');
  const reloaded = page.waitForEvent("load");
  writeFiles(dir, { "scenes/main.level.json": level(YARD) });
  await reloaded;
  await page.evaluate(() => window.trefoil.ready);
  assert.deepEqual(await position(page), [0, 0, 0]);
});
