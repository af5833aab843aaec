// The Mixer panel, from a project with no sound to one that is mixed while it plays.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { wav } from "../browser/studio.mjs";
import { entities, project, readLevel, settled, sharedEditor, until } from "./harness.mjs";

const dir = project([{ id: "ear", components: { Transform: {}, AudioListener: {} } }], {
  "assets/hum.wav": wav(220, 1, 0.5),
});
const editor = sharedEditor(dir);

const panel = () => editor.page.locator("[data-panel=mixer]");
const button = (name) => panel().getByRole("button", { name, exact: true });
const hasUndo = (name) =>
  until(editor.page, (it) => window.editor.project.state.getState().undo === it, name);

const write = (path, body) =>
  writeFileSync(join(dir, path), JSON.stringify({ version: 1, ...body }));

async function answer(name) {
  await editor.page.getByRole("dialog").getByLabel("Name").fill(name);
  await editor.page.keyboard.press("Enter");
}

/** Waits until a bus's meter shows sound, or shows none. It gives a game in Play its frames. */
function metered(bus, isLit) {
  const shows = ([bus, isLit]) => {
    const { play, stage } = window.editor;
    if (stage.state.getState().mode === "playing") {
      play.step(1);
      stage.game.companions.sound.afterFrame(1 / 60);
    }
    const meter = document.querySelector(`[aria-label="Bus ${bus}"] [data-peak]`);
    return Number(meter.dataset.peak) > 0.02 === isLit;
  };
  return until(editor.page, shows, [bus, isLit]);
}

test("it gives a silent project its first sound, whose form edits the file", async () => {
  await editor.page.evaluate(() => window.editor.showPanel("mixer"));
  await button("Add sound").click();
  await panel().getByRole("spinbutton", { name: "Hold" }).fill("2");
  await editor.page.keyboard.press("Enter");
  await hasUndo("Set hold of jump");
  const { sounds, triggers } = readLevel(dir, "audio/main.sounds.json");
  assert.deepEqual([sounds[0].hold, triggers], [2, [{ event: "Jumped", sound: "jump" }]]);
  assert.ok(await button("jump is in use").isDisabled());
});

test("a new piece gets a layer, is drawn, and can be heard outside Play", async () => {
  await button("Music").click();
  await button("Piece").click();
  await answer("main");
  await button("Layer").click();
  await answer("lead");
  await panel().locator(".mixer-roll path").first().waitFor({ state: "attached" });
  await panel().getByLabel("Scale").selectOption({ label: "Dorian" });
  await hasUndo("Set scale of main");
  const { autoplay, scale, layers } = readLevel(dir, "audio/main.music.json");
  assert.deepEqual([autoplay, scale, layers[0].sound], [true, "dorian", "jump"]);

  await button("Listen to the piece").click();
  await button("Buses").click();
  await metered("music", true);
});

test("a drag of a fader is one step of the history", async () => {
  const box = await panel().getByRole("slider", { name: "Volume of effects" }).boundingBox();
  const { mouse } = editor.page;
  await mouse.move(box.x + box.width / 2, box.y + box.height * 0.2);
  await mouse.down();
  await mouse.move(box.x + box.width / 2, box.y + box.height * 0.4, { steps: 4 });
  await mouse.up();
  await hasUndo("Set volume of the bus effects");
  const [{ name, volume }] = readLevel(dir, "audio/mixer.json").buses;
  assert.ok(name === "effects" && volume > 0.1 && volume < 0.6, `${name} ${volume}`);
  await editor.page.keyboard.press("ControlOrMeta+Z");
  await hasUndo("Set scale of main");
  await panel().locator('[aria-label="Volume of effects"][aria-valuetext="0.0 dB"]').waitFor();
});

test("a mute silences a bus", async () => {
  // A loop has no gaps, so nothing but the mute can put the meter out.
  const layers = [{ name: "drone", sound: "assets/hum.wav" }];
  write("audio/main.music.json", { kind: "Music", autoplay: true, layers });
  await button("Music").click();
  await panel().getByText("drone").first().waitFor();
  await button("Buses").click();
  // The file peaks at 0.5, which is 0.35 on each side.
  const isLooping = () =>
    document.querySelector('[aria-label="Bus music"] [data-peak]').dataset.peak > 0.33;
  await until(editor.page, isLooping);
  await metered("master", true);
  await button("Mute music").click();
  await metered("master", false);
});

test("a sound file that is placed in the level is metered in Play, where a mute still holds", async () => {
  await editor.page.evaluate(() => window.editor.place("assets/hum.wav"));
  await settled(editor.page);
  assert.deepEqual(entities(dir).hum.components.AudioSource, { file: "assets/hum.wav" });
  await editor.page.evaluate(() => window.editor.play.start());
  await metered("effects", true);
  const music = await editor.page.evaluate(() => {
    const { engine, companions } = window.editor.stage.game;
    const { buses } = JSON.parse(companions.sound.mixer.status(engine));
    return buses.find(({ name }) => name === "music");
  });
  assert.equal(music.gain, 0);
  await button("Mute music").click();
  await button("Solo music").click();
  await metered("effects", false);
  await metered("music", true);
  assert.match(await panel().getByLabel("Voices in use").innerText(), /^[1-9]\d* \/ 32 voices/);
  await editor.page.evaluate(() => window.editor.play.stop());
});

test("a sound is auditioned without the control that would silence it", async () => {
  write("audio/motor.sounds.json", {
    kind: "Sounds",
    sounds: [{ name: "motor", bus: "music", hold: 600, tones: [{ sustain: 1 }] }],
    controls: [{ sound: "motor", parameter: "volume", field: "MusicClock.bar" }],
  });
  await metered("music", false);
  await button("Sounds").click();
  await button("Audition motor").click();
  await button("Buses").click();
  await metered("music", true);
  assert.deepEqual(editor.errors, []);
});
