// The grid: lines at three powers of ten, each of which fades as its cells grow small on the screen.

import { float, fwidth, max, mix, positionGeometry, smoothstep, uniform, vec4 } from "three/tsl";
import {
  type Camera,
  DoubleSide,
  Matrix4,
  Mesh,
  type Node,
  OrthographicCamera,
  PlaneGeometry,
  Vector2,
  Vector3,
} from "three/webgpu";
import type { Lookout } from "../core.js";
import { nearer, paint, token } from "./paint.js";

/** Where the two directions of the grid's plane lie in the world. */
const PLANES = {
  floor: [new Vector3(1, 0, 0), new Vector3(0, 0, 1)],
  front: [new Vector3(1, 0, 0), new Vector3(0, 1, 0)],
  side: [new Vector3(0, 0, 1), new Vector3(0, 1, 0)],
};

export class Grid {
  readonly mesh: Mesh;
  readonly #centre = uniform(new Vector2());
  readonly #radius = uniform(1);
  readonly #cell = uniform(1);
  readonly #axes = [uniform(new Vector3()), uniform(new Vector3())];
  #lookout: Lookout | undefined;

  constructor() {
    const place = positionGeometry.xy.mul(this.#radius).add(this.#centre);
    const pixel = fwidth(place);
    const lines = (cell: Node<"float">) => {
      const gaps = place.div(cell).add(0.5).fract().sub(0.5).abs().mul(cell).div(pixel);
      const room = cell.div(pixel).log2();
      const strength = room.sub(2.5).div(5).clamp().mul(gaps.oneMinus().clamp());
      return max(strength.x, strength.y);
    };
    const all = [1, 10, 100].map((times) => lines(this.#cell.mul(times)));
    let [color, alpha] = [token("grid"), max(all[0], max(all[1], all[2])).mul(0.36)];
    const near = float(1.25).sub(place.abs().div(pixel)).clamp();
    for (const [index, cover] of [near.y, near.x].entries()) {
      const { x, y, z } = this.#axes[index];
      const tint = token("x").mul(x).add(token("y").mul(y), token("z").mul(z));
      [color, alpha] = [mix(color, tint, cover.mul(2).min(1)), max(alpha, cover.mul(0.5))];
    }
    const fade = smoothstep(0.05, 1, positionGeometry.xy.length()).oneMinus();
    const material = paint(vec4(color, alpha.mul(fade)));
    Object.assign(material, { side: DoubleSide, forceSinglePass: true });
    // In parts, since one huge triangle would lose the precision of its depths.
    this.mesh = new Mesh(new PlaneGeometry(2, 2, 16, 16), material);
    Object.assign(this.mesh, { frustumCulled: false, matrixAutoUpdate: false, renderOrder: -5 });
  }

  /** With no lookout, it is not drawn. */
  update(lookout: Lookout | undefined): void {
    this.#lookout = lookout;
    this.mesh.visible = lookout !== undefined;
  }

  face(camera: Camera): void {
    if (!this.#lookout) return;
    const { target, distance } = this.#lookout;
    const isFlat = camera instanceof OrthographicCamera;
    const ahead = camera.getWorldDirection(new Vector3());
    // Seen square on from a side, the floor would be a line. The grid is a backdrop then.
    const isAlong = (part: number) => isFlat && Math.abs(part) > 0.9999;
    const plane = isAlong(ahead.z) ? "front" : isAlong(ahead.x) ? "side" : "floor";
    const [u, v] = PLANES[plane];
    const middle = isFlat ? new Vector3(...target) : camera.position;
    const height = isFlat ? distance : Math.max(2 * Math.abs(camera.position.y), 1);
    const radius = isFlat ? 12 * distance : Math.max(4 * height, 30);
    this.#centre.value.set(middle.dot(u), middle.dot(v));
    this.#radius.value = radius;
    this.#cell.value = 10 ** Math.floor(Math.log10(height / 15));
    this.#axes[0].value.copy(u);
    this.#axes[1].value.copy(v);

    const origin = u.clone().multiplyScalar(middle.dot(u)).addScaledVector(v, middle.dot(v));
    if (isFlat && plane !== "floor")
      origin.addScaledVector(ahead, ahead.dot(middle) + camera.far / 2);
    const pose = new Matrix4().makeBasis(u, v, u.clone().cross(v)).setPosition(origin);
    pose.scale(new Vector3().setScalar(radius));
    this.mesh.matrix.multiplyMatrices(nearer(camera, 0.002), pose);
    this.mesh.matrixWorldNeedsUpdate = true;
  }
}
