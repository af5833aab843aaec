// What an expert turns off in Babylon.js, on each back end. Each gives what to do before a frame, and
// whether enough frames have been drawn for it to be in force.

import { Constants } from "@babylonjs/core/Engines/constants.js";

/** Nothing is frozen until this many frames have been drawn, so that every pass is ready. */
const LOOSE_FRAMES = 2;

/** On WebGL2: frozen matrices and materials, and frozen active meshes unless they are worth culling. */
export function freeze(scene, { sky }, { view, isStill, technique }) {
  const isCulled = technique === "merged";
  let isSettled = false;
  const settle = () => {
    isSettled = true;
  };
  freezeSoon(
    scene,
    sky,
    isCulled,
    isCulled ? settle : () => scene.freezeActiveMeshes(true, settle),
  );
  return {
    isSettled: () => isSettled,
    beforeFrame() {
      scene.renderTargetsEnabled = !isStill || view.shadowMoved || !isSettled;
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
  engine.snapshotRenderingMode = Constants.SNAPSHOTRENDERING_FAST;
  engine.snapshotRenderingReuseDraws = true;
  let isSettled = false;
  freezeSoon(scene, sky, false, () => {
    isSettled = true;
  });
  return {
    isSettled: () => isSettled,
    beforeFrame() {
      const isOrdinary = view.shadowMoved || !isSettled;
      scene.renderTargetsEnabled = isOrdinary || !isStill;
      if (engine.snapshotRendering === isOrdinary) engine.snapshotRendering = !isOrdinary;
      if (!isOrdinary) sky.transferToEffect(sky.computeWorldMatrix(true));
    },
  };
}

/** Freezes matrices now, and materials after the loose frames, when it calls `then`. */
function freezeSoon(scene, sky, isCulled, then) {
  for (const mesh of scene.meshes) {
    mesh.alwaysSelectAsActiveMesh = !isCulled || mesh === sky;
    if (mesh !== sky) mesh.freezeWorldMatrix();
    mesh.doNotSyncBoundingInfo = true;
  }
  let frames = 0;
  const observer = scene.onAfterRenderObservable.add(() => {
    if (++frames < LOOSE_FRAMES) return;
    observer.remove();
    scene.freezeMaterials();
    then();
  });
}
