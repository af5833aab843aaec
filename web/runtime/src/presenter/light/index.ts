// What lights a scene besides the sun: the sky and the lamps.

import type { Camera, Scene } from "three/webgpu";
import type { Problem } from "../../problem.js";
import { Directory } from "../directory.js";
import type { PresenterOptions } from "../index.js";
import { SCENERY } from "../scenery.js";
import { Lamps } from "./lamps.js";
import type { Panorama } from "./panorama.js";
import { Sky } from "./sky.js";
import type { PanoramaFile } from "./source.js";

export type { LightSource } from "./source.js";

const UNCOOKED: Problem = {
  code: "T2204",
  severity: "error",
  cause: "Environment.image was set to a path that is not one of this game's panoramas.",
  remedy: "Write the whole path in a script, a level or a prefab, so that it is cooked.",
};

export class Light {
  readonly #options: PresenterOptions;
  readonly #directory: Directory;
  readonly #sky: Sky | undefined;
  readonly #lamps: Lamps | undefined;
  #panorama: Panorama | undefined;
  /** The keys of the game's panoramas, of those that were reported as not, and of none. */
  readonly #accounted = new Set([0]);

  constructor(options: PresenterOptions, scene: Scene) {
    const { memory, guest } = options;
    this.#options = options;
    this.#directory = new Directory(memory);
    this.#sky = guest?.sky === false ? undefined : new Sky(scene);
    this.#lamps = guest?.lights === false ? undefined : new Lamps();
    if (this.#lamps) scene.add(this.#lamps);
  }

  /** Fetches what the game's light needs and it lacks: at the start, and with each `refresh`. */
  async load(): Promise<void> {
    if (!this.#sky) return;
    const files: PanoramaFile[] = JSON.parse(this.#options.engine.panoramas());
    if (files.length > 0 && !this.#panorama) {
      this.#panorama = new (await import("./panorama.js")).Panorama(this.#options);
      this.#sky.include(this.#panorama);
    }
    for (const { key } of files) this.#accounted.add(key);
    await this.#panorama?.load(files);
  }

  update(scenery: Float32Array, camera: Camera, aspect: number): void {
    this.#sky?.update(scenery, camera, aspect);
    this.#panorama?.update(scenery);
    const image = scenery[SCENERY.image] | 0;
    if (this.#sky && !this.#accounted.has(image)) {
      this.#accounted.add(image);
      this.#options.onProblem(UNCOOKED);
    }
    if (!this.#lamps) return;
    this.#directory.read(this.#options.engine.lightDirectory());
    this.#lamps.update(this.#directory.at(0), this.#directory.at(1));
  }

  /** Notes that the renderer is a new one, which has nothing that the last was sent. */
  forgetUploads(): void {
    // With no layers named, all of them travel.
    this.#lamps?.pages.clearLayerUpdates();
  }

  dispose(): void {
    this.#lamps?.removeFromParent().dispose();
    this.#panorama?.dispose();
    this.#sky?.dispose();
  }
}
