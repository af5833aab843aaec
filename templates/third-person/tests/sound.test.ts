// A test hears what a player would, with no browser.

import { Transform } from "trefoil";
import { expect, test } from "trefoil/test";
import { Spark } from "../scripts/quest.ts";

const ISLES = { level: "scenes/main.level.json" };

test("running makes footsteps", ISLES, (game) => {
  game.hold("move", [0, 1]);
  game.step(60);
  expect(game.audio.played("step").length).toBeGreaterThan(1);
});

test("sparks bring the band in, and the last one makes the gate hum", ISLES, (game) => {
  game.step();
  expect(game.audio.layers()).not.toContain("bass");
  for (const [, spark] of game.query(Spark)) {
    if (!game.exists(spark)) continue;
    game.set("player", Transform, { position: game.pose(spark).position });
    game.stepUntil(() => !game.exists(spark), 30);
  }
  game.stepUntil(() => game.audio.captions().includes("[The gate begins to hum]"), 60);
  expect(game.audio.gain("music")).toBeLessThan(0.5);
  game.stepUntil(() => game.audio.layers().includes("bass"), 180);
});
