// The ground, sky, sun and camera in Three.js.

import * as THREE from "renderer";
import { GROUND_COLOR } from "../../scenes.mjs";
import { CAMERA, GROUND_ROUGHNESS, SHADOW, SKY, SUN, skyTexel, TO_SUN } from "../setting.mjs";

/** `follow()` puts the camera and the shadow map where `view` has them. */
export function makeStage({ side }, view, keepsShadow) {
  const scene = new THREE.Scene();
  scene.background = makeSky(0);
  scene.environment = makeSky(SKY.lightPallor);
  scene.environmentIntensity = SKY.light;
  scene.fog = new THREE.FogExp2(SKY.horizon, SKY.fog);

  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: GROUND_COLOR, roughness: GROUND_ROUGHNESS }),
  );
  ground.receiveShadow = ground.static = true;

  const sun = makeSun(view.shadowRadius);
  sun.shadow.autoUpdate = !keepsShadow;
  scene.add(ground, sun, sun.target);

  const { fovDegrees, near, far } = CAMERA;
  const camera = new THREE.PerspectiveCamera(fovDegrees, innerWidth / innerHeight, near, far);
  const follow = () => {
    camera.position.copy(view.eye);
    camera.rotation.y = view.yaw;
    if (!view.shadowMoved) return;
    sun.target.position.copy(view.shadowCentre);
    sun.position.copy(view.shadowCentre).addScaledVector(TO_SUN, SHADOW.reach);
    sun.target.updateMatrixWorld();
    sun.updateMatrixWorld();
    sun.shadow.needsUpdate = true;
  };
  return { scene, camera, follow };
}

function makeSun(radius) {
  const sun = new THREE.DirectionalLight(SUN.color, SUN.intensity);
  const { reach, texels } = SHADOW;
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(texels);
  sun.shadow.normalBias = (4 * radius) / texels;
  const box = { left: -radius, right: radius, bottom: -radius, top: radius, far: 2 * reach };
  Object.assign(sun.shadow.camera, box);
  return sun;
}

/** The sky as a panorama. */
function makeSky(pallor) {
  const [width, height] = [128, 64];
  const texels = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const texel = skyTexel(Math.sin(Math.PI * ((row + 0.5) / height - 0.5)), pallor);
    for (let column = 0; column < width; column++) texels.set(texel, 4 * (row * width + column));
  }
  const sky = new THREE.DataTexture(texels, width, height);
  sky.mapping = THREE.EquirectangularReflectionMapping;
  sky.colorSpace = THREE.SRGBColorSpace;
  sky.magFilter = sky.minFilter = THREE.LinearFilter;
  sky.needsUpdate = true;
  return sky;
}
