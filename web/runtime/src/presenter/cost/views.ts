// Renders the scene as a debug view, in place of the picture and its post stack. The draws and their
// vertices are the frame's own; only the colour of a surface differs.

import {
  Fn,
  float,
  luminance,
  mix,
  output,
  positionView,
  positionViewDirection,
  vec3,
  vec4,
} from "three/tsl";
import {
  AdditiveBlending,
  type BundleGroup,
  type Camera,
  Color,
  DirectRenderPipeline,
  LinearSRGBColorSpace,
  type Material,
  type Node,
  NodeMaterial,
  type Object3D,
  type Scene,
  SpriteNodeMaterial,
  type WebGPURenderer,
} from "three/webgpu";
import { CLUSTER_ATTRIBUTE, pulled } from "../pulling.js";
import type { Solids } from "../solids.js";
import { type DebugView, LAYER, OTHER, STEPS, WIRE } from "./legends.js";

const BACKDROP = "#14171c";
/** Edges that crowd into a pixel add up, so that the densest meshes are the brightest. */
const WIRE_OPACITY = 0.25;

/** A colour that reaches the screen as it is. */
function plain(color: string): Node<"vec3"> {
  const { r, g, b } = new Color().setStyle(color, LinearSRGBColorSpace);
  return vec3(r, g, b);
}

/** From 0 to 1, how squarely the eye sees a facet: shapes can be told apart even at night. */
function facing(): Node<"float"> {
  const normal = positionView.dFdx().cross(positionView.dFdy()).normalize();
  return normal.dot(positionViewDirection).abs();
}

function ofStep(index: Node<"float">): Node<"vec3"> {
  const [first, ...rest] = STEPS.map(({ color }) => plain(color));
  return rest.reduce(
    (color, next, at) => mix(color, next, float(index.greaterThan(at + 0.5))),
    first,
  );
}

/** The sky is the one thing that Three.js draws from outside the scene. */
function isSky(object: Object3D): boolean {
  return object.parent === null;
}

export class DebugRenderer {
  readonly view: DebugView;
  /** Whether the draw that is being made is the view's own, and none of the frame's. */
  isDrawingExtra = false;
  readonly #renderer: WebGPURenderer;
  readonly #pipeline: DirectRenderPipeline;
  /** For each material, the one that is drawn in its place, and any that draws its edges. */
  readonly #standIns = new Map<Material, NodeMaterial[]>();
  readonly #clearColor = new Color();
  readonly #backdrop: Color;

  constructor(view: DebugView, renderer: WebGPURenderer, solids: Solids) {
    this.view = view;
    this.#renderer = renderer;
    this.#backdrop = new Color().setStyle(
      view === "overdraw" ? "#000" : BACKDROP,
      LinearSRGBColorSpace,
    );
    // The tinted views keep each material's own shader, and so its cut-outs, fades and shadows.
    const tinted = Fn(({ geometry }) => {
      let tint = plain(OTHER.color);
      if (view === "cascades") {
        const cascade = float(solids.cascade).toVar();
        tint = mix(
          tint,
          ofStep(cascade),
          float(cascade.greaterThan(-0.5).and(cascade.lessThan(STEPS.length - 0.5))),
        );
      } else if (view === "lod" && geometry?.hasAttribute(CLUSTER_ATTRIBUTE)) {
        tint = ofStep(float(pulled.level));
      }
      const light = luminance(output.rgb);
      const shade = light.div(light.add(0.25)).mul(0.5).add(facing().mul(0.3)).add(0.3);
      return vec4(tint.mul(shade), output.a);
    });
    this.#pipeline = new DirectRenderPipeline(renderer, tinted());
    this.#pipeline.outputColorTransform = false;
  }

  render(scene: Scene, camera: Camera): void {
    const renderer = this.#renderer;
    const drawObject = renderer.getRenderObjectFunction();
    const clearAlpha = renderer.getClearAlpha();
    renderer.getClearColor(this.#clearColor);
    renderer.setClearColor(this.#backdrop, 1);
    renderer.setRenderObjectFunction(this.#drawObject);
    try {
      this.#pipeline.render(scene, camera);
    } finally {
      renderer.setRenderObjectFunction(drawObject);
      renderer.setClearColor(this.#clearColor, clearAlpha);
    }
  }

  dispose(): void {
    for (const material of [...this.#standIns.keys()]) this.#forget({ target: material });
    this.#pipeline.dispose();
  }

  readonly #drawObject: WebGPURenderer["renderObject"] = (
    object,
    scene,
    camera,
    geometry,
    material,
    ...rest
  ) => {
    if (isSky(object)) return;
    const isReplaced =
      material.allowOverride && (this.view === "wireframe" || this.view === "overdraw");
    const [surface, edges] = isReplaced ? this.#standInsFor(material) : [material];
    this.#renderer.renderObject(object, scene, camera, geometry, surface, ...rest);
    this.isDrawingExtra = true;
    if (edges) this.#renderer.renderObject(object, scene, camera, geometry, edges, ...rest);
    this.isDrawingExtra = false;
  };

  #standInsFor(material: Material): NodeMaterial[] {
    const known = this.#standIns.get(material);
    if (known) return known;
    const { positionNode = null, vertexNode = null, side } = material as Partial<NodeMaterial>;
    const make = (color: Node<"vec3">, opacity: number, more: Partial<NodeMaterial>) => {
      const isSprite = "isSpriteMaterial" in material || "isSpriteNodeMaterial" in material;
      const made = isSprite ? new SpriteNodeMaterial() : new NodeMaterial();
      const shared = { positionNode, vertexNode, side, fog: false, forceSinglePass: true };
      return Object.assign(
        made,
        shared,
        { name: material.name, fragmentNode: vec4(color, opacity) },
        more,
      );
    };
    const blended = { transparent: true, depthWrite: false };
    const pushedBack = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const adding = { ...blended, blending: AdditiveBlending, depthTest: false };
    const standIns =
      this.view === "overdraw"
        ? [make(vec3(...LAYER).div(255), 1, adding)]
        : [
            make(plain(OTHER.color).mul(facing().mul(0.16).add(0.16)), 1, pushedBack),
            Object.assign(make(plain(WIRE.color), WIRE_OPACITY, blended), { wireframe: true }),
          ];
    this.#standIns.set(material, standIns);
    material.addEventListener("dispose", this.#forget);
    return standIns;
  }

  readonly #forget = ({ target }: { target: Material }) => {
    for (const standIn of this.#standIns.get(target) ?? []) standIn.dispose();
    this.#standIns.delete(target);
    target.removeEventListener("dispose", this.#forget);
  };
}

/** Has each bundle of draws recorded again, since one that is only replayed is neither seen nor changed. */
export function renewBundles(scene: Scene): void {
  scene.traverseVisible((object) => {
    if ("isBundleGroup" in object) (object as BundleGroup).needsUpdate = true;
  });
}
