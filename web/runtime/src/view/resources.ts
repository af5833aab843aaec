// Finds what an object holds on the graphics card, and frees what the scene no longer needs.

import {
  BufferAttribute,
  BufferGeometry,
  DepthTexture,
  LightingNode,
  Material,
  Node,
  Object3D,
  PMREMNode,
  RenderTarget,
  type Scene,
  ShadowBaseNode,
  Skeleton,
  Texture,
  TextureNode,
  type WebGPURenderer,
} from "three/webgpu";

interface Resource {
  dispose(): void;
}

/** What has to be disposed of, and may hold more in its fields. */
const HOLDERS = [Object3D, Material, Node, RenderTarget, Skeleton];
const LEAVES = [BufferGeometry, BufferAttribute, Texture];
/** Nodes that the scene lends to every material. */
const LENT = [LightingNode, PMREMNode, ShadowBaseNode];

const isAny = (value: object, classes: readonly (abstract new (...all: never[]) => object)[]) =>
  classes.some((kind) => value instanceof kind);

export class Resources {
  /** For each material, the nodes that its shaders were built from, until they are looked at. */
  readonly #shaders = new WeakMap<object, Set<Node>[]>();
  /** What those nodes allocated. */
  readonly #made = new WeakMap<object, Set<unknown>>();

  constructor(private readonly scene: Scene) {}

  /** Starts to note the nodes of each shader: what a `Fn` makes is in no field of its material. */
  watchShaders(renderer: WebGPURenderer): void {
    renderer.debug.onNodeBuilderCreated ??= (builder, drawn) => {
      const key = (drawn as { material?: Material }).material ?? (drawn as Node);
      const { nodes } = builder as unknown as { nodes: Set<Node> };
      this.#shaders.set(key, [...(this.#shaders.get(key) ?? []), nodes]);
    };
  }

  /** Every resource that can be reached from `roots`. */
  of(roots: unknown[]): Set<Resource> {
    const found = new Set<Resource>();
    const seen = new Set<object>();
    const pending = [...roots];
    const hold = (fields: unknown[]) => {
      // Any object but a child is only referred to, as a light's target or a pass's scene is.
      for (const field of fields) if (!(field instanceof Object3D)) pending.push(field);
    };
    while (pending.length > 0) {
      const value = pending.pop();
      if (typeof value !== "object" || value === null || seen.has(value)) continue;
      seen.add(value);
      const isHolder = isAny(value, HOLDERS);
      if (isHolder || isAny(value, LEAVES)) found.add(value as Resource);
      if (value instanceof Object3D) for (const child of value.children) pending.push(child);
      if (value instanceof Texture) pending.push(value.renderTarget);
      if (isHolder || Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) {
        const fields = Object.entries(value).filter(([name]) => name !== "_listeners");
        hold(fields.map(([, field]) => field));
      }
      if (isHolder) hold([...this.#madeFor(value)]);
    }
    return found;
  }

  /** Disposes of each of `resources` that neither the scene nor `kept` holds. */
  release(resources: Set<Resource>, kept: unknown[] = []): void {
    const needed = this.of([this.scene, ...kept]);
    for (const resource of resources) if (!needed.has(resource)) resource.dispose();
  }

  /** Disposes of `thing`, and of what only it holds. */
  end(thing: Resource): void {
    const held = this.of([thing]);
    held.delete(thing);
    thing.dispose();
    if (held.size > 0) this.release(held);
  }

  #madeFor(material: object): Iterable<unknown> {
    const shaders = this.#shaders.get(material);
    if (!shaders) return this.#made.get(material) ?? [];
    const made = this.#made.get(material) ?? new Set();
    for (const nodes of shaders) for (const node of nodes) made.add(madeForShader(node));
    this.#made.set(material, made);
    this.#shaders.delete(material);
    return made;
  }
}

/** What a node of a built shader may have allocated for itself: a picture, or a pass of its own. */
function madeForShader(node: Node): unknown {
  if (node.updateBeforeType !== "none") return isAny(node, LENT) ? undefined : node;
  const texture = node instanceof TextureNode ? node.value : undefined;
  return texture?.isRenderTargetTexture || texture instanceof DepthTexture ? undefined : texture;
}
