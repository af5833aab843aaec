// The Babylon.js peer.

import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { Scene, ScenePerformancePriority } from "@babylonjs/core/scene.js";
import { offer } from "../peer.mjs";
import { makeStage } from "./stage.mjs";
import { TECHNIQUES } from "./things.mjs";
import { freeze, snapshot } from "./tuning.mjs";

offer(async ({ data, technique, backend, view, motion }) => {
  const isTuned = technique !== "idiomatic";
  const engine = await makeEngine(backend);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  const stage = makeStage(scene, data, view);
  const { casters, move } = TECHNIQUES[technique](scene, data, motion);
  stage.shadowMap.renderList = casters;
  if (isTuned) scene.performancePriority = ScenePerformancePriority.Intermediate;
  await scene.whenReadyAsync(true);
  // Sends off the uploads so far, which a hollow frame would drop.
  engine.beginFrame();
  engine.endFrame();

  const tune = engine.isWebGPU ? snapshot : freeze;
  const tuning = isTuned ? tune(scene, stage, { view, isStill: !motion, technique }) : undefined;
  return {
    backend: engine.isWebGPU ? "webgpu" : "webgl2",
    isSettled: tuning?.isSettled,
    draw(seconds) {
      stage.follow();
      tuning?.beforeFrame();
      engine.beginFrame();
      if (motion) move(seconds);
      scene.render();
      engine.endFrame();
    },
  };
});

async function makeEngine(backend) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas, { width: innerWidth, height: innerHeight });
  const options = {
    antialias: true,
    powerPreference: "high-performance",
    useExactSrgbConversions: true,
  };
  if (backend === "webgl2") return new Engine(canvas, true, options);
  const engine = new WebGPUEngine(canvas, options);
  await engine.initAsync();
  return engine;
}
