// The Three.js peer. It is bundled twice, with "renderer" standing for `three` and `three/webgpu`.

import * as THREE from "renderer";
import { offer } from "../peer.mjs";
import { makeStage } from "./stage.mjs";
import { TECHNIQUES } from "./things.mjs";

offer(async ({ data, technique, backend, view, motion }) => {
  const isTuned = technique !== "idiomatic";
  const renderer = await makeRenderer(backend);
  const isWebGpu = renderer.backend?.isWebGPUBackend;
  const { scene, camera, follow } = makeStage(data, view, isTuned && !motion);

  // A render bundle records its draws once. Only WebGPU has them, and they skip changed buffers.
  const isBundled = technique === "instanced" && isWebGpu && !motion;
  const group = isBundled ? new THREE.BundleGroup() : new THREE.Group();
  scene.add(group);
  const move = TECHNIQUES[technique](group, data, motion);
  if (isTuned) {
    renderer.sortObjects = false;
    // The scene is then never walked for its matrices: `follow` updates the few that change.
    scene.updateMatrixWorld();
    scene.matrixWorldAutoUpdate = false;
  }

  return {
    backend: isWebGpu ? "webgpu" : "webgl2",
    draw(seconds) {
      follow();
      if (motion) move(seconds);
      renderer.updateFrame?.();
      renderer.render(scene, camera);
    },
  };
});

async function makeRenderer(backend) {
  const Renderer = Reflect.get(THREE, "WebGPURenderer") ?? Reflect.get(THREE, "WebGLRenderer");
  const renderer = new Renderer({
    antialias: true,
    forceWebGL: backend === "webgl2",
    powerPreference: "high-performance",
  });
  renderer.frameAutoUpdate = false;
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  await renderer.init?.();
  return renderer;
}
