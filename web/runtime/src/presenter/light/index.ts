// What lights a scene besides the sun: the sky and the lamps.

import type { Camera, Scene } from "three/webgpu";
import { Directory } from "../directory.js";
import type { PresenterOptions } from "../index.js";
import { Lamps } from "./lamps.js";
import { Sky } from "./sky.js";

/** What light needs from the engine. */
export interface LightSource {
  /** The address of the directory of the last frame's light. */
  lightDirectory(): number;
}

export class Light {
  readonly #engine: LightSource;
  readonly #directory: Directory;
  readonly #sky: Sky | undefined;
  readonly #lamps: Lamps | undefined;

  constructor({ engine, memory, guest }: PresenterOptions, scene: Scene) {
    this.#engine = engine;
    this.#directory = new Directory(memory);
    this.#sky = guest?.sky === false ? undefined : new Sky(scene);
    this.#lamps = guest?.lights === false ? undefined : new Lamps();
    if (this.#lamps) scene.add(this.#lamps);
  }

  /** Fetches what the game's light needs and it lacks: at the start, and with each `refresh`. */
  async load(): Promise<void> {}

  update(scenery: Float32Array, camera: Camera, aspect: number): void {
    this.#sky?.update(scenery, camera, aspect);
    this.#directory.read(this.#engine.lightDirectory());
    const lamps = this.#directory.at(0);
    this.#lamps?.update(lamps.floats.subarray(0, lamps.length));
  }

  /** Notes that the renderer is a new one, which has nothing that the last was sent. */
  forgetUploads(): void {}

  dispose(): void {
    this.#lamps?.removeFromParent();
    this.#sky?.dispose();
  }
}
