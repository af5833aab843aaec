// An app's camera, as the engine takes one: so that it culls, fits shadows and places nameplates for
// the picture that the app will render.

import { Quaternion, Vector3 } from "three";
import type { Engine } from "../../generated/trefoil_wasm.js";
import type { Camera } from "./api.js";

/** The words of a `CameraShot` in crates/core. */
const floats = new Float32Array(14);
const words = new Uint32Array(floats.buffer);
const [position, rotation] = [new Vector3(), new Quaternion()];

/** Gives the aspect of what the engine now looks through. */
export function lookThrough(engine: Engine, camera: Camera): number {
  const projection = camera.projectionMatrix.elements;
  const isFlat = "isOrthographicCamera" in camera;
  // A picture that is off centre, as with a view offset, lies within the centred one that holds it.
  const [offX, offY] = isFlat ? [projection[12], projection[13]] : [projection[8], projection[9]];
  const halfWidth = (1 + Math.abs(offX)) / Math.abs(projection[0]);
  const halfHeight = (1 + Math.abs(offY)) / Math.abs(projection[5]);
  camera.getWorldPosition(position).toArray(floats, 1);
  camera.getWorldQuaternion(rotation).toArray(floats, 4);
  floats.set([isFlat ? halfHeight : 0, 0, isFlat ? 0 : halfHeight, camera.near, camera.far], 8);
  words[0] = 0xffffffff;
  engine.lookFrom(words);
  return halfWidth / halfHeight;
}
