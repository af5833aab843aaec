// Run with `trefoil test`. Each test gets a fresh game, which stands still until it is stepped.

import { Appearance, Transform } from "trefoil";
import { expect, invariant, test } from "trefoil/test";
import { Gate, Quest, Spark } from "../scripts/quest.ts";

const ISLES = { level: "scenes/main.level.json" };

// Checked after every tick of every test, and under the bots of `trefoil playtest`.
invariant("the game is won only with every spark", (game) => {
  const { won, found, total } = game.resource(Quest);
  return !won || found >= total;
});

test("a spark is collected by touching it", ISLES, (game) => {
  const { position } = game.pose("player");
  const spark = game.spawnPrefab("prefabs/spark.prefab.json", {
    Transform: { position: [position.x, position.y + 0.9, position.z - 2] },
  });
  game.hold("move", [0, 1]);
  game.stepUntil(() => !game.exists(spark), 120);
  expect(game.resource(Quest).found).toBeGreaterThan(0);
});

test("the gate stays dark while a spark is left", ISLES, (game) => {
  const [[{ portal }, gate]] = game.query(Gate);
  game.set("player", Transform, { position: game.pose(gate).position });
  game.step(30);
  expect(game.get(portal, Appearance).visible).toBe(false);
  expect(game.resource(Quest).won).toBe(false);
});

// It goes straight to each spark, so it holds wherever you put them. For a run on foot, which
// holds only while the way is clear, use `game.play("tests/win.input.json")`.
test("the game is won by gathering every spark and entering the gate", ISLES, (game) => {
  game.step();
  for (const [, spark] of game.query(Spark)) {
    if (!game.exists(spark)) continue;
    game.set("player", Transform, { position: game.pose(spark).position });
    game.stepUntil(() => !game.exists(spark), 30);
  }
  const [[{ portal }, gate]] = game.query(Gate);
  expect(game.get(portal, Appearance).visible).toBe(true);

  game.set("player", Transform, { position: game.pose(gate).position });
  game.stepUntil(() => game.resource(Quest).won, 60);
  expect(game.ui.texts("hud")).toContain("You made it!");
});

test("the clock waits for Play, and starts again with the level", ISLES, (game) => {
  game.ui.launch();
  game.step(90);
  game.ui.click("Play");
  game.step(70);
  expect(game.ui.get("clock").text).toBe("0:01");

  game.ui.pause();
  game.ui.click("Restart");
  game.step(2);
  expect(game.ui.get("clock").text).toBe("0:00");
});
