// A lit box with a shadow, in Three.js.

import {
  BoxGeometry,
  DirectionalLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";

const renderer = new WebGLRenderer();
const sun = Object.assign(new DirectionalLight(), { castShadow: true });
const scene = new Scene().add(sun, new Mesh(new BoxGeometry(), new MeshStandardMaterial()));
const camera = new PerspectiveCamera();
renderer.shadowMap.enabled = true;
renderer.setAnimationLoop(() => renderer.render(scene, camera));
