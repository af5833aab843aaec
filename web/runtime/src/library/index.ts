// The npm package. It shares the app's Three.js, and imports `three/webgpu` only to draw.

import { version } from "../../package.json";
import { attachDevices } from "../devices/index.js";
import { Driver } from "../drive.js";
import type { Presenter } from "../presenter/index.js";
import { openSite } from "../published/site.js";
import { startEngine } from "../simulation.js";
import type * as Api from "./api.js";
import { createBlind } from "./blind.js";
import { logProblem, misuse, TrefoilError, toError } from "./errors.js";
import { createHandle, type Pacer } from "./handle.js";
import { Visit } from "./visit.js";

export { TrefoilError };

type Options = Api.InCanvas | Api.InScene | Api.Unseen;

export const mount = ((options: Options) =>
  start(options).catch((thrown: unknown) => {
    throw toError(thrown);
  })) as typeof Api.mount;

async function start(options: Options): Promise<Api.MountedGame> {
  const canvas = canvasOf(options);
  const { onProblem = logProblem, onProgress = () => {}, devices = true, warm = true } = options;
  const site = await openSite(options.url);
  if (site.manifest.engine !== version) {
    const cause = `Trefoil ${site.manifest.engine} published the game, and this runtime is ${version}.`;
    throw misuse(cause, "Publish it again, or install the runtime of that version.");
  }
  const settings = {
    ...site,
    canvas,
    // Each address is written out, for the app's bundler to find the file.
    wasm:
      site.manifest.build === "small"
        ? new URL("./trefoil_small_bg.wasm", import.meta.url)
        : new URL("./trefoil_wasm_bg.wasm", import.meta.url),
    seed: BigInt(options.seed ?? 0),
    onProblem,
    onProgress,
    onConsole: (line: string, level: "log" | "info" | "warn" | "error" | "debug") =>
      console[level]("%s", line),
  };
  const started = await startEngine(settings);
  const { engine, exports } = started;

  let presenter: Presenter | undefined;
  if ("canvas" in options || options.draw !== false) {
    const { createPresenter, startRenderer } = await import("./drawing.js");
    const drawn =
      "canvas" in options
        ? { renderer: startRenderer(canvas, "auto") }
        : {
            renderer: options.renderer.init(),
            guest: {
              scene: options.scene,
              sky: options.sky ?? false,
              lights: options.lights ?? true,
            },
          };
    presenter = await createPresenter({
      ...settings,
      ...drawn,
      engine,
      memory: exports.memory,
    }).catch((thrown: unknown) => {
      engine.free();
      throw thrown;
    });
  }
  const camera = "canvas" in options ? undefined : options.camera;
  const visit = new Visit(started, settings, presenter ?? createBlind(started), camera);
  visit.hearsDevices = devices;
  if (options.record) engine.record();
  const storageKey = options.storageKey ?? site.manifest.storageKey;
  const quality = presenter?.picture.quality;
  const adapts = "canvas" in options && options.loop !== false;
  quality?.begin({ asked: options.quality, storageKey, adapts });
  // An app with a camera or devices of its own has its own use for the mouse.
  const leavesMouse = camera !== undefined || !devices;
  await visit.accompany({ storageKey, isLaunch: options.menus ?? false, leavesMouse });

  if (!presenter || !("canvas" in options)) {
    // The game's camera is where it should be before the app's first frame.
    visit.show(1);
    if (warm) await presenter?.warm(() => {});
    return Object.assign(createHandle(visit, followApp(visit, canvas, leavesMouse)), { quality });
  }
  const driver = new Driver(
    { engine, presenter, frame: (it) => visit.frame(it), step: (it) => visit.step(it) },
    canvas,
    devices,
  );
  if (warm) await presenter.warm(() => visit.show(1));
  if (options.loop !== false)
    driver.start(
      () => {},
      (thrown) => onProblem(toError(thrown).problem),
    );
  const game = Object.assign(createHandle(visit, driver), {
    renderer: presenter.renderer,
    scene: presenter.scene,
    quality,
  });
  presenter.renewed.add(() => {
    game.renderer = presenter.renderer;
    options.onRenderer?.(game.renderer);
  });
  return game;
}

/** The canvas that the game is seen in. It refuses options that cannot work. */
function canvasOf(options: Options): HTMLCanvasElement {
  if (!options?.url) {
    throw misuse("`mount` needs a `url`.", "Give it the folder that `trefoil publish` wrote.");
  }
  if ("canvas" in options === "renderer" in options) {
    const remedy = "Give it a canvas to leave the drawing to Trefoil, or else your renderer.";
    throw misuse("`mount` needs a `canvas` or a `renderer`, and not both.", remedy);
  }
  const canvas = "canvas" in options ? options.canvas : options.renderer?.domElement;
  if (!(canvas instanceof HTMLCanvasElement) || !canvas.parentElement) {
    throw misuse("The game's canvas is not in the page.", "Add it before you mount the game.");
  }
  if ("canvas" in options || options.draw === false) return canvas;
  if (!("isWebGPURenderer" in options.renderer)) {
    const remedy = "Use WebGPURenderer, which has a WebGL2 back end too, or pass `draw: false`.";
    throw misuse("A level cannot be drawn by WebGLRenderer.", remedy);
  }
  if (!options.scene?.isScene) {
    throw misuse(
      "`mount` needs a `scene` to put the level in.",
      "Give it the one that you render.",
    );
  }
  return canvas;
}

/** The app says when frames come. */
function followApp(visit: Visit, canvas: HTMLCanvasElement, leavesMouse: boolean): Pacer {
  const devices = visit.hearsDevices
    ? attachDevices(canvas, visit.engine, { leavesMouse })
    : undefined;
  return {
    frame(seconds) {
      devices?.poll();
      visit.frame(seconds);
    },
    dispose: () => devices?.dispose(),
  };
}
