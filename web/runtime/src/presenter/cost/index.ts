// Looks into frames: their time on the graphics device, their draws, and the debug views. It is
// fetched when someone first asks, and measures only while someone watches.

import { type Camera, GPUTimer, type Object3D, type Scene } from "three/webgpu";
import { type Problem, ProblemError } from "../../problem.js";
import type { Presenter } from "../index.js";
import type { Library } from "../library.js";
import type { Counts } from "./counts.js";
import type { Device } from "./device.js";
import {
  type Draw,
  describe,
  type Named,
  type Noted,
  noteDraws,
  type Phase,
  passOf,
} from "./draws.js";
import { DEBUG_VIEWS, type DebugView, legendOf } from "./legends.js";
import { DebugRenderer, renewBundles } from "./views.js";

/** How often the device is asked for its times when no frame comes to do that. */
const POLL_MS = 20;

const problems = {
  noSuchView: (view: unknown): Problem => ({
    code: "T2501",
    severity: "error",
    cause: `There is no debug view ${JSON.stringify(view)}.`,
    remedy: `Use one of ${Object.keys(DEBUG_VIEWS).join(", ")}.`,
  }),
  unmeasurable: (): Problem => ({
    code: "T2502",
    severity: "error",
    cause: "No frame can be measured while the graphics device is lost.",
    remedy: "Ask again when the picture is back.",
  }),
};

/** A frame that has just been drawn. */
export interface Watched {
  /** The main thread's time in drawing it, view scripts included. */
  mainMs: number;
  /** The device's time, or null if the browser does not tell it. */
  gpuMs: Promise<number | null>;
  /** In the order in which they were made. It takes a moment, so call it only to show them. */
  draws(): Draw[];
}

/** All that is known of one frame. */
export interface FrameCost {
  backend: string;
  tier: string;
  mainMs: number;
  gpuMs: number | null;
  drawCalls: number;
  triangles: number;
  draws: Draw[];
  resources: Counts;
}

export class Inspector {
  /** Set by the presenter as a frame goes on. */
  phase: Phase = "offscreen";
  readonly #presenter: Presenter;
  readonly #device: Device;
  readonly #library: Library;
  readonly #watchers = new Map<(frame: Watched) => void, { draws: boolean }>();
  #debug: DebugRenderer | undefined;
  #finish: (() => void) | undefined;

  constructor(presenter: Presenter, device: Device, library: Library) {
    this.#presenter = presenter;
    this.#device = device;
    this.#library = library;
    presenter.renewed.add(() => this.show(this.view));
  }

  get view(): DebugView | undefined {
    return this.#debug?.view;
  }

  /** From the next frame on, draws a debug view, or else the picture. Returns how to read it. */
  show(view: DebugView | undefined): string | undefined {
    if (view !== undefined && !Object.hasOwn(DEBUG_VIEWS, view)) {
      throw new ProblemError(problems.noSuchView(view));
    }
    const { renderer, solids, scene } = this.#presenter;
    this.#debug?.dispose();
    this.#debug = view && new DebugRenderer(view, renderer, solids);
    renewBundles(scene);
    return view && legendOf(view);
  }

  /**
   * Tells `watcher` of each frame until the function that it returns is called. If none wants the
   * draws, they are not noted, and the frame's time is the player's.
   */
  watch(watcher: (frame: Watched) => void, wants = { draws: true }): () => void {
    this.#watchers.set(watcher, wants);
    return () => void this.#watchers.delete(watcher);
  }

  /** Measures the frame that `draw` draws, or else the next one. */
  async measure(draw?: () => void): Promise<FrameCost> {
    if (this.#device.isLost) throw new ProblemError(problems.unmeasurable());
    let stop = () => {};
    const frame = await new Promise<Watched>((resolve) => {
      stop = this.watch(resolve);
      draw?.();
    }).finally(() => stop());
    const { backend, picture } = this.#presenter;
    const [draws, resources] = [frame.draws(), this.#presenter.counts()];
    return {
      backend,
      tier: picture.tier,
      mainMs: frame.mainMs,
      gpuMs: await frame.gpuMs,
      drawCalls: draws.length,
      triangles: draws.reduce((sum, it) => sum + it.triangles, 0),
      draws,
      resources,
    };
  }

  /** Called by the presenter before all else in a frame. */
  begin(): void {
    this.phase = "offscreen";
    if (this.#watchers.size > 0) this.#finish = this.#record();
  }

  /** Called by the presenter in place of rendering the picture, while there is a debug view. */
  render(scene: Scene, camera: Camera): void {
    this.#debug?.render(scene, camera);
  }

  /** Called by the presenter after a frame, even one that failed. */
  end(): void {
    const finish = this.#finish;
    this.#finish = undefined;
    finish?.();
  }

  dispose(): void {
    this.#debug?.dispose();
    this.#watchers.clear();
  }

  /** Starts on a frame, and returns what ends it. */
  #record(): () => void {
    const { renderer, scene } = this.#presenter;
    const noted: Noted[] = [];
    const pass = (object: Object3D) =>
      this.#debug?.isDrawingExtra ? undefined : passOf(renderer, this.phase, scene, object);
    const isListed = [...this.#watchers.values()].some(({ draws }) => draws);
    const stopNoting = isListed ? noteDraws(renderer, noted, pass) : undefined;
    const timer = new GPUTimer(renderer);
    if (isListed) renewBundles(scene);
    timer.begin();
    const began = performance.now();
    return () => {
      const mainMs = performance.now() - began;
      stopNoting?.();
      const poll = setInterval(() => renderer.backend.resolveTimestamps(), POLL_MS);
      const gpuMs = timer.end().then((time) => {
        clearInterval(poll);
        const isSound = renderer === this.#device.renderer && !this.#device.isLost;
        return isSound && time && time.delta >= 0 ? time.delta : null;
      });
      const frame = { mainMs, gpuMs, draws: () => describe(noted, this.#meshes()) };
      for (const watcher of [...this.#watchers.keys()]) watcher(frame);
    };
  }

  #meshes(): Named[] {
    const { triangles } = this.#presenter.solids.tables;
    return this.#library.meshes().flatMap(([name, { taken }]) => {
      const span = taken.get(triangles);
      return span?.rows ? [{ ...span, name }] : [];
    });
  }
}
