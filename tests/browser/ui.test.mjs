// Screens in a page. What they show and do is tested in crates/ui; here are the DOM and the devices.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { newPage, project, serve, showScene, trefoil, writeFiles } from "./harness.mjs";

const MARKUP = '<img src=x onerror="alert(1)">{Run.coins}';

const SCRIPT = `import { defineEvent, defineResource, defineSystem, i32, list, text } from "trefoil";
const Run = defineResource("Run", { coins: i32(), name: text(), bag: list(text()) }, { persist: true });
const Paid = defineEvent("Paid", { coins: i32() });
defineSystem({ id: "run", run({ events, input, world }) {
  const run = world.resource(Run);
  for (const { coins } of events.read(Paid)) run.coins += coins;
  if (input.pressed("jump")) run.bag = [...run.bag, "jump"];
} });`;

const screen = (body) => ({ kind: "Screen", version: 1, ...body });
const strings = (name, strings) => ({ kind: "Strings", version: 1, name, strings });
const HUD = [
  { type: "text", id: "coins", text: "hud.coins", with: { count: "Run.coins" }, anchor: "topLeft" },
  { type: "text", id: "who", text: "{Run.name}", anchor: "left" },
  {
    type: "list",
    id: "bag",
    of: "Run.bag",
    anchor: "right",
    children: [{ type: "text", text: "{index}" }],
  },
  { type: "button", id: "hop", image: "up", look: "round", hold: "jump", anchor: "bottom" },
];
const TITLE = [
  { type: "input", id: "name", text: "Name", value: "Run.name", length: 60 },
  { type: "button", text: "Pay", send: "Paid", values: { coins: 1 } },
  { type: "button", text: "menu.play", close: true },
];
const crowd = Array.from({ length: 100 }, (_, at) => ({
  id: `n${at}`,
  name: at === 0 ? MARKUP : `Guest ${at}`,
  components: {
    Transform: { position: [(at % 10) - 4.5, Math.floor(at / 10) - 6.5, -14] },
    Nameplate: {},
  },
}));
const dir = project([{ id: "eye", components: { Transform: {}, Camera: {} } }, ...crowd], {
  "scripts/run.ts": SCRIPT,
  "saves.json": { kind: "Saves", version: 1 },
  "ui/hud.screen.json": screen({ children: HUD }),
  "ui/title.screen.json": screen({
    mode: "menu",
    sticky: true,
    children: [{ type: "panel", children: TITLE }],
  }),
  "ui/en.strings.json": strings("English", {
    "hud.coins": { one: "{count} coin", other: "{count} coins" },
  }),
  "ui/es.strings.json": strings("Español", { "hud.coins": "Monedas: {count}" }),
});

let page, errors, server;
const frame = (count = 1) =>
  page.evaluate((count) => {
    for (let left = count; left > 0; left--) window.trefoil.frame(1 / 60);
  }, count);
const tick = () => page.evaluate(() => window.trefoil.tick());
const run = () => page.evaluate(() => window.trefoil.resources().Run);
const menu = () =>
  page.evaluate(() => window.screens().querySelector(".menu:not([hidden])")?.dataset.screen);
const focused = () =>
  page.evaluate(
    () =>
      window.screens().activeElement?.closest("button, label").querySelector(".label").textContent,
  );

async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frame();
  }
}

async function pad(...names) {
  for (const name of names) {
    for (const down of [
      { A: 0, B: 1, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 }[name],
      -1,
    ]) {
      await page.evaluate((down) => {
        const buttons = Array.from({ length: 16 }, (_, at) => ({ value: Number(at === down) }));
        navigator.getGamepads = () => [{ connected: true, buttons, axes: [] }];
        window.trefoil.frame(1 / 60);
      }, down);
    }
  }
}

async function launch() {
  await page.goto(`${server.url}?manual&launch&backend=webgl2`);
  await page.evaluate(async () => {
    await window.trefoil.ready;
    // The mouse is taken and freed in the browser's own time, so only the test of that lets it be.
    document.querySelector("canvas").requestPointerLock = () => {};
    window.screens = () => window.trefoil.game.companions.screens.element.shadowRoot;
  });
  await showScene(page, false);
  await frame(4);
}

