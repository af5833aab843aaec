// How Tock looks while hopping: the arc, squash and stretch, the ears and the key.

import {
  defineComponent,
  defineSystem,
  Euler,
  f32,
  MathUtils,
  Quaternion,
  Transform,
  Vector3,
  vec3,
} from "trefoil";
import { zOfRow } from "./grid.ts";
import { placeOf } from "./hopper.ts";
import { Hopper, Run } from "./state.ts";

const YAWS = { forward: 0, left: Math.PI / 2, back: Math.PI, right: -Math.PI / 2 } as const;

/** Hangs on a spring, and sweeps back as its parent rises. */
export const Ear = defineComponent("Ear", { splay: f32(), angle: f32(), speed: f32() });
export const Spin = defineComponent("Spin", { axis: vec3(), speed: f32({ unit: "rad/s" }) });

// Scratch space, so that the loops below make no garbage.
const turn = new Quaternion();
const angles = new Euler();
const size = new Vector3();

defineSystem({
  id: "body.pose",
  stage: "late",
  run(context) {
    const { query, time, world } = context;
    const { phase, mishap } = world.resource(Run);
    for (const [{ position, rotation, scale }, hopper] of query(Transform, Hopper)) {
      if (phase === "down" || phase === "over") {
        const sinks = mishap === "water" || mishap === "current";
        position.y = MathUtils.lerp(position.y, sinks ? -1.6 : 0, sinks ? 0.08 : 0.5);
        if (!sinks) scale.lerp(size.set(1.5, 0.12, 1.5), 0.35);
        continue;
      }
      const { x, row } = placeOf(hopper);
      const arc = Math.sin(Math.PI * hopper.progress);
      position.set(x, arc * (phase === "rescue" ? 2 : 0.42), zOfRow(context, row));
      rotation.slerp(turn.setYaw(YAWS[hopper.facing]), 0.4);

      // Long in the air, flat on landing, and then a wobble that dies into breathing.
      const wobble = -0.3 * Math.exp(-9 * hopper.rested) * Math.cos(24 * hopper.rested);
      const rest = wobble + 0.025 * Math.sin(5 * time.elapsed);
      const height = 1 + (hopper.progress < 1 ? 0.28 * arc : rest);
      scale.set(1 / Math.sqrt(height), height, 1 / Math.sqrt(height));
    }
  },
});

defineSystem({
  id: "body.flop",
  stage: "late",
  run({ query, time, world }) {
    for (const [{ rotation }, ear, entity] of query(Transform, Ear)) {
      const height = world.get(world.parent(entity), Transform)?.position.y ?? 0;
      const goal = 1.8 * MathUtils.clamp(height, 0, 0.5) - 0.15;
      ear.speed += (260 * (goal - ear.angle) - 9 * ear.speed) * time.delta;
      ear.angle += ear.speed * time.delta;
      rotation.setFromEuler(angles.set(ear.angle, 0, ear.splay));
    }
    for (const [{ rotation }, { axis, speed }] of query(Transform, Spin)) {
      rotation.setFromAxisAngle(axis, speed * time.elapsed);
    }
  },
});
