// Temporal anti-aliasing. Each frame is drawn a part of a pixel aside, and mixed into those before
// it. Solids keep no earlier positions, so a pixel's past is found from its depth and the camera's
// move alone. Where the thing itself has moved, that past is held to the colours around it now.

import {
  Fn,
  float,
  getScreenPositionFromClip,
  mix,
  safeHalfFloat,
  texture,
  uniform,
  uv,
  vec2,
  vec4,
} from "three/tsl";
import { Matrix4, type Node, type TextureNode } from "three/webgpu";
import type { Chain } from "./chain.js";

/** The share of the new frame in a pixel that is at rest, and in one that moves fast. */
const [AT_REST, MOVING] = [0.1, 0.25];
/** How many standard deviations the past may lie from the mean of its neighbours. */
const LEEWAY = 1.25;

function halton(index: number, base: number): number {
  return index === 0 ? 0 : ((index % base) + halton(Math.floor(index / base), base)) / base;
}

/** In pixels. */
const JITTERS = Array.from({ length: 8 }, (_, at) => ({
  x: halton(at + 1, 2) - 0.5,
  y: halton(at + 1, 3) - 0.5,
}));

export function addTemporal(chain: Chain): void {
  const { lens, size } = chain;
  const picture = chain.picture();
  const targets = [0, 1].map(() => chain.target("Temporal", 1));
  const [past, present] = targets.map((target) => texture(target.texture));
  const pastClipFromView = uniform(new Matrix4());
  const hasPast = uniform(0);

  const resolved = Fn(() => {
    const read = (place: Node<"vec2">) =>
      (safeHalfFloat(picture.sample(place)) as Node as Node<"vec4">).toVar();
    const now = read(uv());
    const [sum, squares] = [vec4(now).toVar(), now.mul(now).toVar()];
    // An edge moves with the nearer of its two sides.
    const depth = lens.depthAt(uv()).toVar();
    for (const x of [-1, 0, 1]) {
      for (const y of x === 0 ? [-1, 1] : [-1, 0, 1]) {
        const place = uv().add(vec2(x, y).div(size));
        const other = read(place);
        sum.addAssign(other);
        squares.addAssign(other.mul(other));
        if (x !== 0 && y !== 0) depth.assign(depth.min(lens.depthAt(place)));
      }
    }
    const mean = sum.div(9).toVar();
    const leeway = squares.div(9).sub(mean.mul(mean)).max(0).sqrt().mul(LEEWAY).toVar();

    const clip = pastClipFromView.mul(vec4(lens.pointAt(uv(), depth), 1)).toVar();
    const place = getScreenPositionFromClip(clip).toVar();
    const before = sharp(past, place, size).clamp(
      mean.sub(leeway).min(now),
      mean.add(leeway).max(now),
    );
    const speed = place.sub(uv()).mul(size).length().div(8).saturate();
    const off = place.sub(0.5).abs();
    const isKnown = off.x.max(off.y).lessThan(0.5).and(clip.w.mul(hasPast).greaterThan(0));
    return isKnown.select(mix(before, now, mix(AT_REST, MOVING, speed)), now);
  });
  const draw = chain.draw("Post: temporal", resolved());

  const pastClipFromWorld = new Matrix4();
  let frame = 0;
  chain.steps.push({
    resize() {
      hasPast.value = 0;
      lens.jitter.set(0, 0);
    },
    run(renderer) {
      const target = targets[frame % 2];
      past.value = targets[1 - (frame % 2)].texture;
      present.value = target.texture;
      pastClipFromView.value.multiplyMatrices(pastClipFromWorld, lens.worldFromView);
      draw.into(renderer, target);
      pastClipFromWorld.multiplyMatrices(lens.projection.value, lens.viewFromWorld);
      hasPast.value = 1;
      frame = (frame + 1) % JITTERS.length;
      lens.jitter.copy(JITTERS[frame]).multiplyScalar(2).divide(size.value);
    },
  });
  chain.goOnFrom(present);
}

/** Shader code: a Catmull-Rom filter in five reads. A linear one would blur more with each frame. */
function sharp(map: TextureNode, place: Node<"vec2">, size: Node<"vec2">): Node<"vec4"> {
  const middle = place.mul(size).sub(0.5).floor().add(0.5).toVar();
  const t = place.mul(size).sub(middle).toVar();
  const first = t.mul(t.oneMinus().pow2(), -0.5).toVar();
  const last = t.pow2().mul(t.oneMinus(), -0.5).toVar();
  const inner = first.add(last).oneMinus().toVar();
  const third = t.mul(t.mul(t.mul(-1.5).add(2)).add(0.5));
  const between = third.div(inner).toVar();
  const taps = [
    [between, inner.x.mul(inner.y)],
    [vec2(-1, between.y), first.x.mul(inner.y)],
    [vec2(2, between.y), last.x.mul(inner.y)],
    [vec2(between.x, -1), inner.x.mul(first.y)],
    [vec2(between.x, 2), inner.x.mul(last.y)],
  ] as const;
  const [sum, weights] = [vec4(0).toVar(), float(0).toVar()];
  for (const [offset, weight] of taps) {
    sum.addAssign(map.sample(middle.add(offset).div(size)).mul(weight));
    weights.addAssign(weight);
  }
  return sum.div(weights);
}
