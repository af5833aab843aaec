// Ambient occlusion from depths alone, at half the resolution. Each of 4 × 4 pixels looks in other
// directions, so a blur of that size leaves no noise, and frames need no history.

import {
  Fn,
  float,
  getScreenPositionFromClip,
  If,
  isBackgroundDepth,
  Loop,
  mix,
  screenCoordinate,
  texture,
  uniform,
  uv,
  vec2,
  vec4,
} from "three/tsl";
import { type Node, RGFormat, type TextureNode, Vector2, Vector4 } from "three/webgpu";
import { SCENERY, scalar } from "../../scenery.js";
import type { Chain } from "./chain.js";
import { barenessOf, excessOf } from "./encoding.js";
import { DIAL } from "./plan.js";

const SAMPLES = 10;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The sine of the angle above a surface below which nothing counts: facets are no corners. */
const BIAS = 0.12;
/** The farthest that a pixel looks, as a share of the picture's height. */
const MOST_REACH = 0.15;
/** What an intensity of 1 makes of the mean occlusion. */
const STRENGTH = 2.4;
/** Depths that differ by this share are of different things. */
const DEPTH_TOLERANCE = 0.04;
/** The farthest that half a float can say. */
const FARTHEST = 60000;

/** Intensity, radius, the fog's density, and how far an orthographic camera stands back. */
type Amounts = Node<"vec4">;

export function addOcclusion(chain: Chain): void {
  const amounts = uniform(new Vector4());
  const halfSize = uniform(new Vector2());
  // Each holds the occlusion and the distance.
  const [raw, smooth] = [0, 1].map(() => chain.target("Occlusion", 2, { format: RGFormat }));
  const look = chain.draw("Post: occlusion", occlusion(chain, amounts));
  const blur = chain.draw(
    "Post: occlusion, blur",
    blurred(texture(raw.texture), halfSize, amounts),
  );

  let hasRun = false;
  chain.steps.push({
    update(dials, scenery) {
      const fog = scalar(scenery, SCENERY.fogDensity);
      const setback = scalar(scenery, SCENERY.setback);
      amounts.value.set(dials[DIAL.occlusion], dials[DIAL.occlusionRadius], fog, setback);
    },
    resize: () => void halfSize.value.set(raw.width, raw.height),
    run(renderer) {
      // It runs once in any case, so that turning it up later compiles nothing.
      if (hasRun && amounts.value.x === 0) return;
      hasRun = true;
      look.into(renderer, raw);
      blur.into(renderer, smooth);
    },
  });

  const before = chain.color;
  const shaded = Fn(() => {
    const pixel = before.toVar();
    const distance = distanceOf(chain.lens.pointAt(uv()), amounts).toVar();
    const found = enlarged(texture(smooth.texture), halfSize, distance, amounts);
    const thickness = distance.mul(amounts.z);
    const clearness = thickness.mul(thickness).negate().exp();
    const light = found.mul(amounts.x, -STRENGTH).exp();
    // Fog, sprites and glass lie in front of the corner, and what shines has light of its own.
    const share = clearness.mul(barenessOf(pixel), excessOf(pixel).oneMinus().saturate());
    return vec4(pixel.rgb.mul(mix(1, light, share)), pixel.a);
  });
  chain.shade("occlusion", shaded());
}

function distanceOf(point: Node<"vec3">, amounts: Amounts): Node<"float"> {
  return point.z.negate().sub(amounts.w).clamp(-FARTHEST, FARTHEST);
}

/** How much a pixel at the distance `other` has to say about one at `own`. */
function kinship(own: Node<"float">, other: Node<"float">, amounts: Amounts): Node<"float"> {
  const tolerance = own.abs().mul(DEPTH_TOLERANCE).add(amounts.y.mul(0.25));
  return other.sub(own).abs().div(tolerance).oneMinus().max(1e-3);
}

