// Turns a scene into the picture on the canvas: its size, its tone mapping and its post stack. A
// level with no stack is drawn straight onto the canvas, and the stack's code is never fetched.

import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  type Camera,
  DirectRenderPipeline,
  LinearToneMapping,
  NeutralToneMapping,
  type Object3D,
  type Scene,
  type WebGPURenderer,
} from "three/webgpu";
import type { Engine, Rendition } from "../../../generated/trefoil_wasm.js";
import { messageOf } from "../../problem.js";
import { Directory } from "../directory.js";
import type { PresenterOptions } from "../index.js";
import { SCENERY, scalar } from "../scenery.js";
import { CustomPasses } from "./custom.js";
import type { Post } from "./post/index.js";
import { Quality, type Tier } from "./quality.js";

/** What the picture needs from the engine. */
export type PictureSource = Engine;

/** In the order of `ToneMapping` in crates/frame. Linear is "none" with the exposure applied. */
const TONE_MAPPINGS = [
  NeutralToneMapping,
  ACESFilmicToneMapping,
  AgXToneMapping,
  LinearToneMapping,
];

/** The code of `Plan::DIRECT` in crates/frame. */
const DIRECT = 0;

export class Picture {
  readonly quality: Quality;
  /** What view scripts have put in the stack's slot `custom`. */
  readonly customPasses = new CustomPasses();
  /** Whether each frame follows on from the last, as temporal anti-aliasing needs. */
  isContinuous = false;
  /** A part of the scene that no pass touches, such as an editor's outlines. */
  overlay: Object3D | undefined;
  /** Called when the next frame would differ, for a page that draws only when it must. */
  onChange = () => {};

  readonly #options: PresenterOptions;
  readonly #rendition: Rendition;
  readonly #directory: Directory;
  #renderer: WebGPURenderer;
  #pipeline: DirectRenderPipeline | undefined;
  #size: [width: number, height: number, pixelRatio: number] | undefined;
  #plan = DIRECT;
  #fetched: Promise<void> | undefined;
  #Post: typeof Post | undefined;
  #post: Post | undefined;

  constructor(options: PresenterOptions, renderer: WebGPURenderer) {
    this.#options = options;
    this.#rendition = options.engine.rendition();
    this.#directory = new Directory(options.memory);
    this.#renderer = renderer;
    this.quality = new Quality(this.#rendition, options, () => this.#renderer);
    this.use(renderer);
  }

  /** The quality tier in force. */
  get tier(): Tier {
    return this.quality.tier;
  }

  /** The passes of the last frame, in order. */
  get passes(): readonly string[] {
    return this.#post?.effects ?? [];
  }

  /** The kind of target that the scene is drawn into, 0 to 2. Each needs pipelines of its own. */
  get surface(): number {
    return this.#plan === DIRECT || !this.#post ? 0 : 1 + (this.#plan & 1);
  }

  /** Whether any level, prefab or script of the game names a post stack. */
  get mayHaveStack(): boolean {
    return this.#options.engine.namesPostStack();
  }

  /** Fetches what the game's picture needs and it lacks: at the start, and with each `refresh`. */
  async load(): Promise<void> {
    this.#rendition.reconsider();
    if (this.#pipeline && !this.#Post && this.mayHaveStack) await this.#fetch();
  }

  /** Goes on with another renderer, of the same size. */
  use(renderer: WebGPURenderer): void {
    this.#release();
    this.#renderer = renderer;
    // Tone mapping in each material's own shader saves a pass and a floating-point target.
    this.#pipeline = this.#options.guest ? undefined : new DirectRenderPipeline(renderer);
  }

  /** `width` and `height` are in CSS pixels. The tier may hold the ratio down. */
  resize(width: number, height: number, pixelRatio: number): void {
    this.#size = [width, height, pixelRatio];
    this.quality.follow();
    this.#renderer.setPixelRatio(this.#rendition.pixelRatio(width, height, pixelRatio));
    this.#renderer.setSize(width, height, false);
  }

  /** Called first in each draw, before the frame is composed. */
  prepare(): void {
    const size = this.#size;
    if (this.quality.takeChange() && size) {
      const ratio = this.#rendition.pixelRatio(...size);
      if (ratio !== this.#renderer.getPixelRatio()) this.resize(...size);
    }
    if (this.#pipeline) this.#replan(this.#pipeline);
  }

  /** Called once the frame is composed, before view scripts run. */
  update(scenery: Float32Array, _alpha: number): void {
    if (this.#options.guest?.sky === false) return;
    const toneMapping = TONE_MAPPINGS[scalar(scenery, SCENERY.toneMapping)];
    this.#renderer.toneMapping = toneMapping ?? NeutralToneMapping;
    this.#renderer.toneMappingExposure = scalar(scenery, SCENERY.exposure);
    if (this.#plan !== DIRECT) this.#post?.update(this.#directory.at(0).floats, scenery);
  }

  render(scene: Scene, camera: Camera): void {
    if (this.#plan !== DIRECT && this.#post) this.#post.render(scene, camera, this.overlay);
    else this.#pipeline?.render(scene, camera);
  }

  dispose(): void {
    this.#release();
    this.#rendition.free();
  }

  #replan(direct: DirectRenderPipeline): void {
    const { engine } = this.#options;
    this.#plan = this.#rendition.plan(engine, this.isContinuous, this.customPasses.all.length > 0);
    if (this.#plan !== DIRECT) {
      // An editor can give a level a stack that the game did not start with.
      if (!this.#Post) return void this.#fetch();
      this.#post ??= new this.#Post(this.#renderer, direct, this.customPasses);
      this.#directory.read(this.#rendition.dials(engine));
    }
    this.#post?.follow(this.#plan);
  }

  #fetch(): Promise<void> {
    this.#fetched ??= import("./post/index.js").then(
      ({ Post }) => {
        this.#Post = Post;
        this.onChange();
      },
      (thrown: unknown) =>
        this.#options.onProblem({
          code: "T2310",
          severity: "warning",
          cause: `The code of the post stack did not load, so none is drawn: ${messageOf(thrown)}.`,
          remedy: "Reload the page.",
        }),
    );
    return this.#fetched;
  }

  #release(): void {
    this.#post?.dispose();
    this.#post = undefined;
    this.#pipeline?.dispose();
  }
}
