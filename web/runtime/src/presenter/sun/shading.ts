// Shader code that finds how much of the sun reaches a point. The cascades are uniforms and layers
// of one texture, so neither their number nor their size compiles anything.

import {
  Fn,
  float,
  If,
  Loop,
  normalWorld,
  positionWorld,
  renderGroup,
  shadowPositionWorld,
  smoothstep,
  texture,
  uniform,
  vec2,
  vec4,
} from "three/tsl";
import {
  type DepthTexture,
  type DirectionalLight,
  Matrix4,
  type Node,
  type NodeBuilder,
  type NodeFrame,
  ShadowBaseNode,
  type TextureNode,
} from "three/webgpu";
import type { Shared } from "../directory.js";
import { CASCADE, SHADOWS } from "../frame.js";

/** How far a surface steps out of its own shadow, in texels: about the filter's radius. */
const NORMAL_BIAS = 1.8;
const DEPTH_BIAS = 0.5;
/** `UNFADED` in crates/frame/src/shadows.rs. */
const UNFADED = 0.86;

const matrix = () => uniform(new Matrix4()).setGroup(renderGroup);

export class SunShadowNode extends ShadowBaseNode {
  readonly maps: TextureNode;
  /** Those of the last camera that saw the shadows. What is on none of them casts none. */
  layers = 1;
  readonly #count = uniform(0, "int").setGroup(renderGroup);
  readonly #texels = uniform(1).setGroup(renderGroup);
  /** Turns the world's axes into the maps' own, with Z toward the sun. */
  readonly #lightFromWorld = matrix();
  /** A column for each cascade, along those axes: its map's centre and radius. */
  readonly #boxes = matrix();
  /** The X and Y of its focus, that part's radius, and its reach. */
  readonly #foci = matrix();

  constructor(light: DirectionalLight, maps: DepthTexture) {
    super(light);
    this.maps = texture(maps);
  }

  /** The maps are drawn before the scene is, and not from within its render. */
  override updateBefore({ camera }: NodeFrame): undefined {
    this.layers = camera?.layers.mask ?? this.layers;
  }

  /** The index of the cascade that gives most of a fragment's shadow, or -1. */
  readonly cascade: Node<"float"> = Fn(() => {
    const place = this.#lightFromWorld.mul(vec4(positionWorld, 0)).xyz.toVar();
    const found = float(-1).toVar();
    Loop(this.#count, ({ i }) => {
      If(found.lessThan(0).and(this.#share(i, place).greaterThan(0.5)), () => {
        found.assign(float(i));
      });
    });
    return found;
  })();

  take({ floats, words }: Shared): void {
    this.#count.value = words[SHADOWS.count];
    this.#texels.value = words[SHADOWS.texels];
    const axes = this.#lightFromWorld.value.elements;
    for (let at = 0; at < 9; at++) axes[(at % 3) * 4 + Math.floor(at / 3)] = floats[at];
    const boxes = this.#boxes.value.elements;
    const foci = this.#foci.value.elements;
    for (let index = 0; index < this.#count.value; index++) {
      const cascade = SHADOWS.cascades + index * CASCADE.words;
      for (let axis = 0; axis < 3; axis++) {
        let centre = 0;
        let focus = 0;
        for (let part = 0; part < 3; part++) {
          centre += floats[axis * 3 + part] * floats[cascade + CASCADE.centre + part];
          focus += floats[axis * 3 + part] * floats[cascade + CASCADE.focus + part];
        }
        boxes[index * 4 + axis] = centre;
        foci[index * 4 + axis] = focus;
      }
      boxes[index * 4 + 3] = floats[cascade + CASCADE.radius];
      foci[index * 4 + 2] = floats[cascade + CASCADE.focusRadius];
      foci[index * 4 + 3] = floats[cascade + CASCADE.reach];
    }
  }

  override setup(builder: NodeBuilder): Node {
    return Fn(() => {
      this.setupShadowPosition(builder);
      const place = this.#lightFromWorld
        .mul(vec4(shadowPositionWorld as Node<"vec3">, 0))
        .xyz.toVar();
      const normal = this.#lightFromWorld.mul(vec4(normalWorld, 0)).xyz.toVar();
      // Each cascade takes its share of what the finer ones have left, and the rest is lit.
      const [lit, left] = [float(0).toVar(), float(1).toVar()];
      Loop(this.#count, ({ i }) => {
        const weight = left.mul(this.#share(i, place)).toVar();
        If(weight.greaterThan(0), () => {
          const seen = this.#lookUp(i, place, normal, builder.renderer.reversedDepthBuffer);
          lit.addAssign(seen.mul(weight));
          left.subAssign(weight);
        });
      });
      const light = lit.add(left).toVar();
      const { receivedShadowNode } = builder.material as {
        receivedShadowNode?: (light: Node) => Node;
      };
      return receivedShadowNode?.(light) ?? light;
    })();
  }

  /** One inside a cascade's focus, fading to zero at its edge. */
  #share(index: Node<"int">, place: Node<"vec3">): Node<"float"> {
    const focus = column(this.#foci, index);
    const { x, y } = place.xy.sub(focus.xy).abs().div(focus.z);
    const along = place.z.sub(column(this.#boxes, index).z).abs().div(focus.w);
    return smoothstep(UNFADED, 1, x.max(y).max(along)).oneMinus();
  }

  /** The mean of a square of three by three texels, from four filtered comparisons. */
  #lookUp(index: Node<"int">, place: Node<"vec3">, normal: Node<"vec3">, isReversed: boolean) {
    const box = column(this.#boxes, index).toVar();
    const texel = box.w.mul(2).div(this.#texels).toVar();
    const within = place
      .sub(box.xyz)
      .add(normal.mul(texel.mul(NORMAL_BIAS)))
      .toVar();
    const height = within.z.add(texel.mul(DEPTH_BIAS)).div(column(this.#foci, index).w.mul(2));
    const depth = (isReversed ? height : height.negate()).add(0.5).toVar();

    const at = vec2(within.x, within.y.negate()).div(texel).add(this.#texels.mul(0.5).sub(0.5));
    const [corner, part] = [at.floor().toVar(), at.fract().toVar()];
    const weights = [part.oneMinus().add(1).toVar(), part.add(1).toVar()];
    const taps = [weights[0].reciprocal().sub(0.5), part.div(weights[1]).add(1.5)].map((offset) =>
      corner.add(offset).div(this.#texels).toVar(),
    );
    let sum: Node<"float"> = float(0);
    for (const x of [0, 1]) {
      for (const y of [0, 1]) {
        const tap = texture<"float">(this.maps, vec2(taps[x].x, taps[y].y)).depth(index);
        sum = sum.add(tap.compare(depth).mul(weights[x].x, weights[y].y));
      }
    }
    return sum.div(9);
  }
}

function column(columns: ReturnType<typeof matrix>, index: Node<"int">): Node<"vec4"> {
  // A matrix can be indexed, which its type does not say.
  return (columns as unknown as { element(index: Node): Node<"vec4"> }).element(index);
}
