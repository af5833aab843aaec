// Fetches and decodes the images of cooked models. An image's address is the hash of its content,
// so one that many models use is loaded once.

import type { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { Loader, LoadingManager, Texture, type WebGPURenderer } from "three/webgpu";
import { messageOf, type Problem } from "../problem.js";
import { problems } from "./problems.js";

/** Where a KTX2 file has its width and its height. */
const KTX2_SIZE_AT = [20, 24];
/** The side of a compressed block, in pixels. */
const BLOCK = 4;

/** What GLTFLoader is given for every kind of image. Each texture is a copy over shared pixels. */
export class Images extends Loader<Texture> {
  readonly #decoded = new Map<string, Promise<Texture>>();
  readonly #failed = new Set<string>();
  /** By whether they keep an image compressed. */
  readonly #transcoders = new Map<boolean, Promise<KTX2Loader>>();

  constructor(
    /** Says which compressed formats there are. */
    public renderer: Promise<WebGPURenderer>,
    private readonly onProblem: (problem: Problem) => void,
    /** As `LibraryOptions.locate`. */
    readonly locate = (url: string) => url,
  ) {
    super();
  }

  override load(
    url: string,
    onLoad: (texture: Texture) => void,
    _onProgress?: unknown,
    onError?: (error: unknown) => void,
  ): void {
    let decoded = this.#decoded.get(url);
    if (!decoded) {
      decoded = this.#decode(url);
      decoded.catch((error) => {
        this.#failed.add(url);
        this.onProblem(problems.undecodable(url, messageOf(error)));
      });
      this.#decoded.set(url, decoded);
    }
    decoded.then((texture) => onLoad(texture.clone()), onError);
  }

  /**
   * Stops the transcoders' workers. What was decoded stays, so that a model which comes later shares
   * its images, and so its draws, with those that came before. What failed is then tried again.
   */
  finish(): void {
    for (const pending of this.#transcoders.values()) {
      pending.then((loader) => loader.dispose()).catch(() => {});
    }
    this.#transcoders.clear();
    for (const url of this.#failed) this.#decoded.delete(url);
    this.#failed.clear();
  }

  async #decode(url: string): Promise<Texture> {
    const response = await fetch(this.locate(url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (url.endsWith(".ktx2")) return this.#transcode(await response.arrayBuffer());
    const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
    return new Texture(await createImageBitmap(await response.blob(), asStored));
  }

  async #transcode(file: ArrayBuffer): Promise<Texture> {
    // A graphics card takes no compressed image that ends in a part of a block.
    const header = new DataView(file);
    const compress = KTX2_SIZE_AT.every((at) => header.getUint32(at, true) % BLOCK === 0);
    const pending = this.#transcoders.get(compress) ?? this.#startTranscoder(compress);
    this.#transcoders.set(compress, pending);
    const loader = await pending;
    return new Promise((resolve, reject) => loader.parse(file, resolve, reject));
  }

  /** A game with no KTX2 image never downloads any of this. */
  async #startTranscoder(compress: boolean): Promise<KTX2Loader> {
    const { KTX2Loader } = await import("three/addons/loaders/KTX2Loader.js");
    const loader = new KTX2Loader(new LoadingManager().setURLModifier(this.locate))
      .setTranscoderPath("./")
      .detectSupport(await this.renderer);
    const formats = loader.workerConfig;
    for (const name of Object.keys(formats) as (keyof typeof formats)[]) formats[name] &&= compress;
    return loader;
  }
}
