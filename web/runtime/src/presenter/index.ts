// Draws the engine's frames with Three.js. It only watches: nothing here reaches the simulation,
// and there is no Object3D for an entity.

import {
  type NodeMaterial,
  type OrthographicCamera,
  type PerspectiveCamera,
  Scene,
  type WebGPURenderer,
} from "three/webgpu";
import { Cameras } from "./cameras.js";
import type { FlatSource, Flats } from "./flats/index.js";
import { Images } from "./images.js";
import { type Keep, Library, type LibraryOptions } from "./library.js";
import { Light, type LightSource } from "./light/index.js";
import { Picture, type PictureSource } from "./picture/index.js";
import { type Backend, backendOf } from "./renderer.js";
import { Solids } from "./solids.js";
import type { Tracing } from "./tracing.js";

export interface PresenterOptions extends LibraryOptions {
  engine: LibraryOptions["engine"] &
    FlatSource &
    LightSource &
    PictureSource & { modules(): string };
  /** Where the image or font with this hash is served. */
  fileUrl(hash: string): string;
  canvas: HTMLCanvasElement;
  /** From `startRenderer`, on that canvas. */
  renderer: Promise<WebGPURenderer>;
  /** The engine's memory, in which its frames lie. */
  memory: WebAssembly.Memory;
  /** Given if the renderer is another's. `draw` then fills that scene, and renders nothing. */
  guest?: Guest;
}

/** A scene that is not the presenter's own, and what it may do there. */
export interface Guest {
  scene: Scene;
  /** Whether the level decides its background, fog and ambient light, and the tone mapping. */
  sky: boolean;
  /** Whether the level's sun and lamps shine in it. */
  lights: boolean;
}

export interface Presenter {
  /** The back end that is running. */
  readonly backend: Backend;
  readonly renderer: WebGPURenderer;
  /** A game may add objects of its own: they share the sky, the fog, the lights and the shadows. */
  readonly scene: Scene;
  /** The camera of the last `draw`, which overwrites it. It changes with the projection. */
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly picture: Picture;
  readonly solids: Solids;
  /** Called in each `draw` once the camera is aimed, just before the scene is rendered. */
  readonly beforeRender: Set<(alpha: number) => void>;
  /** `width` and `height` are in CSS pixels. The canvas's style is left alone. */
  resize(width: number, height: number, pixelRatio: number): void;
  /**
   * Draws the world `alpha` (0 to 1) of the way from the tick before the last to the last. `aspect`
   * is the picture's, for a presenter that is not told its size.
   */
  draw(alpha: number, aspect?: number): void;
  /**
   * Loads the models, images and fonts that the engine lists now, and that the presenter lacks or
   * has in another version. The first `draw` after it resolves shows them.
   */
  refresh(keep?: Keep): Promise<void>;
  /** Makes a mesh that draws some of a frame's things again, in a material of the caller's. */
  trace(material: NodeMaterial): Tracing;
  dispose(): void;
}

/** Loads the game's models. Rejects when the browser cannot draw. */
export async function createPresenter(options: PresenterOptions): Promise<Presenter> {
  const { engine, memory, renderer: started, guest } = options;
  const scene = guest?.scene ?? new Scene();
  const solids = new Solids(engine, memory, scene, guest?.lights !== false);
  const light = new Light(options, scene);
  const library = new Library(options, solids.packer);
  const images = new Images(started, options.onProblem, options.locate);
  const [renderer, flat] = await Promise.all([
    started,
    (JSON.parse(engine.modules()) as string[]).includes("flats") && import("./flats/index.js"),
    library.load(images, "all"),
    light.load(),
  ]);
  images.finish();

  const picture = new Picture(options, renderer);
  await picture.load();
  const cameras = new Cameras();
  let flats: Flats | undefined = flat ? await flat.Flats.load(options, scene) : undefined;

  async function catchUp(keep: Keep): Promise<void> {
    if (await library.load(images, keep)) engine.askAgain();
    images.finish();
    await Promise.all([light.load(), picture.load()]);
    if (!flat || !flats?.isBehind()) return;
    // The images are packed into one atlas, which is made anew.
    const next = await flat.Flats.load(options, scene);
    flats.dispose();
    flats = next;
    engine.askAgain();
  }
  let refreshed = Promise.resolve();

  const beforeRender = new Set<(alpha: number) => void>();

  return {
    beforeRender,
    picture,
    solids,
    backend: backendOf(renderer),
    renderer,
    scene,
    get camera() {
      return cameras.current;
    },
    resize(width, height, pixelRatio) {
      const [x, y] = [Math.max(width, 1), Math.max(height, 1)];
      picture.resize(x, y, pixelRatio);
      cameras.aspect = x / y;
    },
    draw(alpha, aspect = cameras.aspect) {
      cameras.aspect = aspect;
      picture.prepare();
      library.answer();
      flats?.prepare();
      if (!guest) renderer.updateFrame();
      solids.compose(alpha, aspect);
      const { scenery } = solids.frame;
      cameras.aim(scenery);
      const camera = cameras.current;
      flats?.update();
      light.update(scenery, camera, aspect);
      picture.update(scenery, alpha);
      for (const work of beforeRender) work(alpha);
      solids.castShadows(renderer);
      picture.render(scene, camera);
    },
    refresh(keep = "all") {
      const next = () => catchUp(keep);
      refreshed = refreshed.then(next, next);
      return refreshed;
    },
    trace: (material) => solids.trace(material),
    dispose() {
      for (const part of [picture, flats, light, solids]) part?.dispose();
      if (!guest) renderer.dispose();
    },
  };
}
