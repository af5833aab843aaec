// The sky, and the two things that are made from it: fog, which fades into the sky behind it, and
// the image that lights the scene.

import {
  cameraPosition,
  fog,
  mix,
  normalWorldGeometry,
  positionWorld,
  renderGroup,
  smoothstep,
  uniform,
} from "three/tsl";
import {
  type CubeRenderTarget,
  type Node,
  PMREMGenerator,
  Scene,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import { SCENERY, scalar } from "./frame.js";

/** The sky is smooth, so a small image lights as well as a large one. */
const LIGHT_IMAGE_TEXELS = 32;
/** How far a colour channel or the sun's direction drifts before that image is made again. */
const LIGHT_IMAGE_TOLERANCE = 0.02;
/** Full-strength light from the sky would wash the sun's shadows out. */
const SKY_LIGHT = 0.7;
/** Cosines of the angles at which the sun's disc ends and begins to fade. */
const DISC_EDGE = [Math.cos(0.03), Math.cos(0.024)] as const;

export class Sky {
  readonly #scene: Scene;
  readonly #zenith = uniform(new Vector3()).setGroup(renderGroup);
  readonly #horizon = uniform(new Vector3()).setGroup(renderGroup);
  readonly #ground = uniform(new Vector3()).setGroup(renderGroup);
  readonly #sunlight = uniform(new Vector3()).setGroup(renderGroup);
  readonly #toSun = uniform(new Vector3()).setGroup(renderGroup);
  readonly #density = uniform(0).setGroup(renderGroup);

  readonly #generator: PMREMGenerator;
  readonly #lightScene = new Scene();
  #lightImage: CubeRenderTarget | null = null;
  #lightInputs: number[] = [];

  constructor(renderer: WebGPURenderer, scene: Scene) {
    this.#scene = scene;
    this.#generator = new PMREMGenerator(renderer);

    const direction = normalWorldGeometry;
    scene.backgroundNode = this.#air(direction).add(this.#disc(direction));

    const offset = positionWorld.sub(cameraPosition);
    const depth = offset.length().mul(this.#density);
    scene.fogNode = fog(this.#air(offset.normalize()), depth.mul(depth).negate().exp().oneMinus());

    // The sun is a light of its own, so its disc is left out. Light that has been scattered and
    // bounced is paler than the sky looks, and from below it has the ground's colour.
    const above = mix(this.#air(direction), this.#horizon, 0.55);
    const below = smoothstep(0, 0.2, direction.y.negate());
    this.#lightScene.backgroundNode = mix(above, this.#ground, below);
  }

  update(scenery: Float32Array): void {
    this.#zenith.value.fromArray(scenery, SCENERY.skyColor);
    this.#horizon.value.fromArray(scenery, SCENERY.horizonColor);
    this.#ground.value.fromArray(scenery, SCENERY.groundColor);
    this.#toSun.value.fromArray(scenery, SCENERY.toSun);
    this.#sunlight.value
      .fromArray(scenery, SCENERY.sunColor)
      .multiplyScalar(scalar(scenery, SCENERY.sunIntensity));
    this.#density.value = scalar(scenery, SCENERY.fogDensity);
    this.#scene.environmentIntensity = scalar(scenery, SCENERY.ambient) * SKY_LIGHT;
    this.#updateLightImage();
  }

  dispose(): void {
    this.#lightImage?.dispose();
    this.#generator.dispose();
  }

  #updateLightImage(): void {
    const sources = [this.#zenith, this.#horizon, this.#ground, this.#sunlight, this.#toSun];
    const inputs = sources.flatMap(({ value }) => [...value]);
    const drifted = (input: number, index: number) =>
      Math.abs(input - (this.#lightInputs[index] ?? Infinity)) > LIGHT_IMAGE_TOLERANCE;
    if (!inputs.some(drifted)) return;
    this.#lightInputs = inputs;
    this.#lightImage = this.#generator.fromScene(this.#lightScene, 0, 0.1, 10, {
      size: LIGHT_IMAGE_TEXELS,
      renderTarget: this.#lightImage,
    });
    this.#scene.environment = this.#lightImage.texture;
  }

  /** The colour of endless air in a direction: a gradient, brighter around the sun. */
  #air(direction: Node<"vec3">): Node<"vec3"> {
    const up = direction.y.max(0).mul(-4.5).exp().oneMinus();
    const down = smoothstep(0, 0.9, direction.y.negate()).mul(0.6);
    const gradient = mix(mix(this.#horizon, this.#zenith, up), this.#ground, down);
    const nearSun = direction.dot(this.#toSun).max(1e-4);
    const glow = nearSun.pow(6).mul(0.04).add(nearSun.pow(90).mul(0.1));
    return gradient.add(this.#sunlight.mul(glow));
  }

  #disc(direction: Node<"vec3">): Node<"vec3"> {
    const nearSun = direction.dot(this.#toSun).max(1e-4);
    const disc = smoothstep(...DISC_EDGE, nearSun).mul(4);
    const halo = nearSun.pow(1200).mul(0.3);
    return this.#sunlight.mul(disc.add(halo), smoothstep(-0.01, 0.01, direction.y));
  }
}
