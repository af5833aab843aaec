// Draws what is flat: sprites, trails, text and the lines of the debugger.

import type { Camera, Scene } from "three/webgpu";
import type { PresenterOptions } from "../index.js";

/** What flat things need from the engine. */
export interface FlatSource extends Record<never, never> {}

export class Flats {
  /** Loads the game's images and fonts. */
  static async load(_options: PresenterOptions, _scene: Scene): Promise<Flats> {
    return new Flats();
  }

  /** Runs before a frame is composed, while calls may still grow the engine's memory. */
  prepare(): void {}

  /** Runs after a frame is composed and the camera is aimed. It must not grow that memory. */
  update(_camera: Camera): void {}

  dispose(): void {}
}
