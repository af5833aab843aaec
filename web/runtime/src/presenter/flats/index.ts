// Draws what is flat: sprites, trails, text and the marks of `debug`. It takes two draws at most,
// and none in a frame that has no flat thing.

import type { Node, Scene } from "three/webgpu";
import { messageOf } from "../../problem.js";
import type { PresenterOptions } from "../index.js";
import { type Images, packImages } from "./images.js";
import { Layer } from "./layer.js";
import { Letters } from "./letters.js";
import { flatMaterial } from "./material.js";
import { problems } from "./problems.js";
import { FlatBuffer, type FlatFile, type FlatRequests, type Tile } from "./source.js";

export type { FlatSource } from "./source.js";

/** Files in flight at once. */
const DOWNLOADS = 16;
/** After every see-through solid. */
const RENDER_ORDER = 1_000_000;
/** A script that makes up paths without end is told of this many. */
const MAX_UNKNOWN_PATHS = 100;

export class Flats {
  readonly #options: PresenterOptions;
  readonly #images: Images;
  readonly #letters: Letters;
  /** In the order of `FlatBuffer`. */
  readonly #layers: Layer[];
  /** The paths that are the game's, or that have been reported as not. */
  readonly #accounted: Set<string>;
  /** The hash of each file that it was loaded with, by path. */
  readonly #hashes: Map<string, string>;
  readonly #decoder = new TextDecoder();
  #unknownPaths = 0;
  #mustDraw = false;
  #height = 0;
  #pixelRatio = 1;

  /** Loads the game's images and fonts. */
  static async load(options: PresenterOptions, scene: Scene): Promise<Flats> {
    const files: FlatFile[] = JSON.parse(options.engine.flatFiles());
    const bitmaps = new Map<string, ImageBitmap>();
    const letters = new Letters();
    const queue = files.values();
    const work = async () => {
      for (const { path, hash, isFont } of queue) {
        try {
          const response = await fetch(options.fileUrl(hash));
          if (!response.ok) throw new Error(`the server answered ${response.status}`);
          if (isFont) await letters.addFont(path, hash, await response.arrayBuffer());
          else bitmaps.set(path, await createImageBitmap(await response.blob()));
        } catch (error) {
          options.onProblem(problems.unloadable(path, messageOf(error)));
        }
      }
    };
    await Promise.all(Array.from({ length: DOWNLOADS }, work));
    const images = packImages(bitmaps);
    const unplaced = [...bitmaps.keys()].find((path) => !images.regions.has(path));
    if (unplaced) options.onProblem(problems.full(unplaced));
    return new Flats(options, scene, files, images, letters);
  }

  private constructor(
    options: PresenterOptions,
    scene: Scene,
    files: FlatFile[],
    images: Images,
    letters: Letters,
  ) {
    this.#options = options;
    this.#images = images;
    this.#letters = letters;
    this.#accounted = new Set(files.map(({ path }) => path));
    this.#hashes = new Map(files.map(({ path, hash }) => [path, hash]));
    const atlases = { images: images.atlas, letters: letters.atlas };
    const fog = scene.fogNode as Node<"vec4">;
    this.#layers = [
      new Layer("Sprites, trails and text", flatMaterial(atlases, fog), RENDER_ORDER),
      new Layer(
        "Sprites, trails and text on top",
        flatMaterial(atlases, undefined),
        RENDER_ORDER + 1,
      ),
    ];
    scene.add(...this.#layers.map(({ mesh }) => mesh));
  }

  /** Whether the engine lists a file that this lacks, or has in another version. */
  isBehind(): boolean {
    return this.#listed().some(({ path, hash }) => this.#hashes.get(path) !== hash);
  }

  /** Runs before a frame is composed, while calls may still grow the engine's memory. */
  prepare(): void {
    const { engine, canvas } = this.#options;
    if (canvas.height !== this.#height) {
      // Reading `clientHeight` can make the browser lay the page out, so it is done on a resize.
      this.#height = canvas.height;
      this.#pixelRatio = canvas.height / (canvas.clientHeight || canvas.height);
    }
    const wanted = engine.prepareFlats(this.#height, this.#pixelRatio);
    if (wanted === undefined) return;
    const { images, wordings }: FlatRequests = JSON.parse(wanted);
    for (const path of images) {
      const region = this.#images.regions.get(path);
      if (region) engine.defineImage(path, region);
      else this.#miss(path);
    }
    for (const { font } of wordings) if (!this.#letters.hasFont(font)) this.#miss(font);
    engine.measureWordings(new Float32Array(wordings.flatMap((it) => this.#letters.measure(it))));
  }

  /** Runs after a frame is composed. It must not grow that memory. */
  update(): void {
    const { engine, memory } = this.#options;
    for (let buffer = 0; buffer < this.#layers.length; buffer++) {
      const bytes = engine.flatLength(buffer);
      this.#layers[buffer].update(memory.buffer, engine.flatAddress(buffer), bytes, this.#mustDraw);
    }
    this.#mustDraw = false;
    const bytes = engine.flatLength(FlatBuffer.Tiles);
    if (bytes === 0) return;
    const tiles = new Uint8Array(memory.buffer, engine.flatAddress(FlatBuffer.Tiles), bytes);
    for (const line of this.#decoder.decode(tiles).trimEnd().split("\n")) {
      this.#letters.paint(JSON.parse(line) as Tile);
    }
  }

  /** Has the next frame make the pipelines and upload the atlases, though it shows nothing flat. */
  warm(): void {
    this.#mustDraw = true;
  }

  /** Notes that the renderer is a new one, which has nothing that the last was sent. */
  forgetUploads(): void {
    this.#images.atlas.forgetUploads();
    this.#letters.atlas.forgetUploads();
  }

  dispose(): void {
    for (const part of [...this.#layers, this.#images.atlas, this.#letters]) part.dispose();
  }

  #listed(): FlatFile[] {
    return JSON.parse(this.#options.engine.flatFiles());
  }

  #miss(path: string): void {
    if (this.#accounted.has(path) || this.#unknownPaths++ >= MAX_UNKNOWN_PATHS) return;
    this.#accounted.add(path);
    // One that is listed is on its way.
    if (this.#listed().some((file) => file.path === path)) return;
    this.#options.onProblem(problems.unknown(path));
  }
}
