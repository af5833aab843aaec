// Answers the engine's requests for meshes. It remembers every model and shape, so an engine that
// has forgotten them (after a restore) gets them again at no cost. Geometries come and go. Meshes can
// be packed ahead of any request, and those give way when one that is asked for finds no room.

import { messageOf, type Problem } from "../problem.js";
import type { Slices } from "./cost/slices.js";
import { baked, type Model, rigged } from "./flatten.js";
import type { CookedModel, FrameSource, MeshSource, RigLayout } from "./frame.js";
import type { Images } from "./images.js";
import { type Image, imagesOf } from "./maps.js";
import type { MeshPacker, PackedMesh } from "./meshes.js";
import { problems } from "./problems.js";
import { VERTEX_FLOATS } from "./rows.js";
import { geometry, placeholder, shape, standIn } from "./shapes.js";

/** What the library needs of the engine for the meshes of `Geometry` components. */
export interface GeometrySource {
  /** The number of vertices, then their rows, then the indices. */
  bakeGeometry(slot: number): Uint32Array;
  mayBeDoubleSided(): boolean;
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

/** The ways in which a model is packed. The second needs a rig. */
const MODEL_TYPES = ["model", "rigged"] as const;
/** The shapes that have one mesh, whatever their size. The others use the same draws. */
const SHAPES = (["box", "sphere", "cylinder", "cone", "plane"] as const).map(
  (kind): MeshSource => ({ type: "shape", kind, slenderness: 1 }),
);

export class Library {
  readonly #options: LibraryOptions;
  readonly #packer: MeshPacker;
  readonly #slices: Slices;
  /** By path. One with no rig goes once it is asked for; one with a rig may be wanted both ways. */
  readonly #models = new Map<string, Loaded>();
  /** By path, the version of each model that has come. One that failed has none. */
  readonly #hashes = new Map<string, string | undefined>();
  /** The paths of the models that the engine's present framer has asked for. */
  readonly #asked = new Set<string>();
  /** By path. */
  readonly #images = new Map<string, Image[]>();
  readonly #packed = new Map<string, PackedMesh | undefined>();
  /** What may yet be asked for, by key. */
  readonly #expected = new Map(SHAPES.map((source) => [keyOf(source), source]));
  /** The keys of those that were packed ahead, and have not been asked for since. */
  readonly #spare = new Set<string>();
  /** By the engine's id. */
  readonly #geometries = new Map<number, PackedMesh>();
  /** Only the first is reported, since a game can make one on every tick. */
  #refusedGeometries = 0;

  constructor(options: LibraryOptions, packer: MeshPacker, slices: Slices) {
    this.#slices = slices;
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
          const model = await loadModel(modelUrl(hash), images, this.#slices, gathered?.get(hash));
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
      const materials = new Set(loaded.model.map(({ primitive }) => primitive.material));
      this.#images.set(path, [...materials].flatMap(imagesOf));
      for (const type of loaded.rig ? MODEL_TYPES : MODEL_TYPES.slice(0, 1)) {
        this.#expected.set(keyOf({ type, path }), { type, path });
      }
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

  /** Packs one mesh that may be asked for later. Returns whether there may be more. */
  packAhead(): boolean {
    const [next] = this.#expected;
    if (!next) return false;
    const [key, source] = next;
    this.#expected.delete(key);
    const packed = this.#pack(source);
    if (!packed) {
      this.#expected.clear();
      return false;
    }
    this.#packed.set(key, packed);
    this.#spare.add(key);
    return true;
  }

  /** Makes the draws of a `Geometry` with two sides, if the game can have one. */
  expectGeometries(): void {
    if (!this.#options.engine.mayBeDoubleSided()) return;
    const triangle = Uint32Array.of(3, ...new Uint32Array(3 * VERTEX_FLOATS), 0, 1, 2);
    const packed = this.#packer.pack(geometry(triangle, true));
    if (packed) this.#packer.free(packed);
  }

  /** Those of the models that it has. */
  images(): Set<Image> {
    return new Set([...this.#images.values()].flat());
  }

  /** Each mesh that is packed, under the name that a game's maker knows it by. */
  meshes(): [string, PackedMesh][] {
    const named = Array.from(this.#geometries.values(), (it): [string, PackedMesh] => [
      "Geometry",
      it,
    ]);
    for (const [key, packed] of this.#packed) {
      if (packed) named.push([key.slice(key.indexOf(" ") + 1), packed]);
    }
    return named;
  }

  #listed(): CookedModel[] {
    return JSON.parse(this.#options.engine.cookedModels());
  }

  #forget(path: string): void {
    for (const type of MODEL_TYPES) this.#unpack(keyOf({ type, path }));
    for (const byPath of [this.#models, this.#hashes, this.#images]) byPath.delete(path);
  }

  #unpack(key: string): void {
    const packed = this.#packed.get(key);
    if (packed) this.#packer.free(packed);
    for (const byKey of [this.#packed, this.#expected, this.#spare]) byKey.delete(key);
  }

  /** Packs what is asked for, in the place of what is spare if it must. */
  #makeRoomFor(pack: () => PackedMesh | undefined): PackedMesh | undefined {
    const packed = pack();
    if (packed || this.#spare.size === 0) return packed;
    for (const key of this.#spare) this.#unpack(key);
    return pack();
  }

  #bake(mesh: number, { slot, doubleSided }: Baking): PackedMesh | undefined {
    const words = this.#options.engine.bakeGeometry(slot);
    const packed = this.#makeRoomFor(() => this.#packer.pack(geometry(words, doubleSided)));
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
    const path = "path" in source ? source.path : undefined;
    this.#expected.delete(key);
    this.#spare.delete(key);
    if (!this.#packed.has(key)) {
      const { onProblem } = this.#options;
      if (path !== undefined && !this.#models.has(path)) onProblem(problems.uncooked(path));
      const packed = this.#makeRoomFor(() => this.#pack(source));
      if (!packed) onProblem(problems.full(path ?? "a shape"));
      this.#packed.set(key, packed);
    }
    if (path !== undefined && !this.#models.get(path)?.rig) this.#models.delete(path);
    return this.#packed.get(key);
  }

  #pack(source: MeshSource): PackedMesh | undefined {
    const { model, rig } = this.#find(source);
    const moving = source.type === "rigged" && rig ? rigged(model, rig) : undefined;
    return this.#packer.pack(baked(model), moving);
  }

  #find(source: MeshSource): Loaded {
    if (source.type === "shape") return { model: shape(source.kind, source.slenderness) };
    if (source.type === "standIn") return { model: standIn() };
    return this.#models.get(source.path) ?? { model: placeholder() };
  }
}

/** A word that tells it from others of its name, and then the name. */
function keyOf(source: MeshSource): string {
  if (source.type === "shape") return `${source.slenderness} ${source.kind} Shape`;
  return source.type === "standIn" ? "the Stand-in" : `${source.type} ${source.path}`;
}
