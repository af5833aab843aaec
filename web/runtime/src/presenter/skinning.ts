// Shader code that moves a pulled vertex by its entity's block of the palette. It reads only the
// morphs that touch the vertex, and only the joints that have a weight on it.

import { If, int, Loop, vec3, vec4 } from "three/tsl";
import type { Node } from "three/webgpu";
import { MATRIX_TEXELS } from "./frame.js";
import type { Tables } from "./pulling.js";

/** Variables of the shader, in the mesh's space before and in the model's after. */
export interface Point {
  position: Node<"vec3">;
  /** Of any length. Shadows need none. */
  normal: Node<"vec3"> | undefined;
}

/** `block` is the entity's first texel of the palette, and `vertex` its vertex's first row. */
export function deform(tables: Tables, block: Node<"int">, vertex: Node<"int">, point: Point) {
  const second = tables.vertices.row(vertex.add(1));
  const [joints, weights, { z: firstDelta, w: deltas }] = [second(0), second(1), second(2)];
  Loop(int(deltas), ({ i }) => morph(tables, block, int(firstDelta).add(i), point));

  const rows = [vec4(0).toVar(), vec4(0).toVar(), vec4(0).toVar()] as const;
  for (const lane of ["x", "y", "z", "w"] as const) {
    If(weights[lane].greaterThan(0), () => {
      const joint = block.add(int(joints[lane])).toVar();
      for (let row = 0; row < MATRIX_TEXELS; row++) {
        rows[row]?.addAssign(tables.palettes.texel(joint.add(row)).mul(weights[lane]));
      }
    });
  }
  const [x, y, z] = rows;
  const from = vec4(point.position, 1).toVar();
  point.position.assign(vec3(x.dot(from), y.dot(from), z.dot(from)));
  if (!point.normal) return;

  // The cofactors are the inverse's transpose times the determinant, whose sign is taken out again.
  const { normal } = point;
  const across = y.xyz.cross(z.xyz).toVar();
  const others = [z.xyz.cross(x.xyz), x.xyz.cross(y.xyz)] as const;
  const turned = vec3(across.dot(normal), others[0].dot(normal), others[1].dot(normal));
  normal.assign(turned.mul(across.dot(x.xyz).sign()));
}

function morph(tables: Tables, block: Node<"int">, row: Node<"int">, point: Point): void {
  const delta = tables.deltas.row(row);
  const move = delta(0);
  const at = int(move.w).toVar();
  const { x, y, z, w } = tables.palettes.texel(block.add(at.shiftRight(2)));
  const lane = at.bitAnd(3).toVar();
  const [low, high] = [lane.equal(0).select(x, y), lane.equal(2).select(z, w)];
  const weight = lane.lessThan(2).select(low, high).toVar();
  point.position.addAssign(move.xyz.mul(weight));
  point.normal?.addAssign(delta(1).xyz.mul(weight));
}
