// What the things that the editor adds to the scene have in common.

import { vec3 } from "three/tsl";
import {
  type Camera,
  Color,
  LinearSRGBColorSpace,
  Matrix4,
  type Node,
  NodeMaterial,
  OrthographicCamera,
} from "three/webgpu";

/** A token of ui/theme.css, as the screen takes it. */
export function token(name: string): Node<"vec3"> {
  const style = getComputedStyle(document.documentElement).getPropertyValue(`--picture-${name}`);
  const { r, g, b } = new Color().setStyle(style.trim(), LinearSRGBColorSpace);
  return vec3(r, g, b);
}

/**
 * A material whose colour reaches the screen as it is, whatever the level's exposure and fog.
 * No debug view changes it.
 */
export function paint(color: Node<"vec4">): NodeMaterial {
  const settings = { fragmentNode: color, fog: false, transparent: true, depthWrite: false };
  return Object.assign(new NodeMaterial(), settings, { allowOverride: false });
}

/**
 * Brings things a share of the way to the eye without moving them in the picture, so that they win
 * against a surface that they lie in.
 */
export function nearer(camera: Camera, share: number): Matrix4 {
  const { x, y, z } = camera.position;
  if (camera instanceof OrthographicCamera) {
    const back = camera.position.clone().set(0, 0, 4 * share * camera.top);
    return new Matrix4().makeTranslation(back.applyQuaternion(camera.quaternion));
  }
  const rest = 1 - share;
  return new Matrix4().makeScale(rest, rest, rest).setPosition(x * share, y * share, z * share);
}
