// Everything that is made of meshes: the shared tables, the draws, and the sun with its shadows.

import { float } from "three/tsl";
import type { Node, NodeMaterial, Scene, WebGPURenderer } from "three/webgpu";
import {
  Batches,
  CLUSTER_WORDS,
  type ClusterMesh,
  clusterAttribute,
  clusterGeometry,
  clusterMesh,
  type Draw,
} from "./batches.js";
import { Frame, type FrameSource, PassIndex } from "./frame.js";
import { Lists } from "./lists.js";
import { Materials } from "./materials.js";
import { MeshPacker } from "./meshes.js";
import { Tables } from "./pulling.js";
import { Sun } from "./sun/index.js";
import { Tracing } from "./tracing.js";

export class Solids {
  readonly frame: Frame;
  readonly tables = new Tables();
  readonly materials = new Materials(this.tables);
  readonly batches = new Batches();
  readonly packer = new MeshPacker(this.tables, this.materials, this.batches);
  readonly #view = new Lists(PassIndex.View, this.batches, this.batches.group);
  readonly #overlays = new Lists(PassIndex.Overlays, this.batches, this.batches.group);
  readonly #sun: Sun | undefined;
  /** A mesh that covers nothing, for each batch that has been warmed. It keeps the pipeline alive. */
  readonly #understudies: ClusterMesh[] = [];
  /** How many of the batches are warm. */
  #warmed = 0;

  constructor(engine: FrameSource, memory: WebAssembly.Memory, scene: Scene, hasSun: boolean) {
    this.frame = new Frame(engine, memory);
    scene.add(this.batches.group);
    this.#sun = hasSun ? new Sun(scene, this.batches) : undefined;
  }

  /** Shader code: the index of the cascade that shades a fragment, or -1. */
  get cascade(): Node<"float"> {
    return this.#sun?.shadow.cascade ?? float(-1);
  }

  /** Has the engine compose a frame, and takes it in. */
  compose(alpha: number, aspect: number): void {
    const { tables, frame } = this;
    frame.compose(alpha, aspect);
    tables.poses.update(frame.poses);
    tables.looks.update(frame.looks);
    tables.palettes.update(frame.palettes);
    this.#view.update(frame);
    this.#overlays.update(frame);
    this.#sun?.update(frame);
  }

  /** Redraws the shadow maps that are out of date. Call it just before the scene is rendered. */
  castShadows(renderer: WebGPURenderer): void {
    this.#sun?.cast(renderer);
  }

  /** Makes the next frame redraw every shadow map. */
  forgetShadows(): void {
    this.#sun?.forget();
  }

  /**
   * Compiles up to `most` of the batches that this renderer has not been warmed for, by having
   * `render` draw the last frame again with them in it. Returns whether any are left.
   */
  warm(renderer: WebGPURenderer, render: () => void, most = Number.POSITIVE_INFINITY): boolean {
    const { draws, group } = this.batches;
    const end = Math.min(draws.length, this.#warmed + most);
    if (end === this.#warmed) return false;
    this.#understudies.push(...draws.slice(this.#understudies.length, end).map(understudy));
    const cold = draws.slice(this.#warmed, end);
    const meshes = this.#understudies.slice(this.#warmed, end);
    this.#warmed = end;
    const seen = meshes.filter((_, index) => cold[index].pass === "view");
    const casters = meshes.filter((_, index) => cold[index].pass === "shadow");
    if (casters.length > 0) this.#sun?.rehearse(renderer, casters);
    this.castShadows(renderer);
    for (const mesh of seen) group.add(mesh);
    try {
      render();
    } finally {
      for (const mesh of seen) group.remove(mesh);
    }
    return end < draws.length;
  }

  /** Notes that every batch needs another pipeline, as it does for another kind of target. */
  forgetWarmth(): void {
    this.#warmed = 0;
  }

  /** Notes that the renderer is a new one, which has nothing that the last was sent. */
  forgetUploads(): void {
    this.tables.forgetUploads();
    this.#dismissUnderstudies();
  }

  /** Makes a mesh that draws some of a frame's things again, in a material of the caller's. */
  trace(material: NodeMaterial): Tracing {
    return new Tracing(material, this.tables, this.batches);
  }

  dispose(): void {
    this.batches.group.removeFromParent();
    this.#dismissUnderstudies();
    for (const part of [this.#sun, this.#view, this.#overlays, this.materials, this.tables]) {
      part?.dispose();
    }
  }

  #dismissUnderstudies(): void {
    this.forgetWarmth();
    for (const { geometry } of this.#understudies.splice(0)) geometry.dispose();
  }
}

/** Draws one triangle whose three corners are the same vertex. */
function understudy(draw: Draw): ClusterMesh {
  const clusters = clusterAttribute(new Uint32Array(CLUSTER_WORDS));
  const geometry = clusterGeometry({ ...draw, triangles: 1 }, clusters);
  geometry.getAttribute("position").array.fill(0);
  geometry.instanceCount = 1;
  return clusterMesh(draw, geometry);
}
