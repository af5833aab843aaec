// Each template as a friend meets it on a phone: published, with a menu, sound and a save.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { keep, makeProject, newPage, trefoil } from "./harness.mjs";
import { hostFolder } from "./host.mjs";

const PHONE = { width: 390, height: 844 };

async function visit(t, template) {
  const dir = join(makeProject(), template);
  assert.equal(trefoil(["new", dir, "--template", template]).status, 0);
  assert.equal(trefoil(["publish", dir, "--out", join(dir, "site")]).status, 0);
  const host = await hostFolder(t, join(dir, "site"));
  const { page, errors, screenshot } = await newPage(PHONE, { hasTouch: true });
  t.after(() => page.close());
  const browser = await page.context().newCDPSession(page);
  await page.addInitScript(() => {
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (...given) {
      window.hasSounded = true;
      start.apply(this, given);
    };
  });

  /** Runs ticks and a few frames, in which only the screens are drawn unless `isSeen`. */
  const run = (ticks, isSeen = false) =>
    page.evaluate(
      async ([ticks, isSeen]) => {
        const { game, step, frame } = window.trefoil;
        game.presenter.scene.visible = isSeen;
        step(ticks);
        for (let left = isSeen ? 1 : 3; left > 0; left--) {
          frame(1 / 60);
          await game.companions.saves.settled();
        }
      },
      [ticks, isSeen],
    );
  const touch = (type, ...touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  const phone = {
    page,
    run,
    touch,
    state: () =>
      page.evaluate(() => ({
        ...window.trefoil.game.resources(),
        entities: window.trefoil.game.entities(),
      })),
    async launch() {
      await page.goto(`${host.url}?manual&launch&backend=webgl2`);
      await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
      await page.evaluate(() => window.trefoil.ready);
      await run(5);
      await page.locator("#cover").waitFor({ state: "hidden" });
    },
    async tap(id) {
      await page.locator(`button#${id}:visible`).tap();
      await run(0);
    },
    async look(name) {
      await run(0, true);
      await screenshot(`phone-${template}-${name}`);
    },
    /** The audio context starts in its own time, after the first touch. */
    hear: () =>
      page.waitForFunction(() => window.trefoil.frame(1 / 60) ?? window.hasSounded, null, {
        polling: 20,
      }),
    async leave() {
      const replay = await keep(page, dir, "recording");
      const { json } = trefoil(["run", dir, "--headless", "--replay", replay, "--json"]);
      assert.deepEqual([json.replay.matched, json.diagnostics, errors], [true, [], []]);
    },
  };
  await phone.launch();
  await phone.look("title");
  await phone.tap("play");
  return phone;
}

for (const template of ["empty", "third-person"]) {
  test(`${template} is walked with a thumb, saved from its menu and continued`, async (t) => {
    const phone = await visit(t, template);
    const place = async () =>
      (await phone.state()).entities.find(({ id }) => id === "player").components.Transform
        .position;
    const [, , start] = await place();
    await phone.touch("touchStart", { x: 100, y: 650 });
    await phone.touch("touchMove", { x: 100, y: 590 });
    // A move reaches the page with its next animation frame.
    await phone.page.waitForSelector(".stick.held");
    await phone.run(40);
    await phone.look("playing");
    await phone.touch("touchEnd");
    await phone.run(30);
    await phone.hear();
    await phone.tap("pause");
    await phone.tap("save");
    const [, , saved] = await place();
    assert.ok(saved < start - 2, `${saved}`);

    await phone.launch();
    await phone.tap("continue");
    await phone.run(5);
    assert.ok(Math.abs((await place())[2] - saved) < 0.01);
    await phone.leave();
  });
}

test("endless-hopper is hopped with taps, and has its best run on the next visit", async (t) => {
  const phone = await visit(t, "endless-hopper");
  await phone.touch("touchStart", { x: 200, y: 400 });
  await phone.touch("touchEnd");
  await phone.run(20);
  await phone.look("playing");
  await phone.hear();
  await phone.run(15 * 60);
  const { Run } = await phone.state();
  assert.deepEqual([Run.phase, Run.score], ["over", 1]);

  await phone.launch();
  assert.equal((await phone.state()).Best.score, 1);
  await phone.leave();
});
