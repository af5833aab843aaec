// A lit box with a shadow, in Three.js.

import {
  BoxGeometry,
  DirectionalLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  WebGPURenderer,
} from "three/webgpu";

const renderer = new WebGPURenderer();
const sun = Object.assign(new DirectionalLight(), { castShadow: true });
const scene = new Scene().add(sun, new Mesh(new BoxGeometry(), new MeshStandardMaterial()));
const camera = new PerspectiveCamera();
renderer.shadowMap.enabled = true;
renderer.setAnimationLoop(() => renderer.render(scene, camera));
