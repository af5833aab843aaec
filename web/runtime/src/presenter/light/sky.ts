// The sky, and the two things that are made from it: fog, which fades into the sky behind it, and
// the image that lights the scene.

import {
  cameraPosition,
  Fn,
  fog,
  mix,
  normalWorldGeometry,
  positionWorld,
  renderGroup,
  screenUV,
  smoothstep,
  uniform,
} from "three/tsl";
import { type Camera, type Node, type Scene, Vector3 } from "three/webgpu";
import { SCENERY, scalar } from "../scenery.js";
import { Night } from "./night.js";
import { GRADIENT, SKY_LIGHT, SkylightNode } from "./skylight.js";

/** Cosines of the angles at which the sun's disc ends and begins to fade. */
const DISC_EDGE = [Math.cos(0.03), Math.cos(0.024)] as const;
/** The parallel rays of an orthographic camera would all meet one colour of sky, so it sees the sky
 * as a lens of this slope does. */
const BACKDROP_SLOPE = 0.5;

/** Shader code that puts an image in the place of the sky's `plain` colour in a direction. */
export interface SkyImage {
  /** What a surface of that roughness reflects. */
  light(plain: Node<"vec3">, direction: Node<"vec3">, roughness: Node<"float">): Node<"vec3">;
  /** The colour of fog. */
  air(plain: Node<"vec3">, direction: Node<"vec3">): Node<"vec3">;
  /** What is seen behind everything, through fog of that density. */
  backdrop(plain: Node<"vec3">, direction: Node<"vec3">, density: Node<"float">): Node<"vec3">;
}

export class Sky {
  readonly #scene: Scene;
  readonly #zenith = uniform(new Vector3()).setGroup(renderGroup);
  readonly #horizon = uniform(new Vector3()).setGroup(renderGroup);
  readonly #ground = uniform(new Vector3()).setGroup(renderGroup);
  readonly #sunlight = uniform(new Vector3()).setGroup(renderGroup);
  readonly #toSun = uniform(new Vector3()).setGroup(renderGroup);
  readonly #twilight = uniform(new Vector3()).setGroup(renderGroup);
  readonly #density = uniform(0).setGroup(renderGroup);
  /** From the eye to where fog starts. */
  readonly #fogStart = uniform(new Vector3()).setGroup(renderGroup);
  /** The backdrop's direction at the top left, and its change across and down, times its share. */
  readonly #corner = uniform(new Vector3()).setGroup(renderGroup);
  readonly #across = uniform(new Vector3()).setGroup(renderGroup);
  readonly #down = uniform(new Vector3()).setGroup(renderGroup);
  /** The share that is left to a ray's true direction. */
  readonly #perspective = uniform(1).setGroup(renderGroup);
  readonly #night = new Night();
  readonly #light: SkylightNode;
  #image: SkyImage | undefined;
  /** What the scene had, which may be another's. */
  readonly #before: Partial<Scene>;

