// What a pixel holds on its way through the stack.
//
// Its colour is what the screen would show: each material tone-maps and encodes its own, as it does
// with no stack. So sprites, text and blending are the same with a stack as without, and edges are
// smoothed between the colours that the eye gets. The alpha keeps what tone mapping has lost: a
// solid writes 2, plus its light beyond white. Whatever is blended over it brings that down toward
// 1, by as much as it covers.

import {
  Fn,
  output,
  renderOutput,
  sRGBTransferEOTF,
  sRGBTransferOETF,
  toneMappingExposure,
  vec4,
} from "three/tsl";
import {
  AdditiveBlending,
  type Material,
  NoBlending,
  type Node,
  NormalBlending,
} from "three/webgpu";

const SOLID = 2;
/** Light beyond this is cut, or the glint in one pixel would flash across the picture. */
const MOST_LIGHT = 64;
/** Added light has this alpha, and as much more colour, so that it covers nothing. */
const FAINT = 1 / 256;

export const peakOf = (color: Node<"vec3">) => color.r.max(color.g).max(color.b);
export const toLinear = (color: Node<"vec3">) => sRGBTransferEOTF(color) as Node<"vec3">;
export const toScreen = (light: Node<"vec3">) => sRGBTransferOETF(light) as Node<"vec3">;

/** The last step of every material. */
export const encoded = Fn(({ material }) => {
  const { blending, transparent, premultipliedAlpha } = material as Material;
  const light = peakOf(output.rgb).mul(toneMappingExposure as Node as Node<"float">);
  const excess = light.clamp(1, MOST_LIGHT).sub(1).toVar();
  const mapped: Node = Object.assign(renderOutput(output), { premultipliedAlpha });
  const shown = (mapped as Node<"vec4">).toVar();
  if (blending === NoBlending || (blending === NormalBlending && !transparent)) {
    return vec4(shown.rgb, excess.add(SOLID));
  }
  if (blending !== AdditiveBlending) return shown;
  return vec4(premultipliedAlpha ? shown.rgb : shown.rgb.mul(shown.a).div(FAINT), FAINT);
})();

/** 1 where a solid or the sky is seen as it is, and 0 where a sprite or the like hides it. */
export const barenessOf = (pixel: Node<"vec4">) => pixel.a.sub(1).saturate();

/** How far its brightest channel was beyond white. */
export const excessOf = (pixel: Node<"vec4">) => pixel.a.sub(SOLID).max(0);

/** Shader code: about the light that a pixel had before tone mapping, after exposure. */
export function lightOf(pixel: Node<"vec4">): Node<"vec3"> {
  const shown = toLinear(pixel.rgb).toVar();
  const excess = excessOf(pixel).toVar();
  // Tone mapping pales bright colours. This undoes what the neutral kind does, and others do more.
  const paling = excess.mul(0.15);
  const pale = shown.div(peakOf(shown).max(1e-4));
  return shown.add(pale.mul(paling.add(1)).sub(paling).saturate().mul(excess));
}
