// Point and spot lights. They are one Three.js light, whose shader looks up the lamps that Rust has
// binned at a point of the world. So a lamp that comes or goes never recompiles anything, and
// neither the camera nor the size of the target matters.

import {
  cameraViewMatrix,
  countTrailingZeros,
  If,
  int,
  ivec2,
  ivec3,
  Loop,
  positionWorld,
  renderGroup,
  smoothstep,
  textureLoad,
  uint,
  uintBitsToFloat,
  uniform,
  vec3,
  vec4,
} from "three/tsl";
import {
  AnalyticLightNode,
  DataArrayTexture,
  Light,
  type LightingModel,
  type LightingModelReflectedLight,
  type Node,
  type NodeBuilder,
  type NodeFrame,
  NodeUpdateType,
  RGBAIntegerFormat,
  UnsignedIntType,
} from "three/webgpu";
import type { Shared } from "../directory.js";
import { LAMP_LINES, MAX_PAGES, PAGE_LINES, PAGE_WIDTH } from "./source.js";

const PAGE_WORDS = PAGE_WIDTH * PAGE_LINES * 4;

export class Lamps extends Light {
  readonly #words = new Uint32Array(MAX_PAGES * PAGE_WORDS);
  readonly pages = new DataArrayTexture(this.#words, PAGE_WIDTH, PAGE_LINES, MAX_PAGES);
  readonly pageCount = uniform(0, "int").setGroup(renderGroup);
  readonly slabsPerMetre = uniform(0).setGroup(renderGroup);
  /** That of the lamps in `pages`. */
  readonly #stamp = new Uint32Array(2);

  constructor() {
    super();
    this.name = "Lamps";
    this.pages.format = RGBAIntegerFormat;
    this.pages.type = UnsignedIntType;
    this.pages.needsUpdate = true;
  }

  /** Only the pages in use travel, and only when the lamps are not those of the last frame. */
  update(key: Shared, pages: Shared): void {
    const { words } = key;
    if (words[1] === this.#stamp[0] && words[2] === this.#stamp[1]) return;
    this.#stamp[0] = words[1];
    this.#stamp[1] = words[2];
    const count = pages.length / PAGE_WORDS;
    this.pageCount.value = count;
    if (count === 0) return;
    this.slabsPerMetre.value = key.floats[0];
    this.#words.set(pages.words);
    for (let page = 0; page < count; page++) this.pages.addLayerUpdate(page);
    this.pages.needsUpdate = true;
  }

  override dispose(): void {
    super.dispose();
    this.pages.dispose();
  }
}

interface LightingContext {
  lightingModel: LightingModel;
  reflectedLight: Record<keyof LightingModelReflectedLight, Node<"vec3">>;
}

/** The bits that two texels share. Three.js's types allow that only of single words. */
function both(a: Node, b: Node): Node<"uvec4"> {
  return (a as Node<"uint">).bitAnd(b as Node<"uint">) as Node as Node<"uvec4">;
}

class LampsNode extends AnalyticLightNode<Lamps> {
  readonly #lamps: Lamps;
  readonly #pages;

  constructor(lamps: Lamps) {
    super(lamps);
    this.updateType = NodeUpdateType.RENDER;
    this.#lamps = lamps;
    this.#pages = textureLoad(lamps.pages);
  }

  /** Three.js looks at no texture of an ordinary object that stands still. */
  override update({ renderer }: NodeFrame): undefined {
    renderer?.initTexture(this.#lamps.pages);
  }

  override setup(builder: NodeBuilder): undefined {
    const { lightingModel, reflectedLight } = builder.context as LightingContext;
    // Sums of their own: a variable first used inside the loop would be reset inside it.
    const sums = { directDiffuse: vec3(0).toVar(), directSpecular: vec3(0).toVar() };
    this.#eachLamp((row) => {
      const place = row(0);
      const toLamp = place.xyz.sub(positionWorld).toVar();
      const squared = toLamp.dot(toLamp).toVar();
      const reached = squared.div(place.w.mul(place.w)).toVar();
      If(reached.lessThan(1), () => {
        const [power, aim] = [row(1), row(2)];
        const direction = toLamp.normalize().toVar();
        const cone = smoothstep(power.w, aim.w, direction.dot(aim.xyz).negate());
        // The inverse square, windowed to reach zero at the lamp's range, as in glTF.
        const falloff = reached.mul(reached).oneMinus().pow2().div(squared.max(0.01));
        const lightColor = power.rgb.mul(cone.mul(falloff)).toVar();
        const lightDirection = cameraViewMatrix.mul(vec4(direction, 0)).xyz.toVar();
        const into = { ...reflectedLight, ...sums };
        const input = { lightDirection, lightColor, lightNode: this, reflectedLight: into };
        lightingModel.direct(input, builder);
      });
    });
    reflectedLight.directDiffuse.addAssign(sums.directDiffuse);
    reflectedLight.directSpecular.addAssign(sums.directSpecular);
  }

  /**
   * Shader code: visits the lamps that all three of a point's slabs have. A lamp's rows are
   * (position, range), (candela, outer cosine) and (direction, inner cosine).
   */
  #eachLamp(visit: (row: (index: number) => Node<"vec4">) => void): void {
    const { pageCount, slabsPerMetre } = this.#lamps;
    const slab = ivec3(positionWorld.mul(slabsPerMetre).floor()).toVar();
    Loop(pageCount, ({ i: page }) => {
      const read = (x: Node<"int">, line: Node<"int"> | number): Node =>
        textureLoad(this.#pages, ivec2(x.bitAnd(PAGE_WIDTH - 1), line)).depth(page);
      const [x, y, z] = [slab.x, slab.y, slab.z].map((at, axis) => read(at, LAMP_LINES + axis));
      const mask = both(both(x, y), z).toVar();
      const first = int(0).toVar();
      const hasAny: Node = mask.x.bitOr(mask.y).bitOr(mask.z).bitOr(mask.w).notEqual(uint(0));
      // A `while`, which Three.js has and its types lack. The words pass through the first place,
      // so that one loop serves for all their bits.
      Loop(hasAny as Node<"int">, () => {
        If(mask.x.equal(uint(0)), () => {
          mask.assign(mask.yzwx);
          first.addAssign(32);
        }).Else(() => {
          const bit = int(countTrailingZeros(mask.x) as Node as Node<"uint">);
          const texel = first.add(bit).mul(LAMP_LINES).toVar();
          mask.x.assign(mask.x.bitAnd(mask.x.sub(uint(1))));
          visit((index) => {
            const at = texel.add(index).toVar();
            const words = read(at, at.shiftRight(Math.log2(PAGE_WIDTH)));
            return (uintBitsToFloat(words as Node<"uint">) as Node as Node<"vec4">).toVar();
          });
        });
      });
    });
  }
}

Lamps.registerNode(LampsNode);
