// The sun and its shadow maps. Rust fits the cascades and culls their casters; this draws a map when
// it has changed, or when the scene has casters of its own, whose changes nobody reports.

import {
  Compatibility,
  DepthTexture,
  DirectionalLight,
  GreaterEqualCompare,
  LessEqualCompare,
  LinearFilter,
  NearestFilter,
  type Object3D,
  OrthographicCamera,
  RendererUtils,
  RenderTarget,
  Scene,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import type { Batches } from "../batches.js";
import { CASCADE, type Frame, MAX_CASCADES, PassIndex, SHADOWS } from "../frame.js";
import { Lists } from "../lists.js";
import { SCENERY, scalar } from "../scenery.js";
import { SunShadowNode } from "./shading.js";

/** To Three.js, a texture with one layer is no array. */
const FEWEST_LAYERS = 2;

/** Three.js declares its two ends with different kinds of group. */
type Drawer = WebGPURenderer["renderObject"];

interface Cascade {
  camera: OrthographicCamera;
  /** Has the engine's casters. */
  casters: Scene;
  lists: Lists;
  isDue: boolean;
}

export class Sun {
  readonly shadow: SunShadowNode;
  readonly #light = new DirectionalLight();
  readonly #scene: Scene;
  readonly #batches: Batches;
  readonly #cascades: Cascade[];
  readonly #centre = new Vector3();
  #target = createTarget(1, FEWEST_LAYERS);
  /** The renderer that has the target. */
  #holder: WebGPURenderer | undefined;
  #count = 0;
  #hadOthers = false;
  #wasShown = true;
  /** Filled anew for each map. */
  readonly #saved = {} as RendererUtils.RendererState;

  constructor(scene: Scene, batches: Batches) {
    this.#scene = scene;
    this.#batches = batches;
    this.#light.name = "Sun";
    // It stays on with no shadows too, since turning it off would recompile every shader.
    this.#light.castShadow = true;
    this.shadow = new SunShadowNode(this.#light, this.#maps);
    this.#light.shadow.shadowNode = this.shadow;
    scene.add(this.#light, this.#light.target);
    this.#cascades = Array.from({ length: MAX_CASCADES }, (_, index) => {
      const [camera, casters] = [new OrthographicCamera(), new Scene()];
      camera.name = casters.name = `cascade ${index}`;
      casters.matrixWorldAutoUpdate = false;
      const lists = new Lists(PassIndex.FirstCascade + index, batches, casters);
      return { camera, casters, lists, isDue: true };
    });
  }

  update(frame: Frame): void {
    const { scenery, shadows } = frame;
    this.#light.color.fromArray(scenery, SCENERY.sunColor);
    this.#light.intensity = scalar(scenery, SCENERY.sunIntensity);
    this.#light.position.fromArray(scenery, SCENERY.toSun);
    this.shadow.take(shadows);

    const { words } = shadows;
    this.#count = words[SHADOWS.count];
    // With shadows off for now, the maps are kept for when they return.
    if (this.#count > 0) this.#resize(words[SHADOWS.texels], words[SHADOWS.maps]);
    for (let index = 0; index < MAX_CASCADES; index++) {
      const cascade = this.#cascades[index];
      const at = SHADOWS.cascades + index * CASCADE.words;
      cascade.lists.update(frame);
      if (!words[at + CASCADE.isStale]) continue;
      cascade.isDue = true;
      this.#aim(cascade.camera, shadows.floats, at);
    }
  }

  /** Makes the next `cast` draw every map. */
  forget(): void {
    for (let index = 0; index < MAX_CASCADES; index++) this.#cascades[index].isDue = true;
  }

  /** Draws the maps that are out of date. */
  cast(renderer: WebGPURenderer): void {
    if (!renderer.shadowMap.enabled) return;
    this.#handTo(renderer);
    if (!this.#scene.visible) return;
    const { group } = this.#batches;
    const hasOthers = hasCaster(this.#scene, group);
    if (hasOthers || this.#hadOthers || group.visible !== this.#wasShown) this.forget();
    this.#hadOthers = hasOthers;
    this.#wasShown = group.visible;
    for (let index = 0; index < this.#count; index++) {
      const cascade = this.#cascades[index];
      if (!cascade.isDue) continue;
      cascade.isDue = false;
      this.#draw(renderer, index, hasOthers);
    }
  }

  /** Draws some meshes into the first map, which is then drawn anew. */
  rehearse(renderer: WebGPURenderer, meshes: Object3D[]): void {
    if (!renderer.shadowMap.enabled) return;
    const [first] = this.#cascades;
    this.#handTo(renderer);
    first.casters.add(...meshes);
    this.#draw(renderer, 0, false);
    first.casters.remove(...meshes);
    first.isDue = true;
  }

  dispose(): void {
    for (const { lists } of this.#cascades) lists.dispose();
    this.#target.dispose();
    this.shadow.disposeShadowMaterial();
    this.#light.target.removeFromParent();
    this.#light.removeFromParent().dispose();
  }

  get #maps(): DepthTexture {
    return this.#target.depthTexture as DepthTexture;
  }

  #resize(texels: number, maps: number): void {
    const layers = Math.max(maps, FEWEST_LAYERS);
    if (this.#target.width === texels && this.#target.depth === layers) return;
    this.#target.dispose();
    this.#target = createTarget(texels, layers);
    this.shadow.maps.value = this.#maps;
    this.#holder = undefined;
    // Three.js binds an ordinary material to the new maps only if this changes.
    this.#light.shadow.mapSize.set(texels, texels * layers);
  }

  /** Shaders read the maps even if nothing is ever drawn there. */
  #handTo(renderer: WebGPURenderer): void {
    if (this.#holder === renderer) return;
    this.#holder = renderer;
    const maps = this.#maps;
    maps.compareFunction = renderer.reversedDepthBuffer ? GreaterEqualCompare : LessEqualCompare;
    const isFiltered = renderer.hasCompatibility(Compatibility.TEXTURE_COMPARE);
    maps.minFilter = maps.magFilter = isFiltered ? LinearFilter : NearestFilter;
    renderer.initRenderTarget(this.#target);
    this.forget();
  }

  #aim(camera: OrthographicCamera, shadows: Float32Array, at: number): void {
    const radius = shadows[at + CASCADE.radius];
    const reach = shadows[at + CASCADE.reach];
    const centre = this.#centre.fromArray(shadows, at + CASCADE.centre);
    camera.up.fromArray(shadows, SHADOWS.up);
    camera.position.fromArray(shadows, SHADOWS.toSun).multiplyScalar(reach).add(centre);
    camera.lookAt(centre);
    if (camera.top === radius) return;
    Object.assign(camera, { left: -radius, right: radius, bottom: -radius, top: radius });
    Object.assign(camera, { near: 0, far: 2 * reach }).updateProjectionMatrix();
  }

  #draw(renderer: WebGPURenderer, index: number, hasOthers: boolean): void {
    const { camera, casters } = this.#cascades[index];
    RendererUtils.resetRendererState(renderer, this.#saved);
    try {
      renderer.setRenderTarget(this.#target, index);
      casters.visible = this.#batches.group.visible;
      renderer.render(casters, camera);
      if (hasOthers) this.#drawOthers(renderer, camera);
    } finally {
      RendererUtils.restoreRendererState(renderer, this.#saved);
    }
  }

  /** Adds the scene's own casters to a map, as Three.js would draw them. */
  #drawOthers(renderer: WebGPURenderer, camera: OrthographicCamera): void {
    const scene = this.#scene;
    const { background, backgroundNode, overrideMaterial } = scene;
    scene.background = scene.backgroundNode = null;
    scene.overrideMaterial = this.shadow.getShadowMaterial();
    const { group } = this.#batches;
    const isShown = group.visible;
    // Variance shadow maps, which an app may use, would draw receivers too.
    group.visible = false;
    camera.layers.mask = this.shadow.layers;
    renderer.autoClear = false;
    renderer.setRenderObjectFunction(
      this.shadow.getShadowRenderObjectFunction(renderer) as unknown as Drawer,
    );
    try {
      renderer.render(scene, camera);
    } finally {
      group.visible = isShown;
      camera.layers.set(0);
      scene.background = background;
      scene.backgroundNode = backgroundNode;
      scene.overrideMaterial = overrideMaterial;
    }
  }
}

function createTarget(texels: number, layers: number): RenderTarget {
  const target = new RenderTarget(texels, texels, { count: 0, depth: layers });
  target.depthTexture = Object.assign(new DepthTexture(texels, texels), { isArrayTexture: true });
  target.depthTexture.image.depth = layers;
  target.depthTexture.name = "Trefoil shadow maps";
  return target;
}

function hasCaster(object: Object3D, except: Object3D): boolean {
  if (!object.visible || object === except) return false;
  if (object.castShadow && "material" in object) return true;
  const { children } = object;
  for (let at = 0; at < children.length; at++) if (hasCaster(children[at], except)) return true;
  return false;
}
