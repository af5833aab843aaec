// The lines of colliders, lights and cameras: strong where they are in sight, and faint where not.

import { attribute, positionGeometry, vec3, vec4 } from "three/tsl";
import {
  BufferGeometry,
  type Camera,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineSegments,
} from "three/webgpu";
import { nearer, paint, token } from "./paint.js";

/** In the order of `Tone` in crates/viewport. */
const TONES = ["collider", "trigger", "lamp", "light"];
const END_FLOATS = 4;

export class Wires {
  readonly group = new Group();
  readonly #passes: LineSegments[];
  #buffer = new InterleavedBuffer(new Float32Array(0), END_FLOATS);

  constructor() {
    const tone = attribute("tone", "float");
    const color = TONES.map(token).reduce(
      (sum, tint, index) => sum.add(tint.mul(tone.sub(index).abs().oneMinus().max(0))),
      vec3(0),
    );
    this.#passes = [false, true].map((depthTest) => {
      const material = Object.assign(paint(vec4(color, depthTest ? 0.95 : 0.2)), { depthTest });
      material.positionNode = positionGeometry;
      const lines = new LineSegments(new BufferGeometry(), material);
      return Object.assign(lines, { frustumCulled: false, renderOrder: 1e6 });
    });
    this.group.add(...this.#passes);
    this.group.matrixAutoUpdate = false;
  }

  update(ends: Float32Array | undefined): void {
    this.group.visible = Boolean(ends?.length);
    if (!ends?.length) return;
    if (ends.length > this.#buffer.array.length) this.#grow(2 * ends.length);
    this.#buffer.array.set(ends);
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, ends.length);
    this.#buffer.needsUpdate = true;
    this.#passes[0].geometry.setDrawRange(0, ends.length / END_FLOATS);
  }

  face(camera: Camera): void {
    this.group.matrix.copy(nearer(camera, 0.004));
    this.group.matrixWorldNeedsUpdate = true;
  }

  #grow(floats: number): void {
    this.#passes[0].geometry.dispose();
    this.#buffer = new InterleavedBuffer(new Float32Array(floats), END_FLOATS);
    const geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(this.#buffer, 3, 0))
      .setAttribute("tone", new InterleavedBufferAttribute(this.#buffer, 1, 3));
    for (const lines of this.#passes) lines.geometry = geometry;
  }
}
