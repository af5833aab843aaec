// Everything that is made of meshes: the shared tables, the draws, and the sun with its shadows.

import type { NodeMaterial, Scene, WebGPURenderer } from "three/webgpu";
import { Batches } from "./batches.js";
import { Frame, type FrameSource } from "./frame.js";
import { Materials } from "./materials.js";
import { MeshPacker } from "./meshes.js";
import { Tables } from "./pulling.js";
import { Sun } from "./sun.js";
import { Tracing } from "./tracing.js";

export class Solids {
  readonly frame: Frame;
  readonly tables = new Tables();
  readonly materials = new Materials(this.tables);
  readonly batches = new Batches();
  readonly packer = new MeshPacker(this.tables, this.materials, this.batches);
  readonly #sun: Sun | undefined;

  constructor(engine: FrameSource, memory: WebAssembly.Memory, scene: Scene, hasSun: boolean) {
    this.frame = new Frame(engine, memory);
    scene.add(this.batches.group);
    this.#sun = hasSun ? new Sun(scene) : undefined;
  }

  /** Has the engine compose a frame, and takes it in. */
  compose(alpha: number, aspect: number): void {
    const { tables, frame } = this;
    tables.flush();
    frame.compose(alpha, aspect);
    tables.poses.update(frame.poses);
    tables.looks.update(frame.looks);
    tables.palettes.update(frame.palettes);
    this.batches.update(frame);
    this.#sun?.update(frame);
  }

  /** Redraws the shadow maps that are out of date. Call it just before the scene is rendered. */
  castShadows(_renderer: WebGPURenderer): void {}

  /** Notes that the renderer is a new one, which has nothing that the last was sent. */
  forgetUploads(): void {}

  /** Makes a mesh that draws some of a frame's things again, in a material of the caller's. */
  trace(material: NodeMaterial): Tracing {
    return new Tracing(material, this.tables, this.batches);
  }

  dispose(): void {
    this.batches.group.removeFromParent();
    for (const part of [this.#sun, this.batches, this.materials, this.tables]) part?.dispose();
  }
}
