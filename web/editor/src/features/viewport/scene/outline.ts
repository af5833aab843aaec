// The outline of the selection. Its triangles are drawn again into a mask, and the rim of that mask
// is laid over the picture.

import type { Presenter } from "@trefoil/runtime";
import { max, positionGeometry, screenUV, texture, uniform, vec2, vec4 } from "three/tsl";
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

/** In CSS pixels. */
const WIDTH = 2;
/** Looks round a pixel: how many, and how far out. The inner ring finds what is thinner than the rim. */
const RINGS = [
  { taps: 8, reach: 1 },
  { taps: 4, reach: 0.5 },
];

export class Outline {
  readonly mesh: Mesh;
  readonly #presenter: Presenter;
  readonly #mask = new RenderTarget(1, 1, { format: RedFormat, depthBuffer: false, samples: 4 });
  readonly #tracing: ReturnType<Presenter["trace"]>;
  readonly #scene = new Scene();
  /** `WIDTH` as a share of the picture. */
  readonly #reach = uniform(new Vector2());

  constructor(presenter: Presenter) {
    this.#presenter = presenter;
    const fill = { side: DoubleSide, transparent: false, depthTest: false };
    this.#tracing = presenter.trace(Object.assign(paint(vec4(1)), fill));
    this.#scene.add(this.#tracing.mesh);

    const mask = (x: number, y: number) =>
      texture(this.#mask.texture, screenUV.add(vec2(x, y).mul(this.#reach))).r;
    const around = RINGS.flatMap(({ taps, reach }) =>
      Array.from({ length: taps }, (_, tap) => {
        const angle = (2 * Math.PI * tap) / taps;
        return mask(reach * Math.cos(angle), reach * Math.sin(angle));
      }),
    );
    const rim = around.reduce((a, b) => max(a, b)).sub(mask(0, 0));
    const material = Object.assign(paint(vec4(token("outline"), rim.clamp())), {
      depthTest: false,
    });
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
    this.#reach.value.setScalar(WIDTH * renderer.getPixelRatio()).divide(size);
    const target = renderer.getRenderTarget();
    renderer.setRenderTarget(this.#mask);
    renderer.render(this.#scene, camera);
    renderer.setRenderTarget(target);
  }
}
