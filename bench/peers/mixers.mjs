// The crowd as Three.js's manual teaches it: a skeleton and a mixer for each character. It does the
// work that comes before drawing, and draws nothing.

import { AnimationMixer, Scene } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { CLIPS, makeCrowd } from "../crowd.mjs";

const FRAME_SECONDS = 1 / 60;

/** Gives a function that times `frames` frames, each in an animation frame of its own. */
window.startMixers = async (bytes) => {
  const model = await new GLTFLoader().parseAsync(Uint8Array.from(bytes).buffer, "");
  const [scene, mixers, skeletons] = [new Scene(), [], []];
  for (const { position, speed, running } of makeCrowd()) {
    const character = clone(model.scene);
    character.position.set(...position);
    character.traverse(({ skeleton }) => skeleton && skeletons.push(skeleton));
    scene.add(character);
    const mixer = new AnimationMixer(character);
    const cycle = (CLIPS.walk * (1 - running) + CLIPS.run * running) / speed;
    for (const clip of model.animations) {
      const weight = clip.name === "run" ? running : 1 - running;
      mixer.clipAction(clip).setEffectiveWeight(weight).setDuration(cycle).play();
    }
    mixers.push(mixer);
  }
  window.timeMixers = async (frames) => {
    const samples = [];
    while (samples.length < frames) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      for (const mixer of mixers) mixer.update(FRAME_SECONDS);
      scene.updateMatrixWorld();
      for (const skeleton of skeletons) skeleton.update();
      samples.push(performance.now() - start);
    }
    return samples;
  };
};
