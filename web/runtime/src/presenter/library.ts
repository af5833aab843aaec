// Answers the engine's requests for meshes. It remembers every model and shape, so an engine that
// has forgotten them (after a restore) gets them again at no cost. Geometries come and go.

import type { Object3D } from "three/webgpu";
import { messageOf, type Problem } from "../problem.js";
import { flatten } from "./flatten.js";
import type { CookedModel, FrameSource, MeshSource } from "./frame.js";
import type { MeshPacker, PackedMesh } from "./meshes.js";
import { ModelLoader } from "./models.js";
import { problems } from "./problems.js";
import { baked, placeholder, shape, standIn } from "./shapes.js";

/** What the library needs of the engine for the meshes of `Geometry` components. */
export interface GeometrySource {
  /** The number of vertices, then their rows, then the indices. */
  bakeGeometry(slot: number): Uint32Array;
}

/** The geometry of the entity in `slot`. */
interface Baking {
  type: "geometry";
  slot: number;
  doubleSided: boolean;
}

/** `MeshRequest` in crates/frame/src/meshes.rs. */
type Request =
  | { type: "define"; mesh: number; source: MeshSource | Baking }
  | { type: "release"; mesh: number }
  | { type: "releaseAll" };

export interface LibraryOptions {
  engine: FrameSource & GeometrySource;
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
  /** By the engine's id. */
  readonly #geometries = new Map<number, PackedMesh>();
  /** Only the first is reported, since a game can make one on every tick. */
  #refusedGeometries = 0;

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

  /** Defines and frees the meshes that the engine has named since the last call. */
  answer(): void {
    const { engine } = this.#options;
    const wanted = engine.wantedMeshes();
    if (wanted === undefined) return;
    const requests: Request[] = JSON.parse(wanted);
    for (const request of requests) {
      if (request.type === "define") {
        const { mesh, source } = request;
        const packed = source.type === "geometry" ? this.#bake(mesh, source) : this.#recall(source);
        if (packed) engine.defineMesh(mesh, packed.bounds, packed.view, packed.shadow);
      } else if (request.type === "release") {
        this.#release(request.mesh);
      } else {
        for (const mesh of this.#geometries.keys()) this.#release(mesh);
      }
    }
  }

  dispose(): void {
    this.#loader.dispose();
  }

  #bake(mesh: number, { slot, doubleSided }: Baking): PackedMesh | undefined {
    const packed = this.#packer.pack(baked(this.#options.engine.bakeGeometry(slot), doubleSided));
    if (packed) this.#geometries.set(mesh, packed);
    else if (this.#refusedGeometries++ === 0) this.#options.onProblem(problems.full("a Geometry"));
    return packed;
  }

  #release(mesh: number): void {
    const packed = this.#geometries.get(mesh);
    if (packed) this.#packer.free(packed);
    this.#geometries.delete(mesh);
  }

  #recall(source: MeshSource): PackedMesh | undefined {
    const key = JSON.stringify(source);
    if (!this.#packed.has(key)) this.#packed.set(key, this.#pack(source));
    return this.#packed.get(key);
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
