// The moon and the stars. They are only in the backdrop's shader, and cost nothing by day.

import { Fn, hash, If, renderGroup, smoothstep, uniform, vec3, vec4 } from "three/tsl";
import { type Node, Vector3, Vector4 } from "three/webgpu";
import { SCENERY } from "../scenery.js";

/** The sky is a ball of this radius in a lattice, each of whose cells may hold a star. */
const CELLS = 64;
/** In radians, and well beyond life. */
const MOON_RADIUS = 0.034;

export class Night {
  readonly #moon = uniform(new Vector3()).setGroup(renderGroup);
  readonly #stars = uniform(0).setGroup(renderGroup);
  readonly #starsFromWorld = uniform(new Vector4()).setGroup(renderGroup);

  update(scenery: Float32Array): void {
    this.#moon.value.fromArray(scenery, SCENERY.moon);
    this.#stars.value = scenery[SCENERY.stars];
    this.#starsFromWorld.value.fromArray(scenery, SCENERY.starsFromWorld);
  }

  /** Shader code: the light that they add in a direction. */
  light(skyward: Node<"vec3">, toMoon: Node<"vec3">): Node<"vec3"> {
    return Fn(() => {
      const direction = skyward.toVar();
      const pixel = direction.fwidth().length().toVar();
      const light = vec3(0).toVar();
      If(this.#moon.g.add(this.#stars).greaterThan(0), () => {
        const { xyz: axis, w } = this.#starsFromWorld;
        const inner = axis.cross(direction).add(direction.mul(w));
        const among = direction.add(axis.cross(inner).mul(2)).toVar();
        const away = direction.distance(toMoon).toVar();
        const disc = smoothstep(pixel.negate(), pixel, away.sub(MOON_RADIUS)).oneMinus().toVar();
        const halo = away.mul(-22).exp().mul(0.1).add(away.mul(-4).exp().mul(0.012));
        const moon = this.#moon.mul(disc.mul(seas(among)).add(halo));
        // Stars are lost in the haze of the horizon, and in the moon's glare.
        const clear = smoothstep(0.02, 0.3, direction.y).mul(smoothstep(0.04, 0.2, away));
        const stars = star(among, pixel).mul(this.#stars, clear);
        light.assign(moon.mul(smoothstep(-0.01, 0.03, direction.y)).add(stars));
      });
      return light;
    })();
  }
}

/** The dark patches of the moon's face. */
function seas(direction: Node<"vec3">): Node<"float"> {
  const at = direction.div(MOON_RADIUS).toVar();
  const waves = at.mul(2.9).add(at.yzx.mul(4.3).add(1).sin()).sin();
  return smoothstep(-0.5, 0.9, waves.x.add(waves.y)).mul(-0.3).add(0.75);
}

/** The star of a direction's cell, about as wide as a pixel. Few are bright. */
function star(direction: Node<"vec3">, pixel: Node<"float">): Node<"vec3"> {
  const point = direction.mul(CELLS).toVar();
  const seed = point
    .floor()
    .add(CELLS)
    .dot(vec3(1, 2 * CELLS, 4 * CELLS ** 2));
  const dice = vec4(1, 37, 1061, 30011).mul(hash(seed)).fract().toVar();
  const offset = point.fract().sub(dice.yzw.mul(0.4).add(0.3)).toVar();
  const outward = offset.dot(direction).toVar();
  const radius = pixel.mul(0.8 * CELLS).clamp(0.07, 0.24);
  const spot = offset.sub(direction.mul(outward)).length().div(radius).oneMinus().max(0);
  const brightness = dice.x.pow(24).mul(2.5).add(dice.x.pow(3).mul(0.16));
  const tint = vec3(-0.3, -0.05, 0.35).mul(dice.y.sub(0.35)).add(1);
  return tint.mul(spot, brightness, smoothstep(0.1, 0.16, outward.abs()).oneMinus());
}
