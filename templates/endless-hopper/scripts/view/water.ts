// One sheet of water under the whole course, which shows wherever a row has no ground. Its TSL
// material flows each row's own way, keeps the world's time, and turns to ice in a freeze.

import { color, float, hash, mix, positionWorld, smoothstep, uniform, vec2 } from "three/tsl";
import { Color, MathUtils, Mesh, MeshStandardNodeMaterial, PlaneGeometry } from "three/webgpu";
import { defineView } from "trefoil/view";
import { colorAt } from "../lands.ts";
import { EDGE, POWERS, SHIFT_ROWS } from "../rules.ts";
import { Powers, Run } from "../state.ts";

const WATER_LEVEL = -0.22;
const ICE_LEVEL = -0.1;
/** Ripples run in this many lines along each row. */
const LINES = 3;

defineView({
  id: "water",
  setup({ onFrame, root, world }) {
    const [flow, ice, tint] = [uniform(0), uniform(0), uniform(new Color())];

    // The pattern repeats every SHIFT_ROWS, so a shift of the origin cannot be seen in it.
    const { x, z } = positionWorld;
    const rows = z.add(0.5).mod(SHIFT_ROWS);
    const line = rows.mul(LINES).floor();
    const way = rows.floor().mod(2).mul(-2).add(1);
    const along = x
      .sub(flow.mul(way, hash(line).mul(0.5).add(0.6)))
      .mul(0.6)
      .add(hash(line.add(500)).mul(9));
    const luck = hash(along.floor().mod(97).add(line.mul(97)));
    const wave = x.mul(5).add(flow.mul(3)).sin().mul(0.07);
    const across = rows.mul(LINES).fract().sub(0.5).add(wave);
    const dash = vec2(along.fract().sub(0.5).div(luck.mul(0.3).add(0.1)), across.mul(9)).length();
    const ripple = smoothstep(0.7, 1, dash).oneMinus().mul(luck.step(0.4));
    const swell = along.mul(2).sin().mul(across.mul(Math.PI).cos(), 0.05).add(1);
    const water = mix(tint.mul(swell), color("#ffffff"), ripple.mul(0.5));

    const glint = smoothstep(
      0.5,
      0.6,
      x
        .mul(0.9)
        .add(z.mul(Math.PI / 2))
        .mul(2)
        .sin(),
    );
    const frozen = mix(color("#b4e4f7"), color("#e8faff"), glint.max(ripple));
    const shade = mix(float(1), 0.7, smoothstep(EDGE + 0.45, EDGE + 0.55, x.abs()));
    const material = new MeshStandardNodeMaterial({ roughness: 0.9 });
    material.colorNode = mix(water, frozen, ice).mul(shade);

    const sheet = new Mesh(new PlaneGeometry(44, 120).rotateX(-Math.PI / 2), material);
    sheet.receiveShadow = true;
    root.add(sheet);

    let before = 0;
    onFrame(({ delta, elapsed }) => {
      const { active, secondsLeft } = world.resource(Powers);
      flow.value += (elapsed - before) * (active === "none" ? 1 : POWERS[active].pace);
      before = elapsed;
      // The ice begins to melt before the freeze ends, as a warning.
      const cold = active === "freeze" ? Math.min(0.25 + secondsLeft, 1) : 0;
      ice.value = MathUtils.damp(ice.value, cold, 14, delta);
      tint.value.set(colorAt(world.resource(Run).distance, "water"));
      sheet.position.set(0, MathUtils.lerp(WATER_LEVEL, ICE_LEVEL, ice.value), -SHIFT_ROWS / 2);
    });
  },
});
