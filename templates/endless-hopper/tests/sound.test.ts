// A test hears what a player would, with no browser.

import { expect, test } from "trefoil/test";

test("a hop is a note, and starts the band", { level: "scenes/main.level.json" }, (game) => {
  game.step(5);
  expect(game.audio.layers()).toEqual(["chords"]);
  game.press("forward");
  game.stepUntil(() => game.audio.layers().includes("bass"), 150);
  expect(game.audio.played("hop.note")).toHaveLength(1);
});
