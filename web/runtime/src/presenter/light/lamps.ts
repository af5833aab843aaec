// Point and spot lights. They are one Three.js light whose shader loops over a list, so a lamp
// that comes or goes never recompiles anything.

import {
  If,
  Loop,
  positionView,
  renderGroup,
  smoothstep,
  uniform,
  uniformArray,
  vec3,
} from "three/tsl";
import {
  AnalyticLightNode,
  Light,
  type LightingModel,
  type LightingModelReflectedLight,
  type Node,
  type NodeBuilder,
  type NodeFrame,
  NodeUpdateType,
  Vector3,
  Vector4,
} from "three/webgpu";

const MAX_LAMPS = 16;
const LAMP_FLOATS = 12;
const ROWS = LAMP_FLOATS / 4;

export class Lamps extends Light {
  /** For each lamp: (position, range), (candela, outer cosine), (direction, inner cosine). */
  readonly data = new Float32Array(MAX_LAMPS * LAMP_FLOATS);
  lampCount = 0;

  update(lamps: Float32Array): void {
    this.data.set(lamps);
    this.lampCount = lamps.length / LAMP_FLOATS;
  }
}

interface LightingContext {
  lightingModel: LightingModel;
  reflectedLight: Record<keyof LightingModelReflectedLight, Node<"vec3">>;
}

class LampsNode extends AnalyticLightNode<Lamps> {
  /** `Lamps.data` in view space. */
  readonly #rows = Array.from({ length: MAX_LAMPS * ROWS }, () => new Vector4());
  readonly #list = uniformArray<"vec4">(this.#rows, "vec4");
  readonly #count = uniform(0, "int").setGroup(renderGroup);
  readonly #vector = new Vector3();

  constructor(lamps: Lamps) {
    super(lamps);
    this.updateType = NodeUpdateType.RENDER;
    this.#list.setGroup(renderGroup);
  }

  override update({ camera }: NodeFrame): undefined {
    if (!this.light || !camera) return;
    const { data, lampCount } = this.light;
    this.#count.value = lampCount;
    for (let index = 0; index < lampCount * ROWS; index++) {
      const vector = this.#vector.fromArray(data, index * 4);
      if (index % ROWS === 0) vector.applyMatrix4(camera.matrixWorldInverse);
      if (index % ROWS === 2) vector.transformDirection(camera.matrixWorldInverse);
      this.#rows[index]?.set(vector.x, vector.y, vector.z, data[index * 4 + 3] ?? 0);
    }
    this.#list.updateBuffer();
  }

  override setup(builder: NodeBuilder): undefined {
    const { lightingModel, reflectedLight } = builder.context as LightingContext;
    // Sums of their own: a variable first used inside the loop would be reset inside it.
    const sums = { directDiffuse: vec3(0).toVar(), directSpecular: vec3(0).toVar() };
    Loop(this.#count, ({ i }) => {
      const row = (offset: number) => this.#list.element(i.mul(ROWS).add(offset)).toVar();
      const place = row(0);
      const toLamp = place.xyz.sub(positionView).toVar();
      const squared = toLamp.dot(toLamp).toVar();
      const reached = squared.div(place.w.mul(place.w)).toVar();
      If(reached.lessThan(1), () => {
        const [power, aim] = [row(1), row(2)];
        const lightDirection = toLamp.normalize().toVar();
        const cone = smoothstep(power.w, aim.w, lightDirection.dot(aim.xyz).negate());
        // The inverse square, windowed to reach zero at the lamp's range, as in glTF.
        const falloff = reached.mul(reached).oneMinus().pow2().div(squared.max(0.01));
        const lightColor = power.rgb.mul(cone.mul(falloff)).toVar();
        const into = { ...reflectedLight, ...sums };
        const input = { lightDirection, lightColor, lightNode: this, reflectedLight: into };
        lightingModel.direct(input, builder);
      });
    });
    reflectedLight.directDiffuse.addAssign(sums.directDiffuse);
    reflectedLight.directSpecular.addAssign(sums.directSpecular);
  }
}

Lamps.registerNode(LampsNode);
