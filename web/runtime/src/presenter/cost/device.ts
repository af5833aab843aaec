// Owns the renderer, and puts a new one in its place when the graphics device is lost. It never
// touches the simulation, which goes on meanwhile with no picture.

import type { WebGPURenderer } from "three/webgpu";
import type { Problem } from "../../problem.js";
import { problems } from "../problems.js";
import { backendOf, earlyLosses, startRenderer } from "../renderer.js";
import { keepTally, type Tally } from "./counts.js";

/** More losses than this within `LOOP_MS` are a loop: most likely the game itself causes them. */
const MOST_LOSSES = 5;
const LOOP_MS = 60_000;
/** A new device is asked for this often, and this many times while the page is in sight. */
const RETRY_MS = 500;
const MOST_TRIES = 60;
const FENCE_NAP_MS = 4;

export interface DeviceOptions {
  canvas: HTMLCanvasElement;
  /** Whether a lost device is replaced. If not, it is a problem at once. True. */
  recovers?: boolean;
  onProblem(problem: Problem): void;
}

/** What only one of the two back ends has. */
interface Api {
  gl?: WebGL2RenderingContext;
  device?: {
    lost: Promise<{ message: string }>;
    queue: { onSubmittedWorkDone(): Promise<unknown> };
  };
}

export class Device {
  renderer: WebGPURenderer;
  /** While it is, nothing may be rendered. */
  isLost = false;
  readonly tally: Tally = { pipelinesCompiled: 0, texturesUploaded: 0, deviceLosses: 0 };
  readonly #options: DeviceOptions;
  readonly #onRenewed: (renderer: WebGPURenderer) => void;
  readonly #ended = new AbortController();
  #lossTimes: number[] = [];
  /** It cannot be asked for once the context is lost. */
  #restorer: WEBGL_lose_context | null | undefined;
  #wake = () => {};

  constructor(
    renderer: WebGPURenderer,
    options: DeviceOptions,
    onRenewed: (renderer: WebGPURenderer) => void,
  ) {
    this.renderer = renderer;
    this.#options = options;
    this.#onRenewed = onRenewed;
  }

  /** Starts to count and to watch for a loss. Not for a renderer that is another's. */
  own(): void {
    const { canvas } = this.#options;
    const { signal } = this.#ended;
    // Only such a context may come back. Between two renderers, Three.js does not say so.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    canvas.addEventListener("webglcontextrestored", () => this.#wake(), { signal });
    signal.onabort = () => void this.renderer.dispose();
    this.#watch(this.renderer);
  }

  /** Resolves when the device has done all that it was given, its compiling included. */
  async drain(): Promise<void> {
    const { device, gl } = this.renderer.backend as Api;
    await device?.queue.onSubmittedWorkDone().catch(() => {});
    const fence = gl?.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!gl || !fence) return;
    gl.flush();
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, FENCE_NAP_MS));
    }
    gl.deleteSync(fence);
  }

  dispose(): void {
    this.isLost = true;
    this.#ended.abort();
  }

  #watch(renderer: WebGPURenderer): void {
    const { device, gl } = renderer.backend as Api;
    const lose = ({ message }: { message: string }) => {
      if (renderer === this.renderer && !this.isLost) void this.#replace(message);
    };
    renderer.onDeviceLost = lose;
    // Three.js takes a device that was destroyed for one that it has disposed of.
    void device?.lost.then(lose);
    this.#restorer = gl?.getExtension("WEBGL_lose_context");
    keepTally(device ?? gl ?? {}, this.tally);
    const early = earlyLosses.get(renderer);
    if (early) lose(early);
  }

  async #replace(message: string): Promise<void> {
    const { recovers = true, onProblem } = this.#options;
    const cause = message.replace(/\.$/, "") || "the browser gave no reason";
    const now = performance.now();
    this.isLost = true;
    this.tally.deviceLosses++;
    this.#lossTimes = [...this.#lossTimes.filter((time) => now - time < LOOP_MS), now];
    if (!recovers) return onProblem(problems.deviceLost(cause));
    if (this.#lossTimes.length > MOST_LOSSES) {
      return onProblem(problems.lostInALoop(this.#lossTimes.length, cause));
    }
    console.warn("%s", `The graphics device was lost (${cause}). Trefoil is starting another.`);

    const renderer = await this.#startAnother();
    if (this.#ended.signal.aborted) return void renderer?.dispose();
    if (!renderer) return onProblem(problems.notReplaced(cause));
    this.renderer = renderer;
    this.isLost = false;
    this.#watch(renderer);
    if (!this.isLost) this.#onRenewed(renderer);
  }

  async #startAnother(): Promise<WebGPURenderer | undefined> {
    const { canvas } = this.#options;
    const { gl } = this.renderer.backend as Api;
    const backend = backendOf(this.renderer);
    // A canvas keeps its first kind of context, and Three.js falls back to WebGL2 while WebGPU is away.
    canvas.getContext(backend);
    // While the context is still lost, since a restored one refuses to delete what is not its own.
    await this.renderer.dispose().catch(() => {});
    for (let tries = 0; tries < MOST_TRIES && !this.#ended.signal.aborted; ) {
      if (!gl?.isContextLost()) {
        const renderer = await startRenderer(canvas, backend).catch(() => undefined);
        if (renderer) return renderer;
      }
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, RETRY_MS);
      });
      // A context that was lost through the extension comes back in no other way.
      if (gl?.isContextLost()) this.#restorer?.restoreContext();
      // A phone takes the device of a page that is out of sight for as long as it likes.
      if (!document.hidden) tries++;
    }
  }
}
