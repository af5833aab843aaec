// The Inspector and the Environment panel, by mouse and keyboard, judged by the level's file.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { gadgetProject, hands, LAMP } from "./gadget.mjs";
import {
  entities,
  LEVEL,
  readLevel,
  readText,
  sharedEditor,
  until,
  writeFiles,
} from "./harness.mjs";

const dir = gadgetProject();
const editor = sharedEditor(dir, { height: 1000 });
const { button, choose, control, drag, menu, number, press, select, type, undo } = hands(editor);
const of = (id) => entities(dir)[id].components;

afterEach(() => assert.deepEqual(editor.errors, []));

test("a scrub shows as it goes, is one undo step, and can be given up", async () => {
  await select("crate");
  const before = readText(dir);
  const shownX = () => window.editor.stage.entity("crate").components.Transform.position[0];
  await drag(number("Position X"), 60, 0, async () => {
    assert.equal(await editor.page.evaluate(shownX), 1.6);
    assert.equal(readText(dir), before);
  });
  assert.deepEqual(of("crate").Transform.position, [1.6, 0.5, 0]);
  await undo();
  assert.equal(readText(dir), before);

  await drag(number("Position X"), 60, 0, () => editor.page.keyboard.press("Escape"));
  assert.equal(await editor.page.evaluate(shownX), 1);
  assert.equal(readText(dir), before);
});

test("angles stay as they were typed, and a changed field can be reset", async () => {
  await select("crate");
  await type(number("Rotation X"), "120");
  await type(number("Rotation Y"), "270");
  const shown = ["X", "Y", "Z"].map((axis) => number(`Rotation ${axis}`).inputValue());
  assert.deepEqual(await Promise.all(shown), ["120", "270", "0"]);
  const rotation = of("crate").Transform.rotation.map((part) => Math.round(part * 1000));
  assert.deepEqual(rotation, [-612, 354, -612, -354]);
  await press(button("Reset Rotation"));
  assert.equal(of("crate").Transform.rotation, undefined);
  assert.equal(await button("Reset Rotation").count(), 0);
});

test("what is being typed outlasts other changes, and goes to its own entity", async () => {
  await select("crate");
  await number("Position Z").click();
  await editor.page.keyboard.type("7");
  const position = { entity: "crate", component: "Transform", field: "position" };
  const edit = { op: "setField", ...position, value: [2, 0.5, 3] };
  await editor.page.evaluate((edit) => window.editor.stage.edit("Move", [edit]), edit);
  assert.equal(await number("Position Z").inputValue(), "7");
  await select("ball");
  assert.deepEqual(of("crate").Transform.position, [2, 0.5, 7]);
  assert.deepEqual(of("ball").Transform.position, [-2, 0.5, 4]);
});

test("Save commits what is being typed, and Backspace after Enter stays in the number", async () => {
  await select("crate");
  await number("Position Y").fill("9");
  await press("ControlOrMeta+s");
  assert.deepEqual(of("crate").Transform.position, [2, 9, 7]);
  await press("Enter");
  await press("Backspace");
  await editor.page.keyboard.type("0.5");
  await press("Enter");
  assert.deepEqual(of("crate").Transform.position, [2, 0.5, 7]);
});

test("a form that looks the same for the next entity edits that one", async () => {
  const row = (name) => editor.page.locator("[data-panel=hierarchy]").getByText(name);
  await row("Lift").click();
  await row("Twin").click();
  await press(button("Add a key to Height"));
  assert.deepEqual([of("lift").Lift, of("twin").Lift.height.length], [{}, 3]);
});

test("several entities show what differs, and keep their other axes", async () => {
  await select("crate", "ball");
  const shown = ["X", "Y"].map((axis) => number(`Position ${axis}`).inputValue());
  assert.deepEqual(await Promise.all(shown), ["", "0.5"]);
  await type(number("Position X"), "3*2");
  const positions = () => ["crate", "ball"].map((id) => of(id).Transform.position.join());
  assert.deepEqual(positions(), ["6,0.5,7", "6,0.5,4"]);
  await undo();
  assert.deepEqual(positions(), ["2,0.5,7", "-2,0.5,4"]);
});

test("a collider that is added by keyboard fits each shape", async () => {
  await select("crate", "ball");
  await editor.page.keyboard.press("Shift+C");
  await choose("collid");
  assert.deepEqual(of("crate").Collider, { size: [2, 1, 3] });
  assert.deepEqual(of("ball").Collider, { shape: "sphere", radius: 0.75 });
  await menu("Collider menu", "Remove");
  assert.deepEqual([of("crate").Collider, of("ball").Collider], [undefined, undefined]);
});

