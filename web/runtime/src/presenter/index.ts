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
import { type Counts, countsOf } from "./cost/counts.js";
import { Device, type DeviceOptions } from "./cost/device.js";
import type { Inspector } from "./cost/index.js";
import { Slices } from "./cost/slices.js";
import { Warming } from "./cost/warming.js";
import type { FlatSource, Flats } from "./flats/index.js";
import { Images } from "./images.js";
import { type Keep, Library, type LibraryOptions } from "./library.js";
import { Light, type LightSource } from "./light/index.js";
import { Picture, type PictureSource } from "./picture/index.js";
import { type Backend, backendOf } from "./renderer.js";
import { Solids } from "./solids.js";
import type { Tracing } from "./tracing.js";

export interface PresenterOptions extends LibraryOptions, DeviceOptions {
  engine: LibraryOptions["engine"] &
    FlatSource &
    LightSource &
    PictureSource & { modules(): string; forgetRehearsal(): void };
  /** Where the image or font with this hash is served. */
  fileUrl(hash: string): string;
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
  /** Another takes its place after a lost device. */
  readonly renderer: WebGPURenderer;
  /** A game may add objects of its own: they share the sky, the fog, the lights and the shadows. */
  readonly scene: Scene;
  /** The camera of the last `draw`, which overwrites it. It changes with the projection. */
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly picture: Picture;
  readonly solids: Solids;
  /** Called in each `draw` once the camera is aimed, just before the scene is rendered. */
  readonly beforeRender: Set<(alpha: number) => void>;
  /** Called when there is a new renderer, of which nothing has been drawn. */
  readonly renewed: Set<() => void>;
  /** `width` and `height` are in CSS pixels. The canvas's style is left alone. */
  resize(width: number, height: number, pixelRatio: number): void;
  /**
   * Draws the world `alpha` (0 to 1) of the way from the tick before the last to the last. `aspect`
   * is the picture's, for a presenter that is not told its size.
   */
  draw(alpha: number, aspect?: number): void;
  /**
   * Loads the models, images and fonts that the engine lists now, and that the presenter lacks or
   * has in another version. The first `draw` after it resolves shows them. Once `warm` has been
   * called, it warms them too, in short tasks.
   */
  refresh(keep?: Keep): Promise<void>;
  /**
   * Packs every mesh, uploads every texture and compiles every pipeline that the game lists, for
   * which it takes as long as it needs. `draw` draws a frame.
   */
  warm(draw: () => void): Promise<void>;
  /** What is on the graphics device. Of another's renderer, nothing is tallied. */
  counts(): Counts;
  /** Fetches the code that measures frames and draws debug views. */
  inspect(): Promise<Inspector>;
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
  const slices = new Slices();
  const library = new Library(options, solids.packer, slices);
  const images = new Images(started, options.onProblem, options.locate);
  const [first, flatCode] = await Promise.all([
    started,
    (JSON.parse(engine.modules()) as string[]).includes("flats") && import("./flats/index.js"),
    library.load(images, "all"),
    light.load(),
  ]);
  images.finish();

  const picture = new Picture(options, first);
  await picture.load();
  const cameras = new Cameras();
  let flats: Flats | undefined = flatCode ? await flatCode.Flats.load(options, scene) : undefined;
  let inspector: Inspector | undefined;
  let size: Parameters<Picture["resize"]> | undefined;
  let turn = Promise.resolve();
  const inTurn = (work: () => Promise<void>) => {
    turn = turn.then(work, work);
    return turn;
  };

  const device = new Device(first, options, renew);
  if (!guest) device.own();
  const warming = new Warming({
    library,
    solids,
    device,
    slices,
    scene,
    warmFlats: () => flats?.warm(),
    render: guest ? undefined : renderBetweenFrames,
  });
  const warmAgain = () => inTurn(() => warming.rest()).catch(reportError);

  function renew(renderer: WebGPURenderer): void {
    images.renderer = Promise.resolve(renderer);
    for (const part of [solids, light, flats]) part?.forgetUploads();
    picture.use(renderer);
    if (size) picture.resize(...size);
    warming.forget();
    for (const work of presenter.renewed) {
      try {
        work();
      } catch (thrown) {
        reportError(thrown);
      }
    }
  }

  async function catchUp(keep: Keep): Promise<void> {
    if (await library.load(images, keep)) engine.askAgain();
    images.finish();
    solids.materials.maps.keepOnly(library.images());
    await Promise.all([light.load(), picture.load()]);
    if (flatCode && flats?.isBehind()) {
      // The images are packed into one atlas, which is made anew.
      const next = await flatCode.Flats.load(options, scene);
      flats.dispose();
      flats = next;
      engine.askAgain();
    }
    await warming.rest();
  }

  function drawFrame(alpha: number, aspect: number): void {
    const { renderer } = device;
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
    const projection = Number("isOrthographicCamera" in camera);
    if (warming.follow((renderer.toneMapping * 4 + picture.surface) * 2 + projection)) warmAgain();
    if (presenter.beforeRender.size > 0) for (const work of presenter.beforeRender) work(alpha);
    if (inspector) inspector.phase = "shadow";
    solids.castShadows(renderer);
    if (inspector) inspector.phase = "view";
    render();
  }

  function render(): void {
    (inspector?.view ? inspector : picture).render(scene, cameras.current);
  }

  function renderBetweenFrames(): void {
    device.renderer.updateFrame();
    render();
  }

  const presenter: Presenter = {
    beforeRender: new Set(),
    renewed: new Set(),
    picture,
    solids,
    backend: backendOf(first),
    scene,
    get renderer() {
      return device.renderer;
    },
    get camera() {
      return cameras.current;
    },
    resize(width, height, pixelRatio) {
      size = [Math.max(width, 1), Math.max(height, 1), pixelRatio];
      cameras.aspect = size[0] / size[1];
      if (!device.isLost) picture.resize(...size);
    },
    draw(alpha, aspect = cameras.aspect) {
      cameras.aspect = aspect;
      if (device.isLost) return;
      inspector?.begin();
      try {
        drawFrame(alpha, aspect);
      } finally {
        inspector?.end();
      }
    },
    refresh: (keep = "all") => inTurn(() => catchUp(keep)),
    warm: (draw) =>
      inTurn(() =>
        warming.all(() => {
          draw();
          engine.forgetRehearsal();
        }),
      ),
    counts: () => countsOf(device.renderer, device.tally),
    async inspect() {
      const { Inspector } = await import("./cost/index.js");
      inspector ??= new Inspector(presenter, device, library);
      return inspector;
    },
    trace: (material) => solids.trace(material),
    dispose() {
      for (const part of [inspector, picture, flats, light, solids, device]) part?.dispose();
    },
  };
  return presenter;
}
