// What makes events felt: crumbs, pop-ups, hit-stop, shakes, trails and the light of each land.

import {
  type Context,
  defineComponent,
  defineSystem,
  Environment,
  f32,
  MathUtils,
  PointLight,
  Sun,
  Trail,
  Transform,
  type Vector3Like,
  vec3,
  WorldText,
} from "trefoil";
import { colorAt, landAt } from "./lands.ts";
import { CARROT_POINTS, POWERS } from "./rules.ts";
import { Collected, Crashed, Hopped, Powers, PowerUsed, Rescued, Run } from "./state.ts";

/** Flies, falls and shrinks to nothing. */
export const Crumb = defineComponent("Crumb", { velocity: vec3(), life: f32({ unit: "s" }) });
/** Destroys its entity when the seconds run out. */
export const Fleeting = defineComponent("Fleeting", { seconds: f32() });

function burst(
  { random, world }: Context,
  at: Vector3Like,
  color: string,
  count: number,
  speed: number,
): void {
  for (let made = 0; made < count; made++) {
    const velocity = random.direction().multiplyScalar(speed);
    velocity.y = Math.abs(velocity.y) + 0.7 * speed;
    const [life, size] = [random.range(0.3, 0.4 + speed / 8), random.range(0.09, 0.18)];
    world.spawn({
      Transform: { position: [at.x, 0.1, at.z] },
      Shape: {
        kind: "sphere",
        size: [size, size, size],
        color,
        emissive: color,
        emissiveIntensity: 0.4,
      },
      Appearance: { castShadow: false },
      Crumb: { velocity, life },
      Fleeting: { seconds: life },
    });
  }
}

function popUp({ tweens, world }: Context, at: Vector3Like, text: string, color: string): void {
  const label = world.spawn({
    Transform: { position: [at.x, 1.4, at.z], scale: [0.3, 0.3, 0.3] },
    WorldText: {
      text,
      color,
      size: 0.5,
      bold: true,
      outline: 0.14,
      outlineColor: "#2b2540",
      onTop: true,
    },
    TimeGroup: { name: "player" },
    Fleeting: { seconds: 1 },
  });
  tweens.to(
    label,
    Transform,
    { position: { y: 2.3 }, scale: [1, 1, 1] },
    { seconds: 0.35, ease: "outBack" },
  );
  tweens.to(label, WorldText, { opacity: 0 }, { seconds: 0.3, delay: 0.7 });
}

/** A giant watch comes down on whoever dawdles. */
function dropWatch({ tweens, world }: Context, { x, z }: Vector3Like): void {
  const watch = world.spawnPrefab("prefabs/watch.prefab.json", {
    Transform: { position: [x, 7, z], scale: [3, 3, 3] },
    Appearance: { tint: POWERS.slow.color },
    TimeGroup: { name: "player" },
  });
  tweens.to(watch, Transform, { position: { y: -0.55 } }, { seconds: 0.45, ease: "outBounce" });
}

defineSystem({
  id: "effects.react",
  stage: "late",
  run(context) {
    const { camera, events, time, world } = context;
    const at = world.get(world.find("hopper"), Transform)?.position;
    if (!at) return;
    for (const _ of events.read(Hopped)) burst(context, at, "#ffffff", 3, 1.2);
    for (const _ of events.read(Rescued)) popUp(context, at, "Second chance!", POWERS.rewind.color);
    for (const { gives } of events.read(Collected)) {
      const color = gives === "carrot" ? "#ff9f2e" : POWERS[gives].color;
      burst(context, at, color, 10, 2.6);
      popUp(context, at, gives === "carrot" ? `+${CARROT_POINTS}` : `+ ${gives}`, color);
    }
    for (const { power } of events.read(PowerUsed)) {
      burst(context, at, POWERS[power].color, 16, 4);
      camera.shake({ strength: 0.06, seconds: 0.3 });
    }
    for (const { mishap } of events.read(Crashed)) {
      if (mishap === "water" || mishap === "current") {
        burst(context, at, "#dff6ff", 26, 3.2);
        camera.shake({ strength: 0.1 });
      } else {
        burst(context, at, "#ffc83d", 20, 4);
        camera.shake({ strength: mishap === "train" ? 0.5 : 0.28, degrees: 0.3, seconds: 0.6 });
        if (mishap === "dawdling") dropWatch(context, at);
        else time.hitStop(0.14);
      }
    }
  },
});

defineSystem({
  id: "effects.fade",
  stage: "late",
  run({ query, time, world }) {
    for (const [{ position, scale }, { velocity, life }, { seconds }] of query(
      Transform,
      Crumb,
      Fleeting,
    )) {
      velocity.y -= 12 * time.delta;
      position.addScaledVector(velocity, time.delta);
      scale.setScalar(Math.min((2 * seconds) / life, 1));
    }
    for (const [fleeting, entity] of query(Fleeting)) {
      fleeting.seconds -= time.delta;
      if (fleeting.seconds <= 0) world.destroy(entity);
    }
  },
});

defineSystem({
  id: "effects.light",
  stage: "late",
  run({ query, world }) {
    const { active } = world.resource(Powers);
    for (const [trail] of query(Trail)) {
      trail.emitting = active !== "none";
      if (active !== "none") trail.color = trail.tailColor = POWERS[active].color;
    }
    const { distance } = world.resource(Run);
    // Tock carries a light through the night.
    for (const [lantern] of query(PointLight)) {
      const goal = landAt(distance).name === "Midnight Marsh" ? 9 : 0;
      lantern.intensity += MathUtils.clamp(goal - lantern.intensity, -0.1, 0.1);
    }
    for (const [sun, environment] of query(Sun, Environment)) {
      sun.color = colorAt(distance, "sun");
      environment.skyColor = environment.horizonColor = colorAt(distance, "sky");
    }
  },
});