test("colours are picked and typed, and values are copied to another entity", async () => {
  await select("crate");
  await type(control("textbox", "Color"), "F00");
  assert.equal(of("crate").Shape.color, "#ff0000");
  await press(button("Pick Color"));
  await drag(editor.page.getByRole("slider", { name: "Saturation and brightness" }), 150, -100);
  await editor.page.getByRole("slider", { name: "Hue" }).focus();
  await press("Shift+ArrowRight");
  assert.equal(of("crate").Shape.color, "#ff9900");
  const hue = editor.page.getByRole("slider", { name: "Hue" });
  await drag(hue, 40, 0, () => press("Escape"));
  assert.equal(await control("textbox", "Color").inputValue(), "#ff9900");
  await undo();
  assert.equal(of("crate").Shape.color, "#ff0000");
  await press("Escape");
  await hue.waitFor({ state: "detached" });
  await menu("Shape menu", "Copy values");
  await select("ball");
  await menu("Shape menu", "Paste values");
  assert.deepEqual(of("ball").Shape, of("crate").Shape);
});

test("a script's component has a control for every kind of field", async () => {
  await select("gadget");
  await press(control("checkbox", "Armed"));
  await control("combobox", "Mode").selectOption({ label: "Full power" });
  await press(button("Ease curve"));
  await press(editor.page.getByRole("button", { name: "Out bounce", exact: true }));
  await type(number("Charges"), "99.4");
  await type(number("Stats Level"), "3");
  await type(number("Cells 2"), "300");
  await press(button("Target"));
  await choose("ball");
  await press(button("Drop prefab"));
  const offered = editor.page.getByRole("dialog").getByRole("option");
  assert.deepEqual(await offered.allInnerTexts(), ["lamp.prefab.json prefabs"]);
  await choose("lamp");
  await press(button("Add to Stops"));
  await type(number("Stops 2 Y"), "5");
  await button("Move Stops 2").focus();
  await press("ArrowUp");
  await press("ArrowUp");
  await press(button("Remove Stops 1"));
  await press(button("Add to Loot"));
  await type(control("textbox", "Key of Loot key"), "coin");
  await type(number("Loot coin"), "12");
  assert.deepEqual(of("gadget").Gadget, {
    armed: true,
    mode: "fullPower",
    ease: "outBounce",
    charges: 10,
    target: "ball",
    dropPrefab: LAMP,
    stats: { level: 3 },
    stops: [
      [0, 5, 0],
      [2, 0, 0],
    ],
    loot: { coin: 12 },
    cells: [0, 0, 255],
  });
  await editor.page.locator("[data-panel=hierarchy]").getByText("Crate").dragTo(button("Target"));
  await press(button("Select Crate"));
  assert.equal(of("gadget").Gadget.target, "crate");
  assert.equal(await control("textbox", "Name").inputValue(), "Crate");
});

test("a curve's keys are added, dragged, stepped and removed", async () => {
  await select("lift");
  const graph = control("group", "Height");
  const keys = () =>
    of("lift")
      .Lift.height?.map(({ at = 0, value = 0 }) => `${at}:${value}`)
      .join(" ");
  const { width, height } = await graph.boundingBox();
  await graph.dblclick({ position: { x: width / 2, y: height / 2 } });
  await until(editor.page, () => document.activeElement.ariaLabel === "Height key 2");
  await drag(button("Height key 2"), -width / 4, -height);
  assert.match(keys(), /^0:0 (0\.9\d|1|1\.0\d):6 4:6$/);
  await type(number("Height key at"), "1");
  await button("Height key 2").focus();
  await press("Shift+ArrowDown");
  assert.equal(keys(), "0:0 1:5 4:6");
  await press("Delete");
  assert.equal(keys(), undefined);

  // One Delete too many must not take the entity.
  for (const left of [1, 0]) {
    await button("Height key 1").focus();
    await press("Delete");
    assert.equal(of("lift").Lift.height.length, left);
  }
  await press("Delete");
  assert.deepEqual(of("lift").Lift, { height: [] });
});

test("names and notes stay text, and an unknown component is kept", async () => {
  await select("relic");
  const name = "<img src=x onerror=alert(1)>";
  await type(control("textbox", "Name"), name);
  await press(button("Add a note"));
  await type(control("textbox", "Note"), "Old");
  assert.match(await control("region", "Ancient").innerText(), /Unknown.*"age": 900/s);
  const components = { Ancient: { age: 900 } };
  assert.deepEqual(entities(dir).relic, { id: "relic", name, note: "Old", components });
  await select();
  await type(control("textbox", "Name"), "Workshop");
  assert.equal(readLevel(dir).name, "Workshop");
  await until(editor.page, () => document.activeElement.value === "Workshop");
});

