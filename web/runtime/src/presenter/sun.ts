// The sun and its shadow map. Rust fits the map to the view and culls its casters; this only aims
// Three.js's light at the same box.

import { float, mix, smoothstep, texture, vec2 } from "three/tsl";
import { DirectionalLight, type Node, type Scene, type Texture } from "three/webgpu";
import { SHADOW_LAYER } from "./batches.js";
import { type Frame, SHADOW_MAP_TEXELS } from "./frame.js";
import { SCENERY, scalar } from "./scenery.js";

/** How far a surface steps out of its own shadow, in texels: about the filter's radius. */
const NORMAL_BIAS = 1.8;
const DEPTH_BIAS = 0.5;

/** Nine filtered comparisons, free of noise, fading out toward the edge of the map. */
function softShadow(inputs: { depthTexture: Texture; shadowCoord: Node<"vec3"> }): Node {
  const { depthTexture, shadowCoord } = inputs;
  const offsets = [-1, 0, 1].map((texels) => texels / SHADOW_MAP_TEXELS);
  let lit: Node<"float"> = float(0);
  for (const x of offsets) {
    for (const y of offsets) {
      const tap = texture<"float">(depthTexture, shadowCoord.xy.add(vec2(x, y)));
      lit = lit.add(tap.compare(shadowCoord.z));
    }
  }
  const fromCentre = shadowCoord.xy.sub(0.5).abs();
  return mix(lit.div(9), 1, smoothstep(0.43, 0.5, fromCentre.x.max(fromCentre.y)));
}

export class Sun {
  readonly #light = new DirectionalLight();

  constructor(scene: Scene) {
    const { shadow, target } = this.#light;
    this.#light.name = "Sun";
    this.#light.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_MAP_TEXELS);
    shadow.camera.layers.enable(SHADOW_LAYER);
    shadow.filterNode = softShadow;
    scene.add(this.#light, target);
  }

  update({ scenery, shadow: box }: Frame): void {
    const { shadow, target, position, color } = this.#light;
    const radius = scalar(box, 6);
    const reach = scalar(box, 7);
    color.fromArray(scenery, SCENERY.sunColor);
    this.#light.intensity = scalar(scenery, SCENERY.sunIntensity);
    target.position.fromArray(box, 0);
    position.fromArray(scenery, SCENERY.toSun).multiplyScalar(reach).add(target.position);

    // Turning `castShadow` off instead would recompile every shader.
    shadow.autoUpdate = radius > 0;
    shadow.intensity = Number(radius > 0);
    if (radius === 0) return;

    const { camera } = shadow;
    camera.up.fromArray(box, 3);
    [camera.left, camera.right, camera.bottom, camera.top] = [-radius, radius, -radius, radius];
    [camera.near, camera.far] = [0, 2 * reach];
    camera.updateProjectionMatrix();
    const texel = (2 * radius) / SHADOW_MAP_TEXELS;
    shadow.normalBias = NORMAL_BIAS * texel;
    shadow.bias = (-DEPTH_BIAS * texel) / camera.far;
  }

  dispose(): void {
    this.#light.target.removeFromParent();
    this.#light.removeFromParent().dispose();
  }
}
