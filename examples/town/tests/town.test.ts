import { DayCycle, Transform } from "trefoil";
import { expect, type Game, test } from "trefoil/test";
import { Folk, Stroll } from "../scripts/folk.ts";
import { TakeTour, Tour, Waypoint } from "../scripts/tour.ts";

/** Steers the player to a point. The camera looks north, so `move` is east and north. */
function walkTo(game: Game, x: number, z: number): void {
  for (let tick = 0; tick < 400; tick++) {
    const { position } = game.pose("player");
    const [east, north] = [x - position.x, position.z - z];
    const distance = Math.hypot(east, north);
    if (distance < 0.3) return;
    game.hold("move", [east / Math.max(distance, 1), north / Math.max(distance, 1)]);
    game.step();
  }
  const { position } = game.pose("player");
  expect([position.x, position.z], "where the player got to").toBeNear([x, z], 0.3);
}

test("the player walks in at the gate, up the stairs and into the gallery above", (game) => {
  const { x, z } = game.pose("Great hall").position;
  game.set("player", Transform, { position: [x, 0.1, z + 13] });
  const way = [
    [0, 0],
    [12, 0],
    [12, -3.8],
    [13.4, -3.8],
    [13.4, -8.2],
    [10.6, -8.2],
    [10.6, -3.8],
    [12, -3.8],
    [12, 0],
  ] as const;
  for (const [east, south] of way) walkTo(game, x + east, z + south);
  expect(game.pose("player").position.y).toBeCloseTo(4.15, 1);
});

test("a wall stops the player", (game) => {
  const { x, z } = game.pose("Great hall").position;
  game.set("player", Transform, { position: [x + 6, 0.1, z + 12] });
  game.hold("move", [0, 1]);
  game.step(60);
  expect(game.pose("player").position.z).toBeCloseTo(z + 9.62, 1);
});

test("a stroller walks on until the player comes near", (game) => {
  const [[, , stroller]] = game.query(Stroll, Folk);
  const where = () => game.pose(stroller).position;
  game.step(2);
  const start = where();
  game.step(30);
  expect(where()).not.toBeNear(start, 0.4);

  game.set("player", Transform, { position: [where().x + 1, where().y, where().z] });
  game.stepUntil(() => game.get(stroller, Folk).isGreeting, 3);
  const halt = where();
  game.step(20);
  expect(where()).toEqual(halt);
});

test("the tour ends at night, and hands the camera back", (game) => {
  game.send(TakeTour, { from: game.query(Waypoint).length - 1.5 });
  game.step();
  expect(game.get("tour", Tour).isPlaying).toBe(true);
  game.stepUntil(() => !game.get("tour", Tour).isPlaying, 60);
  expect(game.get("sky", DayCycle).hour).toBeGreaterThan(18.5);
});
