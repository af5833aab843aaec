// The scene's camera and depths, as passes see them. Both projections take the same shader.

import { getViewPosition, uniform } from "three/tsl";
import { type Camera, Matrix4, type Node, type TextureNode, Vector2 } from "three/webgpu";

export class Lens {
  readonly projection = uniform(new Matrix4());
  readonly unprojection = uniform(new Matrix4());
  readonly worldFromView = new Matrix4();
  readonly viewFromWorld = new Matrix4();
  /** How far the next frame is moved, in clip space. */
  readonly jitter = new Vector2();

  constructor(readonly depths: TextureNode) {}

  /** What the depth buffer has at a place in the picture. */
  depthAt(place: Node<"vec2">): Node<"float"> {
    return this.depths.sample(place).r;
  }

  /** The point, in the camera's space, that is seen at a place in the picture. */
  pointAt(place: Node<"vec2">, depth = this.depthAt(place)): Node<"vec3"> {
    return getViewPosition(place, depth, this.unprojection);
  }

  /** Notes how the camera stands, and moves its picture by the jitter until `release`. */
  take(camera: Camera): void {
    this.projection.value.copy(camera.projectionMatrix);
    this.unprojection.value.copy(camera.projectionMatrixInverse);
    this.worldFromView.copy(camera.matrixWorld);
    this.viewFromWorld.copy(camera.matrixWorldInverse);
    const { elements } = camera.projectionMatrix;
    for (let column = 0; column < 16; column += 4) {
      elements[column] += this.jitter.x * elements[column + 3];
      elements[column + 1] += this.jitter.y * elements[column + 3];
    }
  }

  release(camera: Camera): void {
    camera.projectionMatrix.copy(this.projection.value);
  }
}
