// Makes ahead of time what a frame would otherwise make when something is first seen: packed meshes,
// textures and pipelines. Until `all` is called it does nothing.

import type { Object3D, Scene } from "three/webgpu";
import type { Library } from "../library.js";
import type { Solids } from "../solids.js";
import type { Device } from "./device.js";
import type { Slices } from "./slices.js";

/** What the warm-up needs of a presenter. */
export interface Warmed {
  library: Library;
  solids: Solids;
  device: Device;
  slices: Slices;
  scene: Scene;
  /** Has the next frame draw the flat things, even if there are none. */
  warmFlats(): void;
  /** Renders the last frame's scene again. There is none if the renderer is another's. */
  render: (() => void) | undefined;
}

export class Warming {
  readonly #parts: Warmed;
  #isWanted = false;
  /** That of the last frame. */
  #setting: number | undefined;

  constructor(parts: Warmed) {
    this.#parts = parts;
  }

  /** Behind a loading screen: all at once. `draw` draws a frame. */
  async all(draw: () => void): Promise<void> {
    const { library, solids, device, slices, scene, warmFlats, render } = this.#parts;
    if (!device.isLost) {
      library.answer();
      while (library.packAhead());
      library.expectGeometries();
      for (const map of this.#maps()) device.renderer.initTexture(map);
    }
    if (!device.isLost && render) {
      warmFlats();
      withNothingCulled(scene, draw);
      solids.warm(device.renderer, render);
    }
    this.#isWanted = slices.isOn = true;
    if (render) await device.drain();
  }

  /** In a running game: a mesh, a texture or a draw at a time, between frames. */
  async rest(): Promise<void> {
    if (!this.#isWanted) return;
    const { library, solids, device, slices, warmFlats, render } = this.#parts;
    warmFlats();
    await slices.repeat(() => !device.isLost && library.packAhead());
    const maps = this.#maps();
    await slices.repeat(() => {
      const map = device.isLost ? undefined : maps.pop();
      if (map) device.renderer.initTexture(map);
      return map !== undefined;
    });
    if (!render) return;
    // Each renders the whole scene, so no two share a task.
    const drawOne = () => !device.isLost && solids.warm(device.renderer, render, 1);
    while (await slices.run(drawOne));
  }

  /**
   * Takes, for each frame, a number that stands for all that every pipeline depends on. Returns
   * whether `rest` is due because that has changed.
   */
  follow(setting: number): boolean {
    if (setting === this.#setting) return false;
    this.#setting = setting;
    this.#parts.solids.forgetWarmth();
    return this.#isWanted;
  }

  /** Notes that the renderer is a new one, to be warmed once it has drawn a frame. */
  forget(): void {
    this.#setting = undefined;
  }

  #maps() {
    const { library, solids } = this.#parts;
    return solids.materials.maps.showing(library.images());
  }
}

/** So that what view scripts have added is compiled wherever the camera looks. */
function withNothingCulled(scene: Scene, draw: () => void): void {
  const culled: Object3D[] = [];
  scene.traverse((object) => object.frustumCulled && culled.push(object));
  for (const object of culled) object.frustumCulled = false;
  try {
    draw();
  } finally {
    for (const object of culled) object.frustumCulled = true;
  }
}
