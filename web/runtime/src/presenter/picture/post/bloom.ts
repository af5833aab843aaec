// Bloom. The bright light is taken at half the resolution and halved again and again. On the way
// back up, each size is mixed into the next, which gives a tight core in a wide, faint halo.

import { Fn, safeHalfFloat, texture, uniform, uv, vec2, vec3, vec4 } from "three/tsl";
import { type Node, type RenderTarget, Vector2, Vector3 } from "three/webgpu";
import type { Chain } from "./chain.js";
import { lightOf, peakOf, toLinear, toScreen } from "./encoding.js";
import { DIAL } from "./plan.js";

const MOST_LEVELS = 6;
/** The last level is about this high, so that a glow takes the same share of any picture. */
const LAST_LEVEL_PIXELS = 24;
/** How far above the threshold light goes before most of it glows. */
const KNEE = 0.5;

/** Where a filter reads, in pixels of the smaller of its two sizes, and with what weight. */
type Taps = readonly (readonly [x: number, y: number, weight: number])[];

const square = (reach: number, weight: number): Taps =>
  [-reach, reach].flatMap((x) => [-reach, reach].map((y) => [x, y, weight] as const));
/** Whole pixels: one that is mixed with its neighbour would lose the colour of its light. */
const FIRST = square(0.25, 1 / 4);
const DOWN: Taps = [[0, 0, 1 / 4], ...square(0.75, 3 / 16)];
const UP: Taps = [
  ...square(0.55, 1 / 6),
  ...[-1.1, 1.1].flatMap(
    (far): Taps => [
      [far, 0, 1 / 12],
      [0, far, 1 / 12],
    ],
  ),
];

type Reader = (place: Node<"vec2">) => Node<"vec3">;

function filter(taps: Taps, pixel: Node<"vec2">, read: Reader): Node<"vec3"> {
  const terms = taps.map(([x, y, weight]) => read(uv().add(vec2(x, y).mul(pixel))).mul(weight));
  return terms.reduce((sum, term) => sum.add(term));
}

function readerOf(target: RenderTarget): Reader {
  const map = texture(target.texture);
  return (place) => map.sample(place).rgb;
}

export function addBloom(chain: Chain): void {
  /** Intensity, threshold and spread. */
  const amounts = uniform(new Vector3());
  const picture = chain.picture();
  const bright: Reader = (place) => {
    const pixel = safeHalfFloat(picture.sample(place)) as Node as Node<"vec4">;
    const light = lightOf(pixel.toVar()).toVar();
    const peak = peakOf(light).max(1e-4);
    const over = peak.sub(amounts.y).max(0);
    return light.mul(over.mul(over).div(over.add(KNEE).mul(peak)));
  };

  const targets = Array.from({ length: MOST_LEVELS }, (_, at) => chain.target("Bloom", 2 << at));
  const levels = targets.map((target, at) => {
    const pixel = uniform(new Vector2());
    const smaller = () =>
      at === 0 ? filter(FIRST, pixel, bright) : filter(DOWN, pixel, readerOf(targets[at - 1]));
    const down = chain.draw(`Post: bloom, down ${at}`, Fn(() => vec4(smaller(), 1))());
    const larger = vec4(filter(UP, pixel, readerOf(target)), amounts.z);
    const up = chain.draw(`Post: bloom, up ${at}`, larger);
    up.material.transparent = true;
    return { target, pixel, down, up };
  });

  let [count, hasRun] = [0, false];
  chain.steps.push({
    update(dials) {
      amounts.value.set(dials[DIAL.bloom], dials[DIAL.bloomThreshold], dials[DIAL.bloomSpread]);
    },
    resize(_, height) {
      count = Math.min(Math.max(Math.round(Math.log2(height / LAST_LEVEL_PIXELS)), 2), MOST_LEVELS);
      for (const { target, pixel } of levels) pixel.value.set(1 / target.width, 1 / target.height);
    },
    run(renderer) {
      // It runs once in any case, so that turning it up later compiles nothing.
      if (hasRun && amounts.value.x === 0) return;
      hasRun = true;
      for (let at = 0; at < count; at++) levels[at].down.into(renderer, targets[at]);
      renderer.autoClear = false;
      for (let at = count - 1; at > 0; at--) levels[at].up.into(renderer, targets[at - 1]);
      renderer.autoClear = true;
    },
  });

  const before = chain.color;
  const glowing = Fn(() => {
    const pixel = before.toVar();
    const glow = readerOf(targets[0])(uv()).mul(amounts.x);
    // Each channel nears white and never passes it, so a strong glow has no hard rim.
    const room = toLinear(pixel.rgb.saturate()).oneMinus().mul(glow.negate().exp());
    return vec4(toScreen(vec3(1).sub(room)), pixel.a);
  });
  chain.shade("bloom", glowing());
}
