// Makes Three.js's materials read the texture coordinates of a pulled vertex, and gives them the
// tangents that glTF means, which are worked out from those.

import {
  bitangentView,
  context,
  mat3,
  normalView,
  overrideNode,
  TBNViewMatrix,
  tangentView,
} from "three/tsl";
import type { ContextNode, Node } from "three/webgpu";
import { pulled } from "./pulling.js";

/** For a material's `contextNode`. */
export function pulledCoordinates(): ContextNode<unknown> {
  const getAttribute = (name: string) => ({ uv: pulled.uv, uv1: pulled.secondUv })[name] ?? null;
  // Three.js's own frame is as squashed as the coordinates are, which flattens a normal map along
  // one axis, and its bitangent is the opposite of glTF's.
  const frame = mat3(unit(tangentView), unit(bitangentView).negate(), normalView).toVar();
  return overrideNode(TBNViewMatrix, frame, context({ getAttribute }));
}

/** Zero stays zero: the coordinates may be the same all over a triangle. */
function unit(axis: Node): Node<"vec3"> {
  const vector = axis as Node<"vec3">;
  return vector.div(vector.length().max(1e-6));
}
