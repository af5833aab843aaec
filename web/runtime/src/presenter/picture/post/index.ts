// Draws a scene through a post stack. Only a game that has one fetches this.

import {
  type Camera,
  DirectRenderPipeline,
  type Object3D,
  type PerspectiveCamera,
  type Scene,
  Vector2,
  type WebGPURenderer,
} from "three/webgpu";
import type { CustomPass, CustomPasses } from "../custom.js";
import { addBloom } from "./bloom.js";
import { Chain } from "./chain.js";
import { addCustom } from "./custom.js";
import { encoded } from "./encoding.js";
import { Finish } from "./finish.js";
import { addFxaa } from "./fxaa.js";
import { addGrade } from "./grade.js";
import { addOcclusion } from "./occlusion.js";
import { decodePlan, type Effect } from "./plan.js";
import { addTemporal } from "./temporal.js";

const PASSES: Record<Effect, (chain: Chain, custom: CustomPasses) => void> = {
  occlusion: addOcclusion,
  bloom: addBloom,
  grade: addGrade,
  custom: addCustom,
  fxaa: addFxaa,
  temporal: addTemporal,
};

export class Post {
  /** What runs, in order. */
  effects: readonly Effect[] = [];
  readonly #renderer: WebGPURenderer;
  readonly #direct: DirectRenderPipeline;
  readonly #custom: CustomPasses;
  /** Draws the scene. It outlasts the chains, or each would have every material built again. */
  readonly #first: DirectRenderPipeline;
  readonly #size = new Vector2();
  #code = 0;
  #built: { chain: Chain; finish: Finish; custom: readonly CustomPass[] } | undefined;
  /** Copies of the frame's settings, for a chain that is built late in the frame. */
  #dials = new Float32Array(0);
  #scenery = new Float32Array(0);

  /** `direct` is what draws onto the canvas. */
  constructor(renderer: WebGPURenderer, direct: DirectRenderPipeline, custom: CustomPasses) {
    this.#renderer = renderer;
    this.#direct = direct;
    this.#custom = custom;
    this.#first = new DirectRenderPipeline(renderer, encoded);
    this.#first.outputColorTransform = false;
  }

  /** Takes the code of the frame's plan. Another than the last frees what that one had. */
  follow(code: number): void {
    if (code === this.#code) return;
    this.#code = code;
    this.effects = decodePlan(code).effects;
    this.#release();
  }

  update(dials: Float32Array, scenery: Float32Array): void {
    if (this.#dials.length === 0) {
      this.#dials = new Float32Array(dials.length);
      this.#scenery = new Float32Array(scenery.length);
    }
    this.#dials.set(dials);
    this.#scenery.set(scenery);
  }

  render(scene: Scene, camera: Camera, overlay: Object3D | undefined): void {
    const renderer = this.#renderer;
    const { autoClear } = renderer;
    try {
      renderer.autoClear = true;
      // A custom pass that fails as its shader is built has spoilt the frame, and is then gone.
      let before: number;
      do {
        before = this.#custom.all.length;
        this.#draw(scene, camera, overlay);
      } while (this.#custom.all.length < before);
    } finally {
      renderer.autoClear = autoClear;
      renderer.setRenderTarget(null);
    }
  }

  dispose(): void {
    this.#release();
    this.#first.dispose();
  }

  #draw(scene: Scene, camera: Camera, overlay: Object3D | undefined): void {
    const renderer = this.#renderer;
    if (this.#built?.custom !== this.#custom.all) this.#release();
    this.#built ??= this.#build();
    const { chain, finish } = this.#built;
    chain.resize(renderer.getDrawingBufferSize(this.#size));

    // Three.js would do this as it renders, and undo the jitter.
    if (camera.coordinateSystem !== renderer.coordinateSystem) {
      camera.coordinateSystem = renderer.coordinateSystem;
      (camera as PerspectiveCamera).updateProjectionMatrix();
    }
    camera.updateMatrixWorld();
    chain.lens.take(camera);
    if (overlay) overlay.visible = false;
    // As the output, and not as a target, so that materials write what they would to the canvas.
    renderer.setOutputRenderTarget(chain.scene);
    try {
      this.#first.render(scene, camera);
    } finally {
      renderer.setOutputRenderTarget(null);
      chain.lens.release(camera);
      if (overlay) overlay.visible = true;
    }

    const { steps } = chain;
    for (let at = 0; at < steps.length; at++) {
      steps[at].update?.(this.#dials, this.#scenery);
      steps[at].run?.(renderer);
    }
    renderer.setRenderTarget(null);
    finish.render(this.#direct, camera, overlay);
  }

  #build() {
    const { effects, multisample } = decodePlan(this.#code);
    const custom = this.#custom.all;
    const chain = new Chain(multisample ? this.#renderer.samples : 0);
    for (const effect of effects) PASSES[effect](chain, this.#custom);
    return { chain, finish: new Finish(chain), custom };
  }

  #release(): void {
    this.#built?.chain.dispose();
    this.#built?.finish.dispose();
    this.#built = undefined;
  }
}
