// Turns glTF materials into the few that draw clusters. Factors (colour, roughness, metalness,
// emission) travel with the mesh, so only textures, alpha mode, sidedness and the
// further layers of a physical material tell two apart.

import {
  context,
  materialAnisotropy,
  materialColor,
  materialEmissive,
  materialMetalness,
  materialRoughness,
  output,
  screenCoordinate,
  texture,
  textureMatrix,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import {
  DoubleSide,
  type MeshBasicMaterial,
  MeshBasicNodeMaterial,
  MeshPhysicalMaterial,
  MeshPhysicalNodeMaterial,
  type MeshStandardMaterial,
  MeshStandardNodeMaterial,
  NoBlending,
  type Node,
  NodeMaterial,
  Vector2,
} from "three/webgpu";
import { SharedMaps, uvSets } from "./maps.js";
import { type Detail, pulled, pullVertex, type Tables } from "./pulling.js";

/** What GLTFLoader makes: a basic material is an unlit one. */
export type SourceMaterial = MeshStandardMaterial | MeshBasicMaterial;

/** What draws one source in one pass. */
export interface Variants {
  plain: NodeMaterial;
  /** For things whose opacity is below one. A source that is blended anyway needs none. */
  faded?: NodeMaterial;
}

/** The factors of glTF's further extensions. Those of refraction are not drawn. */
const LAYERS = [
  "anisotropy",
  "anisotropyRotation",
  "bumpScale",
  "clearcoat",
  "clearcoatRoughness",
  "ior",
  "iridescence",
  "iridescenceIOR",
  "iridescenceThicknessMaximum",
  "iridescenceThicknessMinimum",
  "sheen",
  "sheenColor",
  "sheenRoughness",
  "specularColor",
  "specularIntensity",
] as const;

export function isLit(material: SourceMaterial): material is MeshStandardMaterial {
  return "roughness" in material;
}

/** Nothing, where the cheaper standard material draws the same: exporters often write defaults. */
function layersOf(source: SourceMaterial) {
  if (!(source instanceof MeshPhysicalMaterial)) return undefined;
  const pick = (material: MeshPhysicalMaterial) => ({
    ...Object.fromEntries(LAYERS.map((name) => [name, Reflect.get(material, name)])),
    clearcoatNormalScale: flipped(material.clearcoatNormalScale),
  });
  const isPlain =
    JSON.stringify(pick(source)) === JSON.stringify(pick(new MeshPhysicalMaterial())) &&
    !source.specularColorMap &&
    !source.specularIntensityMap;
  return isPlain ? undefined : pick(source);
}

/** Tangents come from screen-space derivatives, whose bitangent is the opposite of glTF's. */
function flipped({ x }: Vector2): Vector2 {
  return new Vector2(x, -x);
}

/**
 * Keeps as many of every 3 × 3 texels of the shadow map as the opacity asks for. The sun's filter
 * is as wide, so the shadow is faint and shows no pattern.
 */
function screenDoor(): Node<"bool"> {
  const { x, y } = screenCoordinate.xy.floor();
  const rank = x.add(y).mod(3).mul(3).add(x.mod(3));
  return pulled.opacity.mul(9).greaterThan(rank.add(0.5));
}

export class Materials {
  readonly #known = new Map<string, Variants>();
  readonly #maps = new SharedMaps();
  // Shared by every material, so that Three.js builds each kind of shader once.
  readonly #vertices = new Map<string, Node<"vec3">>();
  // `materialColor` has an alpha when the material has a map, which its type does not say.
  readonly #color = vec4(materialColor as Node as Node<"vec4">).mul(pulled.color);
  readonly #roughness = materialRoughness.mul(pulled.roughness);
  readonly #metalness = materialMetalness.mul(pulled.metalness);
  readonly #emission = materialEmissive.mul(pulled.emission).add(pulled.glow);
  readonly #anisotropy = vec2(materialAnisotropy).mul(vec2(1, -1));
  // The opacity comes after the alpha test, so that a cut-out keeps its outline as it fades.
  readonly #solid = vec4(output.rgb, pulled.opacity);
  readonly #glass = vec4(output.rgb, output.a.mul(pulled.opacity));
  readonly #attributes = context({
    getAttribute: (name: string) => ({ uv: pulled.uv, uv1: pulled.secondUv })[name] ?? null,
  });

  constructor(private readonly tables: Tables) {}

  /** The materials that draw `source` for the camera. */
  view(source: SourceMaterial, isRigged: boolean): Variants {
    const maps = this.#maps.of(source);
    const { side, transparent, alphaTest } = source;
    const strengths = isLit(source) && [source.normalScale.x, source.aoMapIntensity];
    const textures = Object.entries(maps).map(([name, map]) => [name, map.uuid]);
    const layers = layersOf(source);
    return this.#share(
      [isRigged, side, transparent, alphaTest, strengths, textures, layers],
      () => {
        const create = () => {
          const material = isLit(source) ? this.#lit(source, layers) : this.#unlit();
          material.positionNode = this.#vertex("shaded", isRigged, uvSets(source).length > 1);
          material.colorNode = this.#color;
          material.outputNode = transparent ? this.#glass : this.#solid;
          material.contextNode = this.#attributes;
          return Object.assign(material, maps, { side, alphaTest });
        };
        if (transparent)
          return { plain: Object.assign(create(), { transparent, depthWrite: false }) };
        return {
          // With no blending, Three.js writes the same shader for both, so a fade compiles none.
          plain: Object.assign(create(), { blending: NoBlending }),
          faded: Object.assign(create(), { transparent: true, forceSinglePass: true }),
        };
      },
    );
  }

  /** The materials that draw `source` for the sun; a blended one casts no shadow. */
  shadow(source: SourceMaterial, isRigged: boolean): Variants | undefined {
    if (source.transparent) return undefined;
    const cutout = source.alphaTest > 0 ? this.#maps.of(source).map : undefined;
    return this.#share(["shadow", isRigged, cutout && [cutout.uuid, source.alphaTest]], () => {
      const vertex = (detail: Detail) => this.#vertex(detail, isRigged, cutout?.channel === 1);
      if (!cutout) {
        return {
          plain: caster(vertex("outline"), null),
          faded: caster(vertex("faded"), screenDoor()),
        };
      }
      const uv = textureMatrix(cutout).mul(
        vec3(cutout.channel ? pulled.secondUv : pulled.uv, 1),
      ).xy;
      const isSolid = texture(cutout, uv).a.mul(pulled.color.a).greaterThan(source.alphaTest);
      const both = caster(vertex("cutout"), isSolid.and(screenDoor()));
      return { plain: both, faded: both };
    });
  }

  dispose(): void {
    for (const { plain, faded } of this.#known.values()) {
      plain.dispose();
      faded?.dispose();
    }
    this.#maps.dispose();
  }

  #vertex(detail: Detail, isRigged: boolean, hasSecondUv: boolean): Node<"vec3"> {
    const pull = { detail, isRigged, hasSecondUv };
    const key = JSON.stringify(pull);
    const vertex = this.#vertices.get(key) ?? pullVertex(this.tables, pull);
    this.#vertices.set(key, vertex);
    return vertex;
  }

  #unlit(): NodeMaterial {
    // Every node material adds its `emissiveNode`, though only the lit ones declare it.
    return Object.assign(new MeshBasicNodeMaterial(), { emissiveNode: pulled.glow });
  }

  #lit(source: MeshStandardMaterial, layers: object | undefined): NodeMaterial {
    const factors = { roughness: 1, metalness: 1, emissive: "#fff" };
    const material = layers
      ? Object.assign(new MeshPhysicalNodeMaterial(factors), layers)
      : new MeshStandardNodeMaterial(factors);
    if (material instanceof MeshPhysicalNodeMaterial && material.anisotropy > 0) {
      material.anisotropyNode = this.#anisotropy;
    }
    material.roughnessNode = this.#roughness;
    material.metalnessNode = this.#metalness;
    material.emissiveNode = this.#emission;
    material.aoMapIntensity = source.aoMapIntensity;
    material.normalScale = flipped(source.normalScale);
    return material;
  }

  #share(identity: unknown, create: () => Variants): Variants {
    const key = JSON.stringify(identity);
    const variants = this.#known.get(key) ?? create();
    this.#known.set(key, variants);
    return variants;
  }
}

function caster(vertex: Node<"vec3">, mask: Node<"bool"> | null): NodeMaterial {
  const material = new NodeMaterial();
  // Both sides, so that planes and open meshes cast shadows too.
  material.shadowSide = DoubleSide;
  material.positionNode = vertex;
  material.maskNode = mask;
  return material;
}
