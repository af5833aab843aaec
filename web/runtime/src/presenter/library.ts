// Answers the engine's requests for meshes. It remembers every answer, so an engine that has
// forgotten them (after a restore) gets the same ones again at no cost.

import type { Object3D } from "three/webgpu";
import { messageOf, type Problem } from "../problem.js";
import { flatten } from "./flatten.js";
import type { CookedModel, FrameSource, MeshRequest, MeshSource } from "./frame.js";
import type { MeshPacker, PackedMesh } from "./meshes.js";
import { ModelLoader } from "./models.js";
import { problems } from "./problems.js";
import { placeholder, shape, standIn } from "./shapes.js";

export interface LibraryOptions {
  engine: FrameSource;
  /** Where the cooked GLB with this hash (sixteen hexadecimal digits) is served. */
  modelUrl(hash: string): string;
  onProgress(done: number, total: number): void;
  onProblem(problem: Problem): void;
}

/** Models in flight at once: enough to hide latency, few enough that a browser queues them. */
const DOWNLOADS = 16;

export class Library {
  readonly #options: LibraryOptions;
  readonly #packer: MeshPacker;
  readonly #loader = new ModelLoader();
  /** Loaded and not yet packed, by path. */
  readonly #models = new Map<string, Object3D>();
  readonly #packed = new Map<string, PackedMesh | undefined>();

  constructor(options: LibraryOptions, packer: MeshPacker) {
    this.#options = options;
    this.#packer = packer;
  }

  /** Loads every model of the game, so that nothing spawned later waits for the network. */
  async preload(): Promise<void> {
    const { engine, modelUrl, onProgress, onProblem } = this.#options;
    const models: CookedModel[] = JSON.parse(engine.cookedModels());
    const queue = models.values();
    let done = 0;
    const work = async () => {
      for (const { path, hash } of queue) {
        try {
          this.#models.set(path, await this.#loader.load(modelUrl(hash)));
        } catch (error) {
          onProblem(problems.unloadable(path, messageOf(error)));
          this.#models.set(path, placeholder());
        }
        onProgress(++done, models.length);
      }
    };
    onProgress(0, models.length);
    await Promise.all(Array.from({ length: DOWNLOADS }, work));
  }

  /** Defines the meshes that the engine has asked for since the last call. */
  answer(): void {
    const { engine } = this.#options;
    const wanted = engine.wantedMeshes();
    if (wanted === undefined) return;
    const requests: MeshRequest[] = JSON.parse(wanted);
    for (const { mesh, source } of requests) {
      const key = JSON.stringify(source);
      if (!this.#packed.has(key)) this.#packed.set(key, this.#pack(source));
      const packed = this.#packed.get(key);
      if (packed) engine.defineMesh(mesh, packed.bounds, packed.view, packed.shadow);
    }
  }

  dispose(): void {
    this.#loader.dispose();
  }

  #pack(source: MeshSource): PackedMesh | undefined {
    const packed = this.#packer.pack(flatten(this.#take(source)));
    const name = source.type === "model" ? source.path : "a shape";
    if (!packed) this.#options.onProblem(problems.full(name));
    return packed;
  }

  #take(source: MeshSource): Object3D {
    if (source.type === "shape") return shape(source.kind, source.slenderness);
    if (source.type === "standIn") return standIn();
    const model = this.#models.get(source.path);
    this.#models.delete(source.path);
    if (!model) this.#options.onProblem(problems.uncooked(source.path));
    return model ?? placeholder();
  }
}