before(async () => {
  [{ page, errors }, server] = await Promise.all([
    newPage({ width: 480, height: 400 }),
    serve(dir),
  ]);
  await launch();
});
after(() => Promise.all([page.close(), server.stop()]));

test("a title screen takes the keys, holds the clock, and keeps a player's name as text", async () => {
  assert.deepEqual([await menu(), await focused()], ["title", "Name"]);
  const held = await tick();
  await page.keyboard.type(MARKUP);
  await press("Escape", "ArrowDown");
  assert.deepEqual([await menu(), await focused(), await tick()], ["title", "Pay", held]);
  await press("Enter");
  await frame(5);
  assert.deepEqual([(await run()).coins, await tick()], [1, held + 1], "one tick hears the button");

  await press("ArrowDown", "Space");
  await frame(2);
  assert.deepEqual([await menu(), await tick(), (await run()).bag], [undefined, held + 4, []]);
  assert.deepEqual(await page.locator("#coins, #who").allTextContents(), ["1 coin", MARKUP]);
  assert.equal(await page.locator(".plate", { hasText: MARKUP }).count(), 1);
  assert.equal(await page.locator("img").count(), 0);
});

test("with 100 nameplates and nothing changing, the DOM is not touched", async () => {
  assert.equal(await page.locator(".plate").count(), 100);
  const [idle, paid] = await page.evaluate(() => {
    const observer = new MutationObserver(() => {});
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    for (const root of [document.body, window.screens()]) observer.observe(root, all);
    const touched = (frames) => {
      for (let left = frames; left > 0; left--) window.trefoil.frame(1 / 97);
      return observer.takeRecords().map(({ target }) => target.id);
    };
    const idle = touched(30);
    window.trefoil.game.engine.viewRequest('{"op":"send","event":"Paid","values":{"coins":2}}');
    return [idle, touched(3)];
  });
  assert.deepEqual([idle, paid], [[], ["coins"]]);
});

test("a gamepad pauses, changes settings and remaps a key", async () => {
  await pad("Start");
  assert.deepEqual([await menu(), await focused()], ["pause", "Resume"]);
  await pad(
    "Down",
    "Down",
    "A",
    "Left",
    "Left",
    "Down",
    "Down",
    "Down",
    "A",
    "Down",
    "Down",
    "Down",
    "Right",
  );
  assert.equal(await focused(), "Idioma");
  await pad("Down", "A");
  assert.equal(await menu(), "controls");
  await page.getByRole("button", { name: "Espacio" }).dispatchEvent("click");
  await frame();
  await press("KeyJ");
  await pad("B", "B");
  assert.equal(await focused(), "Ajustes", "the focus is where it was left");
  await pad("B");
  await press("Space", "KeyJ");
  assert.deepEqual([(await run()).bag, await page.textContent("#coins")], [["jump"], "Monedas: 3"]);
});

test("fingers get a stick and buttons that hold actions", async () => {
  const browser = await page.context().newCDPSession(page);
  const touch = async (type, ...touchPoints) => {
    await browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frame(2);
  };
  const middle = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  assert.equal(await page.locator(".stick").count(), 0);
  await touch("touchStart", { id: 0, x: 100, y: 150 });
  await touch("touchMove", { id: 0, x: 130, y: 150 });
  await page.waitForSelector(".stick.held");
  assert.deepEqual(
    [await middle(".base"), await middle(".knob")],
    [
      { x: 100, y: 150 },
      { x: 130, y: 150 },
    ],
  );
  await touch("touchStart", { id: 0, x: 130, y: 150 }, { id: 1, ...(await middle("#hop")) });
  await touch("touchEnd");
  await touch("touchStart", await middle("#hop"));
  await touch("touchEnd");
  assert.deepEqual(await page.locator("#bag p").allTextContents(), ["0", "1", "2"]);
  await touch("touchStart", await middle("#pause"));
  await touch("touchEnd");
  assert.equal(await menu(), "pause");
});

