// The goal: gather every spark to light the gate, then walk through it.

import {
  Appearance,
  bool,
  type Context,
  defineComponent,
  defineResource,
  defineSystem,
  entity,
  f32,
  GameLoaded,
  i32,
  LevelLoaded,
  PlayerInput,
  Transform,
  TriggerEntered,
  type Vec3,
} from "trefoil";

/** A trigger to collect. Put as many as you like in the level: the quest counts them. */
export const Spark = defineComponent("Spark", {}, { persist: true });

/** The exit. Its `portal` appears with the last spark. */
export const Gate = defineComponent("Gate", { portal: entity() }, { persist: true });

/** ui/hud.screen.json shows this. */
export const Quest = defineResource(
  "Quest",
  { found: i32(), total: i32(), won: bool(), seconds: f32({ unit: "s" }) },
  { persist: true },
);

defineSystem({
  id: "quest",
  stage: "update",
  run(context) {
    const { query, world, time, events, ui } = context;
    // Resources outlast a restart, and a saved game brings its own.
    if (events.read(LevelLoaded).length > 0) {
      if (events.read(GameLoaded).length === 0) world.reset(Quest);
      // The level may have other sparks than it had when the game was saved.
      world.resource(Quest).total = world.resource(Quest).found + [...query(Spark)].length;
      lightGate(context);
    }
    const quest = world.resource(Quest);
    const hasBegun = quest.seconds > 0 || !ui.isOpen("title");
    if (hasBegun && !quest.won) quest.seconds += time.delta;

    for (const { trigger, other } of events.read(TriggerEntered)) {
      if (quest.won || trigger === null || !world.has(other, PlayerInput)) continue;

      if (world.has(trigger, Spark)) {
        world.destroy(trigger);
        quest.found += 1;
        lightGate(context);
      } else if (world.has(trigger, Gate) && quest.found >= quest.total) {
        quest.won = true;
        const gate = world.get(trigger, Transform);
        if (gate) celebrate(context, gate.position);
      }
    }
  },
});

function lightGate({ query, world }: Context) {
  const { found, total } = world.resource(Quest);
  for (const [gate] of query(Gate)) {
    const portal = world.get(gate.portal, Appearance);
    if (portal && found >= total) portal.visible = true;
  }
}

function celebrate({ world, random }: Context, { x, y, z }: Vec3) {
  for (let i = 0; i < 16; i++) {
    world.spawnPrefab("prefabs/confetti.prefab.json", {
      Transform: { position: [x + random.range(-1, 1), y + random.range(2, 4), z + 0.5] },
      RigidBody: { linearVelocity: [random.range(-3, 3), random.range(3, 8), random.range(-3, 3)] },
    });
  }
}