test("overrides are marked, reverted and applied, and the placement is left alone", async () => {
  const bulb = () => entities(dir, LAMP).bulb.components;
  await select("lamp/bulb");
  await type(number("Intensity"), "5");
  await type(number("Range"), "3");
  await menu("Intensity is overridden", "Apply to prefab");
  assert.deepEqual(bulb().PointLight, { intensity: 5 });
  assert.deepEqual(entities(dir).lamp.overrides, { bulb: { PointLight: { range: 3 } } });
  await menu("Range is overridden", "Revert to prefab");
  assert.equal(entities(dir).lamp.overrides, undefined);

  const before = readText(dir);
  await menu("Point light menu", "Remove");
  assert.match(await control("region", "Point light").innerText(), /Removed/);
  await select("lamp");
  await press(button("Add component"));
  await choose("health");
  assert.match(await control("region", "Health").innerText(), /Added/);
  await menu("Prefab menu", "Revert all to prefab");
  assert.equal(readText(dir), before);
  await undo();
  await menu("Prefab menu", "Apply all to prefab");
  assert.equal(readText(dir), before);
  assert.equal(bulb().PointLight, undefined);
  assert.deepEqual(entities(dir, LAMP).root.components, { Transform: {}, Health: {} });
});

test("a selection becomes a prefab, and is unpacked again", async () => {
  await select("crate");
  const { Shape } = of("crate");
  await menu("Entity menu", "Make prefab…");
  await editor.page.getByRole("dialog").waitFor();
  await press("Enter");
  assert.equal(entities(dir).crate.prefab, "prefabs/crate.prefab.json");
  assert.deepEqual(readLevel(dir, "prefabs/crate.prefab.json").entities[0].components.Shape, Shape);
  await menu("Prefab menu", "Unpack prefab");
  assert.deepEqual([entities(dir).crate.prefab, of("crate").Shape], [undefined, Shape]);
});

test("a paused game takes the edits, and the file does not", async () => {
  const [{ page }, before] = [editor, readText(dir)];
  await select("lamp");
  await page.evaluate(() => window.editor.runCommand("play.step"));
  await page.getByText("Edits go to the running game").waitFor();
  await type(number("Max"), "7");
  await drag(number("Position Y"), 50, 0);
  const { Health, Transform } = await page.evaluate(
    () => window.editor.stage.game.entities().find(({ id }) => id === "lamp").components,
  );
  assert.deepEqual([Health.max, Transform.position], [7, [4, 0.5, 0]]);
  await press(button("Reset Max"));
  assert.equal(await number("Max").inputValue(), "100");
  await page.evaluate(() => window.editor.play.stop());
  await until(page, () => window.editor.stage.state.getState().mode === "edit");
  assert.equal(await number("Position Y").inputValue(), "0");
  assert.equal(readText(dir), before);
});

test("a list that cannot be read is not passed off as empty", async () => {
  const [sound, level] = [readText(dir), readLevel(dir)];
  level.entities.find(({ id }) => id === "gadget").components.Gadget.stops.push([1, 2]);
  await select("gadget");
  writeFiles(dir, { [LEVEL]: level });
  const alert = control("region", "Gadget").getByRole("alert");
  assert.match(await alert.innerText(), /Gadget\.stops cannot be \[1,2\].*replaces all of it/s);
  writeFiles(dir, { [LEVEL]: sound });
  await alert.waitFor({ state: "detached" });
});

test("the first change of the environment makes it, and a preset is one undo step", async () => {
  const { page } = editor;
  await page.getByRole("tab", { name: "Environment" }).click();
  const all = (component) =>
    readLevel(dir).entities.flatMap(({ components }) => components?.[component] ?? []);
  const dial = page.getByRole("slider", { name: "Sun direction" });
  await drag(dial, 26, 0);
  assert.deepEqual(all("Sun"), [{ elevationDegrees: 45, azimuthDegrees: 90 }]);
  const before = readText(dir);
  const night = page.getByRole("button", { name: "Night" });
  await press(night);
  assert.equal(await night.getAttribute("aria-pressed"), "true");
  assert.deepEqual([all("Sun").length, all("Sun")[0].azimuthDegrees], [1, 90]);
  assert.equal(all("Environment")[0].skyColor, "#101a3c");
  await undo();
  assert.equal(readText(dir), before);
});

test("the environment takes only panoramas for its image, and a day replaces the dial", async () => {
  const { page } = editor;
  const header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n";
  writeFiles(dir, { "assets/sky.hdr": `${header}abcdabcd`, "assets/sky.png": "" });
  await until(page, () => window.editor.project.state.getState().files.includes("assets/sky.hdr"));
  await page.getByRole("tab", { name: "Environment" }).click();
  const panel = page.locator("[data-panel=environment]");
  await press(panel.getByRole("button", { name: "Image", exact: true }));
  const offered = page.getByRole("dialog").getByRole("option");
  assert.deepEqual(await offered.allInnerTexts(), ["sky.hdr assets"]);
  await page.keyboard.press("Escape");

  await press(panel.getByRole("button", { name: "Add a day cycle" }));
  await type(panel.getByRole("spinbutton", { name: "Hour" }), "21");
  const days = readLevel(dir).entities.flatMap(({ components }) => components?.DayCycle ?? []);
  assert.deepEqual(days, [{ hour: 21 }]);
  assert.equal(await page.getByRole("slider", { name: "Sun direction" }).count(), 0);
});
