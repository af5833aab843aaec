// What a renderer holds on the graphics device, and what has been made there so far.

import type { WebGPURenderer } from "three/webgpu";

/** Totals since the game started, on all the devices that it has had. */
export interface Tally {
  pipelinesCompiled: number;
  /** Textures made on the device. Rewriting one, as each frame does with its poses, is not counted. */
  texturesUploaded: number;
  deviceLosses: number;
}

/** `Resources` in crates/capture/src/cost.rs. */
export interface Counts extends Tally {
  buffers: number;
  bufferBytes: number;
  textures: number;
  textureBytes: number;
  renderTargets: number;
  /** Vertex, fragment and compute shaders, which pipelines share. */
  shaders: number;
  /** Of buffers and textures. */
  bytes: number;
}

/** The calls of WebGPU and WebGL2 that add to a tally. */
const MAKERS = {
  createRenderPipeline: "pipelinesCompiled",
  createRenderPipelineAsync: "pipelinesCompiled",
  createComputePipeline: "pipelinesCompiled",
  createComputePipelineAsync: "pipelinesCompiled",
  linkProgram: "pipelinesCompiled",
  createTexture: "texturesUploaded",
} as const;

/** Counts what is made through this one device or context, since Three.js counts no pipelines. */
export function keepTally(api: object, tally: Tally): void {
  const methods = Object.getPrototypeOf(api);
  for (const [name, figure] of Object.entries(MAKERS)) {
    if (!(name in methods)) continue;
    Reflect.set(api, name, (...given: unknown[]) => {
      tally[figure]++;
      return Reflect.apply(methods[name], api, given);
    });
  }
}

export function countsOf({ info: { memory } }: WebGPURenderer, tally: Tally): Counts {
  const bytes = memory.total - memory.programsSize;
  return {
    buffers:
      memory.attributes +
      memory.indexAttributes +
      memory.uniformBuffers +
      memory.storageAttributes +
      memory.indirectStorageAttributes +
      memory.readbackBuffers,
    bufferBytes: bytes - memory.texturesSize,
    textures: memory.textures,
    textureBytes: memory.texturesSize,
    renderTargets: memory.renderTargets,
    shaders: memory.programs,
    bytes,
    ...tally,
  };
}
