// The ground, sky, sun and camera of a peer, matched to Trefoil's defaults.

import * as THREE from "renderer";
import { GROUND_COLOR, STREET } from "../scenes.mjs";

const CAMERA = { fovDegrees: 55, near: 0.1, far: 500 };
const SKY = {
  zenith: "#4d8fe0",
  horizon: "#cfe3f2",
  ground: "#8f8c80",
  light: 0.8,
  lightPallor: 0.3,
  fog: 0.004,
};
const SUN = { color: "#fff1dc", intensity: 3, elevationDegrees: 48, azimuthDegrees: 55 };
/** The shadow map covers a sphere of `radius` metres, centred `ahead` metres down the view. */
const SHADOW = { texels: 2048, radius: 36, ahead: 24, reach: 236 };

/** `drive(seconds)` puts the camera on the ring road, and the shadow map in front of it. */
export function makeStage({ side, streetRadius }, aspect) {
  const scene = new THREE.Scene();
  scene.background = makeSky(0);
  scene.environment = makeSky(SKY.lightPallor);
  scene.environmentIntensity = SKY.light;
  scene.fog = new THREE.FogExp2(SKY.horizon, SKY.fog);

  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: GROUND_COLOR, roughness: 0.7 }),
  );
  ground.receiveShadow = true;

  const sun = makeSun();
  const toSun = new THREE.Vector3().setFromSphericalCoords(
    SHADOW.reach,
    THREE.MathUtils.degToRad(90 - SUN.elevationDegrees),
    THREE.MathUtils.degToRad(SUN.azimuthDegrees),
  );
  scene.add(ground, sun, sun.target);

  const camera = new THREE.PerspectiveCamera(CAMERA.fovDegrees, aspect, CAMERA.near, CAMERA.far);
  const drive = (seconds) => {
    const angle = (seconds * STREET.metresPerSecond) / streetRadius;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    camera.position.set(streetRadius * cos, STREET.eyeHeight, -streetRadius * sin);
    camera.rotation.y = angle;
    sun.target.position.set(-sin, 0, -cos).multiplyScalar(SHADOW.ahead).add(camera.position);
    sun.position.addVectors(sun.target.position, toSun);
  };
  return { scene, camera, drive };
}

function makeSun() {
  const sun = new THREE.DirectionalLight(SUN.color, SUN.intensity);
  const { radius, reach, texels } = SHADOW;
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(texels);
  sun.shadow.normalBias = (4 * radius) / texels;
  const box = { left: -radius, right: radius, bottom: -radius, top: radius, far: 2 * reach };
  Object.assign(sun.shadow.camera, box);
  return sun;
}

/** A gradient from the ground through the horizon to the zenith, faded by `pallor`, as a panorama. */
function makeSky(pallor) {
  const [width, height] = [128, 64];
  const [zenith, horizon, ground] = [SKY.zenith, SKY.horizon, SKY.ground].map(
    (color) => new THREE.Color(color),
  );
  const texels = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const y = Math.sin(Math.PI * ((row + 0.5) / height - 0.5));
    const color = horizon.clone();
    if (y > 0) color.lerp(zenith, (1 - Math.exp(-4.5 * y)) * (1 - pallor));
    else color.lerp(ground, THREE.MathUtils.smoothstep(-y, 0, 0.2));
    const texel = [...color.convertLinearToSRGB(), 1].map((channel) => Math.round(255 * channel));
    for (let column = 0; column < width; column++) texels.set(texel, 4 * (row * width + column));
  }
  const sky = new THREE.DataTexture(texels, width, height);
  sky.mapping = THREE.EquirectangularReflectionMapping;
  sky.colorSpace = THREE.SRGBColorSpace;
  sky.magFilter = sky.minFilter = THREE.LinearFilter;
  sky.needsUpdate = true;
  return sky;
}
