// Answers the engine's requests for meshes. It remembers every model and shape, so an engine that
// has forgotten them (after a restore) gets them again at no cost. Geometries come and go.

import { messageOf, type Problem } from "../problem.js";
import { baked, type Model, rigged } from "./flatten.js";
import type { CookedModel, FrameSource, MeshSource, RigLayout } from "./frame.js";
import type { Images } from "./images.js";
import type { MeshPacker, PackedMesh } from "./meshes.js";
import { problems } from "./problems.js";
import { geometry, placeholder, shape, standIn } from "./shapes.js";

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
  /** Gets any of these models in fewer requests, by hash. The rest come from `modelUrl`. */
  gatherModels?(hashes: readonly string[]): Promise<ReadonlyMap<string, ArrayBuffer>>;
  /** Where to get what is at the address of a model or its image, or the KTX2 transcoder's name. */
  locate?(url: string): string;
  onProgress(done: number, total: number): void;
  onProblem(problem: Problem): void;
}

/** Which of the models that it has a presenter holds on to: all, or those that the engine lists. */
export type Keep = "all" | "listed";

interface Loaded {
  model: Model;
  rig?: RigLayout | null;
}

/** Models in flight at once: enough to hide latency, few enough that a browser queues them. */
const DOWNLOADS = 16;

export class Library {
  readonly #options: LibraryOptions;
  readonly #packer: MeshPacker;
  /** By path. One with no rig goes once it is packed; one with a rig may be wanted both ways. */
  readonly #models = new Map<string, Loaded>();
  /** By path, the version of each model that has come. One that failed has none. */
  readonly #hashes = new Map<string, string | undefined>();
  /** The paths of the models that the engine's present framer has asked for. */
  readonly #asked = new Set<string>();
  readonly #packed = new Map<string, PackedMesh | undefined>();
  /** By the engine's id. */
  readonly #geometries = new Map<number, PackedMesh>();
  /** Only the first is reported, since a game can make one on every tick. */
  #refusedGeometries = 0;

  constructor(options: LibraryOptions, packer: MeshPacker) {
    this.#options = options;
    this.#packer = packer;
  }

  /**
   * Loads each model of the game that it lacks or has in another version, so that nothing spawned
   * later waits for the network. Returns whether the engine must ask for its meshes again.
   */
  async load(images: Images, keep: Keep): Promise<boolean> {
    const { modelUrl, gatherModels, onProgress, onProblem } = this.#options;
    const models = this.#listed().filter(({ path, hash }) => this.#hashes.get(path) !== hash);
    onProgress(0, models.length);
    const gathered = await gatherModels?.(models.map(({ hash }) => hash));
    const queue = models.values();
    const arrived = new Map<string, Loaded & { hash?: string }>();
    const work = async () => {
      for (const { path, hash, rig } of queue) {
        try {
          // A game with no model never downloads the loader.
          const { loadModel } = await import("./models.js");
          const model = await loadModel(modelUrl(hash), images, gathered?.get(hash));
          arrived.set(path, { model, rig, hash });
        } catch (error) {
          onProblem(problems.unloadable(path, messageOf(error)));
          arrived.set(path, { model: placeholder(), rig });
        }
        onProgress(arrived.size, models.length);
      }
    };
    await Promise.all(Array.from({ length: DOWNLOADS }, work));

    // All at once, so that no frame draws rows that have been freed.
    const unwanted = new Set(keep === "listed" ? this.#hashes.keys() : []);
    if (keep === "listed") for (const { path } of this.#listed()) unwanted.delete(path);
    const gone = [...unwanted, ...arrived.keys()];
    const isStale = gone.some((path) => this.#asked.has(path));
    for (const path of gone) this.#forget(path);
    for (const [path, loaded] of arrived) {
      this.#models.set(path, loaded);
      this.#hashes.set(path, loaded.hash);
    }
    return isStale;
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
        packed?.levels.forEach(({ view, shadow }, level) => {
          if (level === 0) engine.defineMesh(mesh, packed.bounds, view, shadow);
          else engine.defineCoarser(mesh, view, shadow);
        });
      } else if (request.type === "release") {
        this.#release(request.mesh);
      } else {
        for (const mesh of this.#geometries.keys()) this.#release(mesh);
        this.#asked.clear();
      }
    }
  }

  #listed(): CookedModel[] {
    return JSON.parse(this.#options.engine.cookedModels());
  }

  #forget(path: string): void {
    for (const type of ["model", "rigged"] as const) {
      const key = keyOf({ type, path });
      const packed = this.#packed.get(key);
      if (packed) this.#packer.free(packed);
      this.#packed.delete(key);
    }
    this.#models.delete(path);
    this.#hashes.delete(path);
  }

  #bake(mesh: number, { slot, doubleSided }: Baking): PackedMesh | undefined {
    const words = this.#options.engine.bakeGeometry(slot);
    const packed = this.#packer.pack(geometry(words, doubleSided));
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
    if ("path" in source) {
      const { path } = source;
      this.#asked.add(path);
      // It is on its way, and is asked for again when it has come.
      if (!this.#hashes.has(path) && this.#listed().some((it) => it.path === path)) return;
    }
    const key = keyOf(source);
    if (!this.#packed.has(key)) this.#packed.set(key, this.#pack(source));
    return this.#packed.get(key);
  }

  #pack(source: MeshSource): PackedMesh | undefined {
    const { model, rig } = this.#take(source);
    const still = baked(model);
    const packed = this.#packer.pack(
      still,
      source.type === "rigged" && rig ? rigged(model, rig) : undefined,
    );
    const name = "path" in source ? source.path : "a shape";
    if (!packed) this.#options.onProblem(problems.full(name));
    return packed;
  }

  #take(source: MeshSource): Loaded {
    if (source.type === "shape") return { model: shape(source.kind, source.slenderness) };
    if (source.type === "standIn") return { model: standIn() };
    const loaded = this.#models.get(source.path);
    if (!loaded?.rig) this.#models.delete(source.path);
    if (!loaded) this.#options.onProblem(problems.uncooked(source.path));
    return loaded ?? { model: placeholder() };
  }
}

function keyOf(source: MeshSource): string {
  return "path" in source ? `${source.type} ${source.path}` : JSON.stringify(source);
}
