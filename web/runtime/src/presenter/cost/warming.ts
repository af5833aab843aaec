// Makes ahead of time what a frame would otherwise make when something is first seen: packed meshes,
// textures and pipelines.

import type { Object3D, Scene } from "three/webgpu";
import type { Library } from "../library.js";
import type { Solids } from "../solids.js";
import type { Device } from "./device.js";
import type { Slices } from "./slices.js";

/** The parts of a presenter that are warmed. */
export interface Warmed {
  library: Library;
  solids: Solids;
  device: Device;
  slices: Slices;
  scene: Scene;
  /** Renders the last frame's scene again. There is none if the renderer is another's. */
  render: (() => void) | undefined;
}

/** Behind a loading screen: all at once. `draw` draws a frame. */
export async function warmAll(parts: Warmed, draw: () => void): Promise<void> {
  const { library, solids, device, scene, render } = parts;
  if (device.isLost) return;
  library.answer();
  while (library.packAhead());
  library.expectGeometries();
  for (const map of solids.materials.maps.showing(library.images()))
    device.renderer.initTexture(map);
  if (!render) return;

  // What view scripts have added is compiled wherever the camera looks.
  const culled: Object3D[] = [];
  scene.traverse((object) => object.frustumCulled && culled.push(object));
  for (const object of culled) object.frustumCulled = false;
  try {
    draw();
  } finally {
    for (const object of culled) object.frustumCulled = true;
  }
  solids.warm(device.renderer, render);
  await device.drain();
}

/** In a running game: a mesh, a texture or a draw at a time, between frames. */
export async function warmRest({ library, solids, device, slices, render }: Warmed): Promise<void> {
  await slices.repeat(() => !device.isLost && library.packAhead());
  const maps = solids.materials.maps.showing(library.images());
  await slices.repeat(() => {
    const map = device.isLost ? undefined : maps.pop();
    if (map) device.renderer.initTexture(map);
    return map !== undefined;
  });
  // Each renders the whole scene, so no two share a task.
  while (
    render &&
    (await slices.run(() => !device.isLost && solids.warm(device.renderer, render, 1)))
  );
}