function occlusion({ lens, size }: Chain, amounts: Amounts): Node<"vec4"> {
  // A depth belongs to the middle of its pixel. Anywhere else, a flat floor would seem rough.
  const pointOf = (pixel: Node<"vec2">) => lens.pointAt(pixel.add(0.5).div(size)).toVar();
  return Fn(() => {
    const cell = screenCoordinate.xy.floor().toVar();
    const pixel = cell.mul(2).toVar();
    const point = pointOf(pixel);
    const sum = float(0).toVar();
    If(isBackgroundDepth(lens.depthAt(pixel.add(0.5).div(size))).not(), () => {
      // Of the two neighbours, the one that is nearer in depth is more likely on the same surface.
      const [across, down] = [vec2(1, 0), vec2(0, 1)].map((way) => {
        const ahead = pointOf(pixel.add(way)).sub(point).toVar();
        const behind = point.sub(pointOf(pixel.sub(way))).toVar();
        const isFirst = pixel.dot(way).lessThan(0.5);
        const isLast = pixel.add(1.5).sub(size).dot(way).greaterThan(0);
        const isNearer = ahead.z.abs().lessThan(behind.z.abs());
        return isFirst.or(isNearer.and(isLast.not())).select(ahead, behind);
      });
      const normal = down.cross(across).normalize().toVar();

      const rim = lens.projection.mul(vec4(point.add(vec4(0, amounts.y, 0, 0).xyz), 1));
      const height = getScreenPositionFromClip(rim).y.sub(pixel.y.add(0.5).div(size.y)).abs();
      const reach = height.min(MOST_REACH).mul(size.y).toVar();
      const rank = cell.x.mod(4).mul(4).add(cell.y.mod(4)).toVar();
      const turn = rank.mul((2 * Math.PI * 7) / 16).toVar();
      Loop(SAMPLES, ({ i }) => {
        const angle = float(i).mul(GOLDEN_ANGLE).add(turn);
        const length = float(i).add(rank.div(16)).div(SAMPLES).mul(reach).add(1);
        const place = pixel.add(vec2(angle.cos(), angle.sin()).mul(length)).round();
        const toward = pointOf(place.clamp(vec2(0), size.sub(1)))
          .sub(point)
          .toVar();
        const gap = toward.length().max(1e-5).toVar();
        const rise = toward.dot(normal).div(gap).sub(BIAS).max(0);
        sum.addAssign(rise.mul(gap.div(amounts.y.mul(1.5)).pow2().oneMinus().max(0)));
      });
    });
    return vec4(sum.div(SAMPLES), distanceOf(point, amounts), 0, 1);
  })();
}

function blurred(raw: TextureNode, size: Node<"vec2">, amounts: Amounts): Node<"vec4"> {
  return Fn(() => {
    const own = raw.sample(uv()).g.toVar();
    const sum = vec2(0).toVar();
    Loop(16, ({ i }) => {
      const offset = vec2(float(i).mod(4), float(i).div(4).floor()).sub(1);
      const other = raw.sample(uv().add(offset.div(size))).toVar();
      sum.addAssign(vec2(other.r, 1).mul(kinship(own, other.g, amounts)));
    });
    return vec4(sum.x.div(sum.y), own, 0, 1);
  })();
}

/** Shader code: the occlusion between four of its pixels, from those that are of the same thing. */
function enlarged(
  smooth: TextureNode,
  size: Node<"vec2">,
  distance: Node<"float">,
  amounts: Amounts,
): Node<"float"> {
  const place = screenCoordinate.xy.floor().div(2).toVar();
  const sum = vec2(0).toVar();
  for (const corner of [vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)]) {
    const other = smooth.sample(place.floor().add(corner, 0.5).div(size)).toVar();
    const near = place.fract().sub(corner).abs().oneMinus().max(0.05);
    sum.addAssign(vec2(other.r, 1).mul(near.x, near.y, kinship(distance, other.g, amounts)));
  }
  return sum.x.div(sum.y);
}
