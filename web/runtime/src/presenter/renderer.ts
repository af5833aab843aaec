// Starts Three.js's renderer on a canvas.

import { LinearSRGBColorSpace, SRGBColorSpace, WebGPURenderer } from "three/webgpu";
import { messageOf, ProblemError } from "../problem.js";
import { problems } from "./problems.js";

export type Backend = "webgpu" | "webgl2";

/** Why each renderer lost its device, if that was before anyone watched it. */
export const earlyLosses = new WeakMap<WebGPURenderer, { message: string }>();

/** `auto` takes WebGPU, or WebGL2 where that is missing; `webgpu` fails there. */
export async function startRenderer(
  canvas: HTMLCanvasElement,
  wanted: Backend | "auto",
): Promise<WebGPURenderer> {
  const renderer = new WebGPURenderer({
    canvas,
    antialias: true,
    alpha: false,
    forceWebGL: wanted === "webgl2",
    powerPreference: "high-performance",
  });
  renderer.shadowMap.enabled = true;
  // A frame is a call of `draw`, however many of them fall in one animation frame.
  renderer.frameAutoUpdate = false;
  renderer.onDeviceLost = (loss) => earlyLosses.set(renderer, loss);
  // WebGL2 gives the canvas multisampling only if Three.js expects no output pass at this moment.
  renderer.outputColorSpace = LinearSRGBColorSpace;
  try {
    await renderer.init();
  } catch (error) {
    throw new ProblemError(problems.noBackend(messageOf(error)), { cause: error });
  }
  renderer.outputColorSpace = SRGBColorSpace;
  renderer.dithering = true;
  if (wanted === "webgpu" && backendOf(renderer) !== wanted) {
    renderer.dispose();
    throw new ProblemError(problems.noBackend("WebGPU was asked for and is not available"));
  }
  return renderer;
}

export function backendOf(renderer: WebGPURenderer): Backend {
  return "isWebGPUBackend" in renderer.backend ? "webgpu" : "webgl2";
}
