// One plan, as draws. A pass that reads only its own pixel adds code to the next draw, and costs no
// draw of its own.

import { texture, uniform, uv } from "three/tsl";
import {
  DepthTexture,
  HalfFloatType,
  type Node,
  NodeMaterial,
  QuadMesh,
  RenderTarget,
  type RenderTargetOptions,
  type TextureNode,
  Vector2,
  type WebGPURenderer,
} from "three/webgpu";
import { Lens } from "./lens.js";

/** What a pass does in each frame. */
export interface Step {
  /** Takes the frame's settings, just before `run`. */
  update?(dials: Float32Array, scenery: Float32Array): void;
  resize?(width: number, height: number): void;
  run?(renderer: WebGPURenderer): void;
  dispose?(): void;
}

/** A shader that fills a target. */
export class Draw {
  readonly material = new NodeMaterial();
  readonly #quad = new QuadMesh(this.material);

  constructor(name: string, color: Node) {
    Object.assign(this.material, {
      name,
      fragmentNode: color,
      depthTest: false,
      depthWrite: false,
    });
    this.#quad.name = name;
  }

  into(renderer: WebGPURenderer, target: RenderTarget): void {
    renderer.setRenderTarget(target);
    this.#quad.render(renderer);
  }
}

export class Chain {
  /** What the scene is drawn into. */
  readonly scene: RenderTarget;
  readonly lens: Lens;
  /** The picture's, in pixels. */
  readonly size = uniform(new Vector2());
  readonly steps: Step[] = [];
  readonly #owned: { dispose(): void }[] = [];
  readonly #targets: [target: RenderTarget, divisor: number][] = [];
  #color!: Node<"vec4">;
  /** The picture so far, unless code has been added to it since it was last drawn. */
  #drawn: TextureNode | undefined;
  /** The passes whose code that is. */
  #names: string[] = [];

  constructor(samples: number) {
    const depthTexture = new DepthTexture(1, 1);
    this.scene = this.target("Scene", 1, { samples, depthBuffer: true, depthTexture });
    this.lens = new Lens(texture(depthTexture));
    this.goOnFrom(texture(this.scene.texture));
  }

  /** The picture so far, at the pixel that is being shaded. */
  get color(): Node<"vec4"> {
    return this.#color;
  }

  /** The name of the draw that `color` comes to. */
  get name(): string {
    return `Post: ${this.#names.join(", ") || "copy"}`;
  }

  /** Makes `color` the picture so far. */
  shade(name: string, color: Node<"vec4">): void {
    this.#color = color;
    this.#drawn = undefined;
    this.#names.push(name);
  }

  /** Makes a texture that a step has filled the picture so far. */
  goOnFrom(drawn: TextureNode): void {
    this.#color = drawn.sample(uv());
    this.#drawn = drawn;
    this.#names = [];
  }

  /** The picture so far as a texture, for a pass that reads other pixels than its own. */
  picture(): TextureNode {
    if (this.#drawn) return this.#drawn;
    const [draw, target] = [this.draw(this.name, this.#color), this.target(this.name, 1)];
    this.steps.push({ run: (renderer) => draw.into(renderer, target) });
    const drawn = texture(target.texture);
    this.goOnFrom(drawn);
    return drawn;
  }

  /** A draw that ends with the chain. */
  draw(name: string, color: Node): Draw {
    const draw = new Draw(name, color);
    this.#owned.push(draw.material);
    return draw;
  }

  /** A target that ends with the chain, and that is `divisor` times smaller than the picture. */
  target(name: string, divisor: number, options?: RenderTargetOptions): RenderTarget {
    const target = new RenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false, ...options });
    target.texture.name = name;
    this.#owned.push(target);
    this.#targets.push([target, divisor]);
    return target;
  }

  resize(size: Vector2): void {
    if (this.size.value.equals(size)) return;
    this.size.value.copy(size);
    for (const [target, divisor] of this.#targets) {
      target.setSize(Math.ceil(size.x / divisor) || 1, Math.ceil(size.y / divisor) || 1);
    }
    for (const step of this.steps) step.resize?.(size.x, size.y);
  }

  dispose(): void {
    for (const part of [...this.steps, ...this.#owned]) part.dispose?.();
  }
}
