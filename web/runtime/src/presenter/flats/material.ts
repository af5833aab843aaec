// The one shader of all flat things. They are unlit and skip tone mapping, so a colour on the screen
// is the colour in the file. Its alpha is premultiplied, which lets one draw both cover and add.

import {
  attribute,
  Fn,
  float,
  If,
  int,
  mix,
  output,
  positionGeometry,
  smoothstep,
  sRGBTransferEOTF,
  sRGBTransferOETF,
  varying,
  vec2,
  vec4,
} from "three/tsl";
import {
  CustomBlending,
  DoubleSide,
  type Node,
  NodeMaterial,
  OneFactor,
  OneMinusSrcAlphaFactor,
} from "three/webgpu";
import type { Atlas } from "./atlas.js";
import { MAX_IMAGE_LEVEL } from "./images.js";
import { CELL, Fill } from "./source.js";

export interface Atlases {
  images: Atlas;
  letters: Atlas;
}

/** Where a pixel reads an atlas, in pixels from its centre: a rotated grid. */
const TAPS = [
  [0.1, 0.3],
  [-0.3, 0.1],
  [-0.1, -0.3],
  [0.3, -0.1],
] as const;

/** With no `fog`, the material lies on top of everything. */
export function flatMaterial(atlases: Atlases, fog: Node<"vec4"> | undefined): NodeMaterial {
  const material = new NodeMaterial();
  material.setValues({
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    depthTest: fog !== undefined,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcAlphaFactor,
    // What lies on a surface wins against it.
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
  });
  material.fog = false;

  const corner = (name: string) => attribute(name, "vec3");
  const bottom = mix(corner("bottomLeft"), corner("bottomRight"), positionGeometry.x);
  const top = mix(corner("topLeft"), corner("topRight"), positionGeometry.x);
  material.positionNode = mix(bottom, top, positionGeometry.y);

  material.fragmentNode = Fn(({ renderer }) => {
    const cover = attribute("style", "vec3").z;
    const paint = surface(atlases).toVar();
    const light = (sRGBTransferEOTF(paint.rgb) as Node<"vec3">).toVar();
    const opacity = paint.a.toVar();
    if (fog) {
      // Fog mixes `output` with the air, so black and white give all that it does here.
      const [haze, white] = [0, 1].map((shade) => {
        output.assign(vec4(shade));
        return (fog.isolate() as Node as Node<"vec4">).rgb.toVar();
      });
      const thickness = white.g.sub(haze.g).oneMinus().saturate();
      light.assign(mix(light, light.mul(thickness.oneMinus()).add(haze), cover));
      // Added light is lost in fog. Paint dissolves late, to meet the tone-mapped sky exactly.
      opacity.mulAssign(mix(thickness, thickness.pow3(), cover).oneMinus());
    }
    const isScreen = renderer.getRenderTarget() === null;
    const color = isScreen ? (sRGBTransferOETF(light) as Node<"vec3">) : light;
    return vec4(color.mul(opacity), opacity.mul(cover));
  })();
  return material;
}

/** Shader code: a quad's own colour in sRGB, and its opacity. */
function surface({ images, letters }: Atlases): Node<"vec4"> {
  const within = varying(positionGeometry.xy);
  const style = attribute("style", "vec3").round().toVar();
  const [fill, page] = [style.x, int(style.y)];
  const first = attribute("firstColor", "vec4").toVar();
  const second = attribute("secondColor", "vec4").toVar();
  const bounds = attribute("texels", "vec4").toVar();

  // Derivatives are taken before any branch.
  const point = mix(bounds.xw, bounds.zy, within).toVar();
  const [alongX, alongY] = [point.dFdx().toVar(), point.dFdy().toVar()];
  const average = (inset: Node<"float">, read: (tap: Node<"vec2">) => Node<"vec4">) => {
    const margin = vec2(inset).min(bounds.zw.sub(bounds.xy).div(2)).toVar();
    const taps = TAPS.map(([x, y]) => point.add(alongX.mul(x)).add(alongY.mul(y)));
    const kept = taps.map((tap) => tap.clamp(bounds.xy.add(margin), bounds.zw.sub(margin)));
    const sum = kept.map(read).reduce((a, b) => a.add(b));
    const total = sum.toVar();
    return vec4(total.rgb.div(total.a.max(1e-5)), total.a.div(TAPS.length)).toVar();
  };

  const color = vec4(0).toVar();
  If(fill.equal(Fill.Solid), () => {
    color.assign(mix(first, second, within.y.saturate()));
  })
    .ElseIf(fill.equal(Fill.Disc), () => {
      const density = smoothstep(0, 0.5, within.sub(0.5).length()).oneMinus();
      color.assign(vec4(first.rgb, first.a.mul(density)));
    })
    .ElseIf(fill.equal(Fill.Letters), () => {
      const ink = average(float(0.5 - CELL.gutter), (tap) => letters.sample(tap, page, float(0)));
      color.assign(vec4(mix(second.rgb, first.rgb, ink.rgb), ink.a.mul(first.a)));
    })
    .Else(() => {
      // The taps cover a pixel, so each reads a mipmap that is twice as fine.
      const footprint = alongX.length().max(alongY.length()).max(1);
      const level = footprint.log2().sub(1).clamp(0, MAX_IMAGE_LEVEL).toVar();
      const snap = float(fill.equal(Fill.Pixels)).toVar();
      const read = (tap: Node<"vec2">) =>
        images.sample(mix(tap, tap.floor().add(0.5), snap), page, level);
      color.assign(average(level.ceil().exp2().div(2), read).mul(first));
    });
  return color.saturate();
}
