// The goal: gather every spark to light the gate, then walk through it.

import {
  Appearance,
  bool,
  type Context,
  defineComponent,
  defineResource,
  defineSystem,
  entity,
  Hud,
  i32,
  PlayerInput,
  Transform,
  TriggerEntered,
  type Vec3,
} from "trefoil";

/** A trigger to collect. Put as many as you like in the level: the quest counts them. */
export const Spark = defineComponent("Spark");

/** The exit. Its `portal` appears with the last spark. */
export const Gate = defineComponent("Gate", { portal: entity() });

export const Quest = defineResource("Quest", { found: i32(), total: i32(), won: bool() });

defineSystem({
  id: "quest",
  stage: "update",
  run(context) {
    const { query, world, time, events } = context;
    if (time.tick === 0) {
      world.resource(Quest).total = [...query(Spark)].length;
      showProgress(context);
    }

    for (const { trigger, other } of events.read(TriggerEntered)) {
      const quest = world.resource(Quest);
      if (quest.won || trigger === null || !world.has(other, PlayerInput)) continue;

      if (world.has(trigger, Spark)) {
        world.destroy(trigger);
        quest.found += 1;
        showProgress(context);
      } else if (world.has(trigger, Gate) && quest.found >= quest.total) {
        quest.won = true;
        world.resource(Hud).text = `You made it in ${time.elapsed.toFixed(1)} seconds!`;
        const gate = world.get(trigger, Transform);
        if (gate) celebrate(context, gate.position);
      }
    }
  },
});

function showProgress({ query, world }: Context) {
  const { found, total } = world.resource(Quest);
  const hud = world.resource(Hud);
  if (found === 0 && total > 0) {
    hud.text = `Find ${total} sparks to light the gate · WASD to run, Space to jump, E to wave`;
  } else if (found < total) {
    hud.text = `Sparks ${found} / ${total}`;
  } else {
    for (const [gate] of query(Gate)) {
      hud.text = "The gate is lit. Step through!";
      const portal = world.get(gate.portal, Appearance);
      if (portal) portal.visible = true;
    }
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
