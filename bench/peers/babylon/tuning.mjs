// What an expert turns off in Babylon.js, on each back end. Each gives what to do before a frame, and
// whether enough frames have been drawn for it to be in force.

import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ScenePerformancePriority } from "@babylonjs/core/scene.js";

/** Materials are frozen after this many frames, when every pass has used them. */
const LOOSE_FRAMES = 2;

/** On WebGL2: frozen matrices and materials, and frozen active meshes unless they are worth culling. */
export function freeze(scene, { sky }, { view, isStill, technique }) {
  const isCulled = technique === "merged";
  if (!isCulled) scene.performancePriority = ScenePerformancePriority.Aggressive;
  const loose = freezeSoon(scene, sky, isCulled);
  let isFrozen = isCulled;
  if (!isCulled) scene.freezeActiveMeshes(true, () => (isFrozen = true));
  return {
    isSettled: () => isFrozen && !loose.frames,
    beforeFrame() {
      scene.renderTargetsEnabled = !isStill || view.shadowMoved || loose.frames > 0;
      sky.computeWorldMatrix(true);
    },
  };
}

/**
 * On WebGPU: fast snapshot rendering, which plays the recorded commands of a frame and culls nothing.
 * The shadow's matrix is among what is recorded, so a frame that moves the map is an ordinary one, and
 * the next is recorded again. A still scene's recording leaves the shadow's pass out.
 */
export function snapshot(scene, { sky }, { view, isStill }) {
  const engine = scene.getEngine();
  const loose = freezeSoon(scene, sky, false);
  engine.snapshotRenderingMode = Constants.SNAPSHOTRENDERING_FAST;
  engine.snapshotRenderingReuseDraws = true;
  return {
    isSettled: () => !loose.frames,
    beforeFrame() {
      const isOrdinary = view.shadowMoved || loose.frames > 0;
      scene.renderTargetsEnabled = isOrdinary || !isStill;
      if (engine.snapshotRendering === isOrdinary) engine.snapshotRendering = !isOrdinary;
      if (!isOrdinary) sky.transferToEffect(sky.computeWorldMatrix(true));
    },
  };
}

/** Freezes matrices now, and materials once the `frames` of its result have run out. */
function freezeSoon(scene, sky, isCulled) {
  for (const mesh of scene.meshes) {
    mesh.alwaysSelectAsActiveMesh = !isCulled || mesh === sky;
    if (mesh !== sky) mesh.freezeWorldMatrix();
    mesh.doNotSyncBoundingInfo = true;
  }
  const loose = { frames: LOOSE_FRAMES };
  const observer = scene.onAfterRenderObservable.add(() => {
    if (--loose.frames > 0) return;
    scene.freezeMaterials();
    observer.remove();
  });
  return loose;
}