  constructor(scene: Scene) {
    this.#scene = scene;
    const { backgroundNode, fogNode, environmentNode, environmentIntensity } = scene;
    this.#before = { backgroundNode, fogNode, environmentNode, environmentIntensity };
    // Functions run for each shader that is built, and so take in an image that comes later.
    scene.backgroundNode = Fn(() => {
      const direction = this.#skyward(normalWorldGeometry).toVar();
      const night = this.#night.light(direction, this.#toSun.negate());
      const plain = this.#air(direction).add(this.#disc(direction), night);
      return this.#image?.backdrop(plain, direction, this.#density) ?? plain;
    })();

    const offset = positionWorld.sub(cameraPosition).sub(this.#fogStart);
    const depth = offset.length().mul(this.#density);
    const behind = Fn(() => {
      const direction = this.#skyward(offset.normalize());
      const plain = this.#air(direction);
      return this.#image?.air(plain, direction) ?? plain;
    })();
    scene.fogNode = fog(behind, depth.mul(depth).negate().exp().oneMinus());

    // The sun is a light of its own, so only a little of its glow is counted here.
    const horizon = this.#horizon.add(this.#sunlight.mul(0.015), this.#twilight.mul(0.08));
    this.#light = new SkylightNode({ zenith: this.#zenith, horizon, ground: this.#ground });
    scene.environmentNode = this.#light;
  }

  /** From now on, the sky may be an image. */
  include(image: SkyImage): void {
    this.#image = image;
    this.#light.include(image);
  }

  update(scenery: Float32Array, { quaternion }: Camera, aspect: number): void {
    const flatness = scalar(scenery, SCENERY.flatness);
    const top = BACKDROP_SLOPE * flatness;
    this.#perspective.value = 1 - flatness;
    this.#corner.value.set(-top * aspect, top, -flatness).applyQuaternion(quaternion);
    this.#across.value.set(2 * top * aspect, 0, 0).applyQuaternion(quaternion);
    this.#down.value.set(0, -2 * top, 0).applyQuaternion(quaternion);
    this.#fogStart.value.set(0, 0, -scalar(scenery, SCENERY.setback)).applyQuaternion(quaternion);
    this.#zenith.value.fromArray(scenery, SCENERY.skyColor);
    this.#horizon.value.fromArray(scenery, SCENERY.horizonColor);
    this.#ground.value.fromArray(scenery, SCENERY.groundColor);
    this.#toSun.value.fromArray(scenery, SCENERY.toDisc);
    this.#sunlight.value.fromArray(scenery, SCENERY.disc);
    this.#twilight.value.fromArray(scenery, SCENERY.twilight);
    this.#night.update(scenery);
    this.#density.value = scalar(scenery, SCENERY.fogDensity);
    // Three.js would not tell an ordinary object that stands still of a new intensity.
    const strength = scalar(scenery, SCENERY.ambient) * SKY_LIGHT;
    this.#light.strength.value = strength;
    this.#scene.environmentIntensity = this.#scene.environmentNode === this.#light ? 1 : strength;
  }

  dispose(): void {
    this.#light.image.dispose();
    Object.assign(this.#scene, this.#before);
  }

  /** The direction of the sky that is seen along a ray. */
  #skyward(ray: Node<"vec3">): Node<"vec3"> {
    const backdrop = this.#corner.add(this.#across.mul(screenUV.x), this.#down.mul(screenUV.y));
    return ray.mul(this.#perspective).add(backdrop).normalize();
  }

  /** The colour of endless air in a direction: a gradient, brighter around the sun. */
  #air(direction: Node<"vec3">): Node<"vec3"> {
    const up = direction.y.max(0).mul(-GRADIENT).exp().oneMinus();
    const down = smoothstep(0, 0.9, direction.y.negate()).mul(0.6);
    const gradient = mix(mix(this.#horizon, this.#zenith, up), this.#ground, down);
    const cosine = direction.dot(this.#toSun);
    const nearSun = cosine.max(1e-4);
    // Twilight is a low arch, which is highest and brightest where the sun is.
    const side = cosine.mul(0.5).add(0.5).pow3();
    const arch = direction.y.abs().mul(side.mul(6).sub(13)).exp().mul(side.mul(0.9).add(0.1));
    const glow = nearSun.pow(6).mul(0.04).add(nearSun.pow(90).mul(0.1));
    return gradient.add(this.#sunlight.mul(glow), this.#twilight.mul(arch));
  }

  #disc(direction: Node<"vec3">): Node<"vec3"> {
    const nearSun = direction.dot(this.#toSun).max(1e-4);
    const disc = smoothstep(...DISC_EDGE, nearSun).mul(4);
    const halo = nearSun.pow(1200).mul(0.3);
    return this.#sunlight.mul(disc.add(halo), smoothstep(-0.01, 0.01, direction.y));
  }
}
