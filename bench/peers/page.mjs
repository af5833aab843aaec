// A Three.js peer. It is bundled twice, with "renderer" standing for `three` and `three/webgpu`,
// and offers `window.peer` in the shape of the `window.trefoil` that it is measured against.

import * as THREE from "renderer";
import { makeScene, TICKS_PER_SECOND } from "../scenes.mjs";
import { makeStage } from "./stage.mjs";
import { idiomatic, tuned } from "./things.mjs";

const options = new URLSearchParams(location.search);

async function start(peer) {
  const data = makeScene(options.get("scene"));
  const isTuned = options.get("variant") === "tuned";
  const renderer = await makeRenderer();
  peer.backend = renderer.backend?.isWebGPUBackend ? "webgpu" : "webgl2";

  const { scene, camera, drive } = makeStage(data, innerWidth / innerHeight);
  const materials = data.materials.map(({ linearColor, roughness }) => {
    return new THREE.MeshStandardMaterial({ color: new THREE.Color(...linearColor), roughness });
  });
  // A render bundle records its draws once. Only WebGPU has them, and they skip changed buffers.
  const bundled = isTuned && peer.backend === "webgpu" && !data.orbitRadius;
  const group = bundled ? new THREE.BundleGroup() : new THREE.Group();
  scene.add(group);
  const move = (isTuned ? tuned : idiomatic)(group, data, materials);
  renderer.sortObjects = !isTuned;

  let tick = 0;
  peer.step = (ticks) => {
    tick += ticks;
  };
  peer.frame = () => {
    // Trefoil's picture is one tick behind the tick that it has just run.
    const seconds = (tick - 1) / TICKS_PER_SECOND;
    tick += 1;
    drive(seconds);
    if (data.orbitRadius) move(seconds);
    renderer.updateFrame?.();
    renderer.render(scene, camera);
  };
}

async function makeRenderer() {
  const Renderer = Reflect.get(THREE, "WebGPURenderer") ?? Reflect.get(THREE, "WebGLRenderer");
  const renderer = new Renderer({
    antialias: true,
    forceWebGL: options.get("backend") === "webgl2",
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

window.peer = {};
window.peer.ready = start(window.peer);
