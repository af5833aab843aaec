// The ground, sky, sun and camera in PlayCanvas.

import * as pc from "playcanvas";
import { GROUND_COLOR } from "../../scenes.mjs";
import {
  CAMERA,
  GROUND_ROUGHNESS,
  SHADOW,
  SKY,
  SKY_CUBE_TEXELS,
  SUN,
  skyCube,
} from "../setting.mjs";
import { addEntity, makeMaterial } from "./things.mjs";

const color = (hex) => new pc.Color().fromString(hex);

/** Gives a function that puts the camera and the shadow map where `view` has them. */
export function makeStage(app, { side }, view, { isTuned, keepsShadow }) {
  const { scene, graphicsDevice } = app;
  scene.skybox = makeSky(graphicsDevice, skyCube(0));
  scene.envAtlas = pc.EnvLighting.generateAtlas(
    makeSky(graphicsDevice, skyCube(SKY.lightPallor, SKY.light)),
    // A smooth sky needs few samples, and a software rasteriser is slow at them.
    { size: 256, numReflectionSamples: 16, numAmbientSamples: 64 },
  );
  Object.assign(scene.fog, { type: pc.FOG_EXP2, color: color(SKY.horizon), density: SKY.fog });

  const material = makeMaterial({ diffuse: color(GROUND_COLOR), gloss: GROUND_ROUGHNESS });
  const ground = addEntity(app, "render", { type: "plane", material, castShadows: false });
  ground.setLocalScale(side, 1, side);

  const camera = addEntity(app, "camera", {
    fov: CAMERA.fovDegrees,
    nearClip: CAMERA.near,
    farClip: CAMERA.far,
    toneMapping: pc.TONEMAP_NEUTRAL,
    ...(isTuned && { layers: [pc.LAYERID_WORLD, pc.LAYERID_SKYBOX] }),
  });

  const sun = makeSun(app);
  // Seen from the sun, this box on the ground is as wide as the other peers' maps.
  const azimuth = SUN.azimuthDegrees * pc.math.DEG_TO_RAD;
  const half = view.shadowRadius / (Math.cos(azimuth) + Math.sin(azimuth));
  const bounds = new pc.BoundingBox(new pc.Vec3(), new pc.Vec3(half, 4, half));

  return () => {
    camera.setLocalPosition(view.eye.x, view.eye.y, view.eye.z);
    camera.setLocalEulerAngles(0, view.yaw * pc.math.RAD_TO_DEG, 0);
    // Left alone, PlayCanvas fits the map to the view by itself.
    if (!keepsShadow || !view.shadowMoved) return;
    bounds.center.copy(view.shadowCentre);
    sun.light.shadowBounds = bounds;
    sun.light.shadowUpdateMode = pc.SHADOWUPDATE_THISFRAME;
  };
}

function makeSun(app) {
  const sun = addEntity(app, "light", {
    type: "directional",
    color: color(SUN.color),
    // PlayCanvas leaves π out of diffuse light, and takes an intensity under 1 to be gamma-encoded.
    intensity: (SUN.intensity / Math.PI) ** (1 / 2.2),
    castShadows: true,
    shadowResolution: SHADOW.texels,
    shadowDistance: SHADOW.distance,
    shadowBias: 0.1,
    normalOffsetBias: (4 * SHADOW.radius) / SHADOW.texels,
  });
  // A light shines down its −Y.
  sun.setLocalEulerAngles(90 - SUN.elevationDegrees, SUN.azimuthDegrees, 0);
  return sun;
}

function makeSky(device, faces) {
  return new pc.Texture(device, {
    cubemap: true,
    width: SKY_CUBE_TEXELS,
    height: SKY_CUBE_TEXELS,
    format: pc.PIXELFORMAT_SRGBA8,
    mipmaps: false,
    minFilter: pc.FILTER_LINEAR,
    addressU: pc.ADDRESS_CLAMP_TO_EDGE,
    addressV: pc.ADDRESS_CLAMP_TO_EDGE,
    levels: [faces],
  });
}
