// Turns a scene into the picture on the canvas: its size, its tone mapping and its post stack.

import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  type Camera,
  DirectRenderPipeline,
  LinearToneMapping,
  NeutralToneMapping,
  type Scene,
  type WebGPURenderer,
} from "three/webgpu";
import type { PresenterOptions } from "../index.js";
import { SCENERY, scalar } from "../scenery.js";

/** What the picture needs from the engine. */
export type PictureSource = object;

/** In the order of `ToneMapping` in crates/frame. Linear is "none" with the exposure applied. */
const TONE_MAPPINGS = [
  NeutralToneMapping,
  ACESFilmicToneMapping,
  AgXToneMapping,
  LinearToneMapping,
];

export class Picture {
  readonly #options: PresenterOptions;
  #renderer: WebGPURenderer;
  #pipeline: DirectRenderPipeline | undefined;

  constructor(options: PresenterOptions, renderer: WebGPURenderer) {
    this.#options = options;
    this.#renderer = renderer;
    this.use(renderer);
  }

  /** Fetches what the game's picture needs and it lacks: at the start, and with each `refresh`. */
  async load(): Promise<void> {}

  /** Goes on with another renderer, of the same size. */
  use(renderer: WebGPURenderer): void {
    this.#renderer = renderer;
    // Tone mapping in each material's own shader saves a pass and a floating-point target.
    this.#pipeline = this.#options.guest ? undefined : new DirectRenderPipeline(renderer);
  }

  /** `width` and `height` are in CSS pixels. */
  resize(width: number, height: number, pixelRatio: number): void {
    this.#renderer.setPixelRatio(pixelRatio);
    this.#renderer.setSize(width, height, false);
  }

  /** Called first in each draw, before the frame is composed. */
  prepare(): void {}

  /** Called once the frame is composed, before view scripts run. */
  update(scenery: Float32Array, _alpha: number): void {
    if (this.#options.guest?.sky === false) return;
    const toneMapping = TONE_MAPPINGS[scalar(scenery, SCENERY.toneMapping)];
    this.#renderer.toneMapping = toneMapping ?? NeutralToneMapping;
    this.#renderer.toneMappingExposure = scalar(scenery, SCENERY.exposure);
  }

  render(scene: Scene, camera: Camera): void {
    this.#pipeline?.render(scene, camera);
  }

  dispose(): void {
    this.#pipeline?.dispose();
  }
}
