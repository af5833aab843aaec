// The camera, sun, sky and shadow of every peer, matched to Trefoil's defaults. Names no engine's objects.

import { Color, MathUtils, Vector3 } from "three";
import { STREET } from "../scenes.mjs";

export const CAMERA = { fovDegrees: 55, near: 0.1, far: 500 };
export const GROUND_ROUGHNESS = 0.7;
export const SKY = {
  zenith: "#4d8fe0",
  horizon: "#cfe3f2",
  ground: "#8f8c80",
  light: 0.8,
  lightPallor: 0.3,
  fog: 0.004,
};
export const SUN = { color: "#fff1dc", intensity: 3, elevationDegrees: 48, azimuthDegrees: 55 };

/** A unit vector. */
export const TO_SUN = new Vector3().setFromSphericalCoords(
  1,
  MathUtils.degToRad(90 - SUN.elevationDegrees),
  MathUtils.degToRad(SUN.azimuthDegrees),
);

/** The shadow map covers a sphere of `radius` metres, centred `ahead` metres down the view. */
export const SHADOW = { texels: 2048, distance: 60, radius: 36, ahead: 24, reach: 236 };
/** A tuned peer's map is wider by this many metres, and stays put until the view has used them up. */
const SHADOW_MARGIN = 4;

/** Where the camera and the shadow map are. */
export class View {
  eye = new Vector3();
  yaw = 0;
  shadowCentre = new Vector3(Number.POSITIVE_INFINITY);
  /** Whether the last `drive` moved the map. */
  shadowMoved = false;
  #wanted = new Vector3();

  constructor({ streetRadius, cameraTurn }, isTuned) {
    Object.assign(this, { streetRadius, cameraTurn, margin: isTuned ? SHADOW_MARGIN : 0 });
    this.shadowRadius = SHADOW.radius + this.margin;
  }

  /** Puts the camera on the ring road, and the shadow map in front of it. */
  drive(seconds) {
    const { eye, streetRadius } = this;
    const angle = (seconds * STREET.metresPerSecond) / streetRadius;
    eye.set(streetRadius * Math.cos(angle), STREET.eyeHeight, -streetRadius * Math.sin(angle));
    this.yaw = angle + this.cameraTurn;
    const wanted = this.#wanted.set(-Math.sin(this.yaw), 0, -Math.cos(this.yaw));
    wanted.multiplyScalar(SHADOW.ahead).add(eye);
    this.shadowMoved = wanted.distanceTo(this.shadowCentre) >= this.margin;
    if (this.shadowMoved) this.shadowCentre.copy(wanted);
  }

  /** Makes the next `drive` move the map. */
  forgetShadow() {
    this.shadowCentre.x = Number.POSITIVE_INFINITY;
  }
}

/** Four bytes of sRGB. */
export function srgbBytes(linear) {
  return [...linear.clone().convertLinearToSRGB(), 1].map((channel) => Math.round(255 * channel));
}

const [ZENITH, HORIZON, GROUND] = [SKY.zenith, SKY.horizon, SKY.ground].map((it) => new Color(it));

/** The sky's texel in a direction whose upward part is `y`, with its blue faded by `pallor`. */
export function skyTexel(y, pallor, gain = 1) {
  const color = HORIZON.clone();
  if (y > 0) color.lerp(ZENITH, (1 - Math.exp(-4.5 * y)) * (1 - pallor));
  else color.lerp(GROUND, MathUtils.smoothstep(-y, 0, 0.2));
  return srgbBytes(color.multiplyScalar(gain));
}

export const SKY_CUBE_TEXELS = 32;

/** The sky as the six faces of a cube: +X, −X, +Y, −Y, +Z and −Z, each from its top row. */
export function skyCube(pallor, gain) {
  const size = SKY_CUBE_TEXELS;
  const across = (texel) => (2 * (texel + 0.5)) / size - 1;
  return [0, 0, 1, -1, 0, 0].map((up) => {
    const face = new Uint8Array(4 * size * size);
    for (let at = 0; at < size * size; at++) {
      const [u, v] = [across(at % size), across(Math.floor(at / size))];
      face.set(skyTexel((up || -v) / Math.hypot(1, u, v), pallor, gain), 4 * at);
    }
    return face;
  });
}
