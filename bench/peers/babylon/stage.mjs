// The ground, sky, sun and camera in Babylon.js.

import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawCubeTexture } from "@babylonjs/core/Materials/Textures/rawCubeTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CubeMapToSphericalPolynomialTools } from "@babylonjs/core/Misc/HighDynamicRange/cubemapToSphericalPolynomial.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Engines/Extensions/engine.rawTexture.js";
import "@babylonjs/core/Materials/Textures/baseTexture.polynomial.js";
import { GROUND_COLOR } from "../../scenes.mjs";
import {
  CAMERA,
  GROUND_ROUGHNESS,
  SHADOW,
  SKY,
  SKY_CUBE_TEXELS,
  SUN,
  skyCube,
  TO_SUN,
} from "../setting.mjs";
import { makeMaterial } from "./things.mjs";

const linear = (hex) => Color3.FromHexString(hex).toLinearSpace(true);

/** `follow()` puts the camera and the shadow map where `view` has them. */
export function makeStage(scene, { side }, view) {
  const camera = new TargetCamera("camera", Vector3.Zero(), scene);
  const fov = (CAMERA.fovDegrees * Math.PI) / 180;
  Object.assign(camera, { fov, minZ: CAMERA.near, maxZ: CAMERA.far });
  Object.assign(scene.imageProcessingConfiguration, {
    toneMappingEnabled: true,
    toneMappingType: ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL,
  });
  scene.environmentTexture = makeEnvironment(scene);
  scene.fogMode = Scene.FOGMODE_EXP2;
  scene.fogColor = Color3.FromHexString(SKY.horizon);
  // Its PBR material raises what the fog lets through to the power of 2.2.
  scene.fogDensity = SKY.fog / Math.sqrt(2.2);

  const sky = makeSky(scene);
  const ground = CreateGround("ground", { width: side, height: side }, scene);
  const albedoColor = linear(GROUND_COLOR);
  ground.material = makeMaterial(scene, { albedoColor, roughness: GROUND_ROUGHNESS });
  ground.receiveShadows = true;

  const sun = new DirectionalLight("sun", new Vector3(...TO_SUN).negate(), scene);
  Object.assign(sun, { diffuse: linear(SUN.color), intensity: SUN.intensity });
  Object.assign(sun, { shadowMinZ: 0, shadowMaxZ: 2 * SHADOW.reach });
  sun.shadowFrustumSize = 2 * view.shadowRadius;
  const shadows = new ShadowGenerator(SHADOW.texels, sun);
  shadows.usePercentageCloserFiltering = true;
  shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
  shadows.bias = 0.0002;
  shadows.normalBias = (2 * view.shadowRadius) / SHADOW.texels;

  const follow = () => {
    camera.position.set(view.eye.x, view.eye.y, view.eye.z);
    camera.rotation.y = view.yaw;
    if (!view.shadowMoved) return;
    const { x, y, z } = view.shadowCentre;
    sun.direction.scaleToRef(-SHADOW.reach, sun.position).addInPlaceFromFloats(x, y, z);
  };
  return { sky, shadowMap: shadows.getShadowMap(), follow };
}

/** It is drawn first, since its material is the first, and hides nothing. */
function makeSky(scene) {
  const material = new StandardMaterial("sky", scene);
  material.disableLighting = true;
  material.reflectionTexture = new RawCubeTexture(scene, skyCube(0), SKY_CUBE_TEXELS);
  material.reflectionTexture.coordinatesMode = Texture.SKYBOX_MODE;
  material.reflectionTexture.updateSamplingMode(Texture.BILINEAR_SAMPLINGMODE);
  Object.assign(material, { backFaceCulling: false, disableDepthWrite: true, fogEnabled: false });
  return Object.assign(CreateBox("sky", { size: 10 }, scene), { material, infiniteDistance: true });
}

function makeEnvironment(scene) {
  const faces = skyCube(SKY.lightPallor, SKY.light);
  const texture = new RawCubeTexture(scene, faces, SKY_CUBE_TEXELS, undefined, undefined, true);
  const [right, left, up, down, front, back] = faces;
  const [format, type] = [texture.textureFormat, texture.textureType];
  texture.sphericalPolynomial =
    CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial({
      right,
      left,
      up,
      down,
      front,
      back,
      size: SKY_CUBE_TEXELS,
      format,
      type,
      gammaSpace: true,
    });
  return texture;
}
