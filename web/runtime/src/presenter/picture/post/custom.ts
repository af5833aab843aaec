// The slot for the passes of view scripts. One that throws is reported and left out.

import { uv, vec4 } from "three/tsl";
import { Node, type NodeBuilder } from "three/webgpu";
import type { CustomPasses } from "../custom.js";
import type { Chain } from "./chain.js";

/** A pass's node. What a `Fn` throws comes only as the shader is built, where Three.js catches it. */
class Watched extends Node {
  /** What the shader was built from, of which some nodes have targets and passes of their own. */
  readonly #used = new Set<Node>();

  constructor(
    readonly node: Node,
    private readonly onFailure: (thrown: unknown) => void,
  ) {
    super("vec3");
  }

  override setup(): Node {
    return vec4(this.node as Node<"vec4">).rgb;
  }

  override build(builder: NodeBuilder, output?: string | Node | null): Node | string | null {
    // The builder lists nodes in the order that it meets them, so the new ones are this pass's.
    const { nodes } = builder as unknown as { nodes: Set<Node> };
    const known = nodes.size;
    try {
      return super.build(builder, output);
    } catch (thrown) {
      this.onFailure(thrown);
      throw thrown;
    } finally {
      for (const node of [...nodes].slice(known)) this.#used.add(node);
    }
  }

  release(): void {
    for (const node of this.#used) if (node.updateBeforeType !== "none") node.dispose();
  }
}

export function addCustom(chain: Chain, passes: CustomPasses): void {
  for (const pass of passes.all) {
    const fail = (thrown: unknown) => passes.fail(pass, thrown);
    const [picture, { lens, size }] = [chain.picture(), chain];
    try {
      const distance = (place: Node<"vec2"> = uv()) => lens.pointAt(place).z.negate();
      const node: unknown = pass.build({ picture: picture.sample(uv()), distance, size });
      if (!(node instanceof Node)) throw new TypeError("A pass must return a TSL node");
      const watched = new Watched(node, fail);
      chain.steps.push({ dispose: () => watched.release() });
      chain.shade(pass.name, vec4(watched as Node as Node<"vec3">, chain.color.a));
    } catch (thrown) {
      fail(thrown);
    }
  }
}
