// Three.js's FXAA, kept off sprites and text, whose edges are smooth already or meant to be hard.

import { fxaa } from "three/addons/tsl/display/FXAANode.js";
import { mix } from "three/tsl";
import type { Node } from "three/webgpu";
import type { Chain } from "./chain.js";
import { barenessOf } from "./encoding.js";

export function addFxaa(chain: Chain): void {
  const smooth = fxaa(chain.picture()) as Node as Node<"vec4">;
  chain.shade("FXAA", mix(chain.color, smooth, barenessOf(chain.color)));
}