test("a report of a bug replays natively, with all that was done to the screens", async () => {
  const downloaded = page.waitForEvent("download");
  await page.locator("#report").dispatchEvent("click");
  const file = join(dir, (await downloaded).suggestedFilename());
  await (await downloaded).saveAs(file);
  const { status, json } = trefoil(["run", dir, "--headless", "--replay", file, "--json"]);
  assert.deepEqual([file.endsWith("test.replay"), status, json.ticks], [true, 0, await tick()]);
  assert.equal(json.resources.Run.name, MARKUP);
});

test("a player is told that storage is full", async () => {
  await page.evaluate(() => {
    const refuse = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    // A write starts with this, and puts from a callback that no throw would leave.
    IDBObjectStore.prototype.get = refuse;
  });
  await page.locator("#save").dispatchEvent("click");
  await frame(2);
  await page.evaluate(() => window.trefoil.game.companions.saves.settled());
  await frame(3);
  assert.match(await page.textContent("#toasts"), /El almacenamiento está lleno/);
  assert.equal(await menu(), "pause");
});

test("settings last, screens follow their files, and blocked storage is told", async () => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = Storage.prototype.setItem = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
  });
  await launch();
  await page.getByRole("button", { name: "Jugar" }).dispatchEvent("click");
  writeFiles(dir, { "ui/hud.screen.json": screen({ children: [{ type: "text", text: "Anew" }] }) });
  await page.waitForFunction(
    () => {
      window.trefoil.step(1);
      return window.screens().textContent.includes("Anew");
    },
    null,
    { polling: 50 },
  );

  await pad("Start", "Down", "A");
  await page.evaluate(() => window.trefoil.game.companions.saves.settled());
  await pad("Down", "A");
  assert.equal(await page.getByRole("slider", { name: "Volumen" }).inputValue(), "0.9");
  assert.equal(await page.getByRole("switch", { name: "Subtítulos" }).isChecked(), true);
  await pad("Left");
  const told = await page.locator("#toasts p").allTextContents();
  assert.match(told.join("\n"), /bloquea el almacenamiento.*\n.*no puede guardar tus ajustes/);
  assert.deepEqual(errors, []);
});

test("the press that ends the menus takes the mouse, and losing it pauses", async () => {
  await page.evaluate(() => delete document.querySelector("canvas").requestPointerLock);
  await press("Escape");
  await page.locator("#resume").press("Enter");
  await page.waitForFunction(() => document.pointerLockElement !== null, null, { polling: 20 });
  await page.locator("#pause").waitFor({ state: "detached" });
  assert.equal(await menu(), undefined);
  await page.evaluate(() => document.exitPointerLock());
  await page.locator("#resume").waitFor();
});

test("scripts open screens, and gameplay tests read and use them", () => {
  const shop = project([{ id: "ada", name: "Ada", components: { Nameplate: {} } }], {
    "scripts/run.ts": `${SCRIPT}
defineSystem({ id: "greet", run({ time, ui }) {
  if (time.tick === 0) ui.open("shop");
  if (time.tick === 1 && ui.isOpen("shop")) ui.toast("Welcome");
  if (time.tick === 2) ui.close("shp");
} });`,
    "ui/shop.screen.json": screen({ mode: "menu", children: TITLE }),
    "tests/shop.test.ts": `import { ShowToast } from "trefoil";
import { expect, test } from "trefoil/test";
test("shop", (game) => {
  game.step();
  game.ui.set("Name", "Bo");
  game.ui.click("Pay");
  game.step();
  expect([game.ui.texts("shop"), game.ui.get("name").value]).toEqual([["Name", "Pay", "Play"], "Bo"]);
  expect([game.ui.nameplate("ada"), game.latest(ShowToast)]).toEqual([["Ada"], [{ text: "Welcome" }]]);
  expect(() => game.ui.click("Pya")).toThrow('No button "Pya" is shown on shop');
  game.ui.back();
  expect([game.ui.isOpen("shop"), game.ui.all("Pay")]).toEqual([false, []]);
});
test("a misspelt screen", (game) => game.step(3));`,
  });
  const { tests } = trefoil(["test", shop, "--json"]).json;
  assert.deepEqual(
    tests.map(({ status }) => status),
    ["passed", "failed"],
    JSON.stringify(tests),
  );
  assert.match(JSON.stringify(tests[1]), /T1203.*Did you mean ."shop/);
});
