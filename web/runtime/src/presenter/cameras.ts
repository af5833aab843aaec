// The two Three.js cameras, one of which each frame is seen through.

// From the core, since an app that draws with WebGLRenderer uses them too.
import { OrthographicCamera, PerspectiveCamera } from "three";
import { SCENERY, scalar } from "./scenery.js";

export class Cameras {
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  /** The one that was last aimed. */
  current: PerspectiveCamera | OrthographicCamera = this.#perspective;
  /** The picture's width over its height. */
  aspect = 1;

  aim(scenery: Float32Array): void {
    const top = scalar(scenery, SCENERY.height) / 2;
    const right = top * this.aspect;
    if (top > 0) {
      this.current = Object.assign(this.#orthographic, { left: -right, right, top, bottom: -top });
    } else {
      this.current = this.#perspective;
      this.current.fov = scalar(scenery, SCENERY.fovDegrees);
      this.current.aspect = this.aspect;
    }
    const camera = this.current;
    camera.position.fromArray(scenery, SCENERY.eye);
    camera.quaternion.fromArray(scenery, SCENERY.rotation);
    camera.near = scalar(scenery, SCENERY.near);
    camera.far = scalar(scenery, SCENERY.far);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
