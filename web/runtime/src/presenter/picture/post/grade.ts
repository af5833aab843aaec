// The colour grade. Every setting is a uniform.

import { Fn, luminance, mix, smoothstep, uniform, uv, vec3, vec4 } from "three/tsl";
import { Vector3 } from "three/webgpu";
import type { Chain } from "./chain.js";
import { DIAL } from "./plan.js";

export function addGrade(chain: Chain): void {
  const [gain, lift] = [uniform(new Vector3()), uniform(new Vector3())];
  /** Contrast, saturation and vignette. */
  const amounts = uniform(new Vector3());
  const before = chain.color;
  const graded = Fn(() => {
    const pixel = before.toVar();
    const steep = pixel.rgb.sub(0.5).mul(amounts.x).add(0.5).saturate().toVar();
    const vivid = mix(vec3(luminance(steep)), steep, amounts.y).saturate();
    const shade = smoothstep(0.2, 0.8, uv().sub(0.5).length()).mul(amounts.z).oneMinus();
    const lit = vivid.mul(gain, shade).saturate();
    return vec4(lift.add(lit.mul(lift.oneMinus())), pixel.a);
  });
  chain.shade("grade", graded());
  chain.steps.push({
    update(dials) {
      gain.value.fromArray(dials, DIAL.gain);
      lift.value.fromArray(dials, DIAL.lift);
      amounts.value.set(dials[DIAL.contrast], dials[DIAL.saturation], dials[DIAL.vignette]);
    },
  });
}
