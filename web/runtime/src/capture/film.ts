// Reads a frame's pixels, and measures it. What the numbers mean is for crates/capture to say.

import type { Object3D } from "three/webgpu";
import type { Inspector } from "../presenter/cost/index.js";
import type { Presenter } from "../presenter/index.js";

/** `Evidence` in crates/capture/src/blank.rs. */
export interface Evidence {
  color: number[];
  spread: number;
  overSky: number;
}

/** Frames are timed until there are this many, or for `TIMING_MS` once there are the fewest. */
const [FEWEST_FRAMES, MOST_FRAMES] = [3, 60];
const TIMING_MS = 2000;

/**
 * A plain copy of the canvas, which is shown in its place. A headless browser may draw well and
 * still leave a WebGPU canvas out of its screenshot; this way, what is judged is what is shown.
 */
export class Film {
  readonly #canvas: HTMLCanvasElement;
  readonly #copy = plainContext();

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#copy.canvas.id = "film";
    canvas.before(this.#copy.canvas);
  }

  /** Copies the frame, which must have been drawn in this task. */
  expose(): Uint8ClampedArray {
    const { width, height } = this.#canvas;
    Object.assign(this.#copy.canvas, { width, height });
    this.#copy.drawImage(this.#canvas, 0, 0);
    return this.#copy.getImageData(0, 0, width, height).data;
  }

  /** Copies the frame to keep, and compares it with the pixels of its `sky`. */
  develop(sky: Uint8ClampedArray): Evidence {
    const pixels = this.expose();
    const { filter, transform } = getComputedStyle(this.#canvas);
    Object.assign(this.#copy.canvas.style, { filter, transform });
    let [spread, overSky] = [0, 0];
    for (let channel = 0; channel < 3; channel++) {
      let [least, most] = [255, 0];
      for (let at = channel; at < pixels.length; at += 4) {
        const level = pixels[at];
        least = Math.min(least, level);
        most = Math.max(most, level);
        overSky = Math.max(overSky, Math.abs(level - sky[at]));
      }
      spread = Math.max(spread, most - least);
    }
    return { color: [...pixels.subarray(0, 3)], spread, overSky };
  }
}

function plainContext(): CanvasRenderingContext2D {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no 2D canvas.");
  return context;
}

/** Draws a frame without its objects. The lights stay, or every shader would be compiled anew. */
export function drawSky({ scene, beforeRender }: Presenter, draw: () => void): void {
  const hidden: Object3D[] = [];
  const hide = () => {
    scene.traverseVisible((object) => {
      if ("material" in object) hidden.push(object);
    });
    for (const object of hidden) object.visible = false;
  };
  beforeRender.add(hide);
  try {
    draw();
  } finally {
    beforeRender.delete(hide);
    for (const object of hidden) object.visible = true;
  }
}

/** The milliseconds of each of a number of frames. */
export interface Times {
  mainMs: number[];
  /** Of those for which the browser tells it. */
  gpuMs: number[];
}

export async function timeFrames(
  canvas: HTMLCanvasElement,
  inspector: Inspector,
  draw: () => void,
): Promise<Times> {
  const probe = plainContext();
  const times: number[] = [];
  const onDevice: Promise<number | null>[] = [];
  const stopWatching = inspector.watch(({ gpuMs }) => onDevice.push(gpuMs), { draws: false });
  const end = performance.now() + TIMING_MS;
  while (times.length < (performance.now() < end ? MOST_FRAMES : FEWEST_FRAMES)) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    draw();
    times.push(performance.now() - start);
    // Reading a pixel waits for the device, so that the next frame does not.
    probe.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
    probe.getImageData(0, 0, 1, 1);
  }
  stopWatching();
  return { mainMs: times, gpuMs: (await Promise.all(onDevice)).filter((it) => it !== null) };
}

interface Device {
  adapterInfo?: Record<"vendor" | "architecture" | "description", string>;
  pushErrorScope(filter: string): void;
  popErrorScope(): Promise<unknown>;
}

/** What only one of the two back ends has. */
type Backend = { device?: Device; gl?: WebGL2RenderingContext };

/** Waits for WebGPU to tell of all that was wrong so far. It answers in the order of the asking. */
export async function hearDevice({ renderer }: Presenter): Promise<void> {
  const { device } = renderer.backend as Backend;
  device?.pushErrorScope("validation");
  await device?.popErrorScope().catch(() => {});
}

/** The graphics device's name. */
export function adapterOf({ renderer }: Presenter): string {
  const { device, gl } = renderer.backend as Backend;
  if (gl) {
    const names = gl.getExtension("WEBGL_debug_renderer_info");
    return String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  }
  const info = device?.adapterInfo;
  return info ? info.description || `${info.vendor} ${info.architecture}` : "unknown";
}
