// The outline of the selection. Its triangles are drawn again into a mask, and the rim of that mask
// is laid over the picture.

import type { Presenter } from "@trefoil/runtime/internal";
import { max, mix, positionGeometry, screenUV, texture, uniform, vec2, vec4 } from "three/tsl";
import {
  DoubleSide,
  Mesh,
  PlaneGeometry,
  RedFormat,
  RenderTarget,
  Scene,
  Vector2,
} from "three/webgpu";
import { paint, token } from "./paint.js";

/** How far the rim reaches, and the shade round it, in CSS pixels. */
const [RIM, SHADE] = [2, 3.25];
/** How many looks are taken round a pixel for each. */
const TAPS = 8;

export class Outline {
  readonly mesh: Mesh;
  readonly #presenter: Presenter;
  readonly #mask = new RenderTarget(1, 1, { format: RedFormat, depthBuffer: false, samples: 4 });
  readonly #tracing: ReturnType<Presenter["trace"]>;
  readonly #scene = new Scene();
  /** A CSS pixel as a share of the picture. */
  readonly #pixel = uniform(new Vector2());

  constructor(presenter: Presenter) {
    this.#presenter = presenter;
    const fill = { side: DoubleSide, transparent: false, depthTest: false };
    this.#tracing = presenter.trace(Object.assign(paint(vec4(1)), fill));
    this.#scene.add(this.#tracing.mesh);

    const mask = (x: number, y: number) =>
      texture(this.#mask.texture, screenUV.add(vec2(x, y).mul(this.#pixel))).r;
    const grown = (reach: number, phase: number) =>
      Array.from({ length: TAPS }, (_, tap) => (2 * Math.PI * (tap + phase)) / TAPS)
        .map((angle) => mask(reach * Math.cos(angle), reach * Math.sin(angle)))
        .reduce((a, b) => max(a, b));
    // The shade sets the rim off from a level of its own colour.
    const [rim, shade] = [grown(RIM, 0), grown(SHADE, 0.5)];
    const alpha = max(rim, shade.mul(0.3)).mul(mask(0, 0).oneMinus());
    const material = paint(vec4(mix(token("shade"), token("outline"), rim), alpha));
    material.depthTest = false;
    material.vertexNode = vec4(positionGeometry.xy, 0.5, 1);
    this.mesh = new Mesh(new PlaneGeometry(2, 2), material);
    Object.assign(this.mesh, { frustumCulled: false, renderOrder: 1e6 + 1 });
  }

  /** Takes the clusters to outline, just before the frame is rendered. */
  update(clusters: Uint32Array | false): void {
    this.mesh.visible = clusters && this.#tracing.update(clusters);
    if (!this.mesh.visible) return;
    const { renderer, camera } = this.#presenter;
    const size = renderer.getDrawingBufferSize(new Vector2());
    this.#mask.setSize(size.x, size.y);
    this.#pixel.value.setScalar(renderer.getPixelRatio()).divide(size);
    const target = renderer.getRenderTarget();
    renderer.setRenderTarget(this.#mask);
    renderer.render(this.#scene, camera);
    renderer.setRenderTarget(target);
  }
}
