// Turns glTF materials into the few that draw clusters. Factors (colour, roughness, metalness,
// emission) travel with the mesh, so only textures, alpha mode, sidedness and the
// further layers of a physical material tell two apart.

import {
  float,
  materialColor,
  materialEmissive,
  materialMetalness,
  materialRoughness,
  output,
  screenCoordinate,
  texture,
  textureMatrix,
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
  type Texture,
} from "three/webgpu";
import { pulledCoordinates } from "./coordinates.js";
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

/**
 * Where a blended material's alpha is above this, it is drawn solid. Whole characters are exported as
 * blended for the sake of their eyelashes, and would show their own insides.
 */
const SOLID_ALPHA = 0.9;

/** How a material meets what lies behind it. */
interface Coat {
  transparent: boolean;
  alphaTest: number;
  /** Whether it leaves out what is solid, which another coat has drawn. */
  isFringe: boolean;
}

function coatsOf({ transparent, alphaTest, opacity, wireframe }: SourceMaterial): Coat[] {
  const isFringe = transparent && opacity > SOLID_ALPHA && !wireframe;
  const own = { transparent, alphaTest, isFringe };
  return isFringe ? [own, { transparent: false, alphaTest: SOLID_ALPHA, isFringe: false }] : [own];
}

/** The factors of glTF's further extensions. Those of refraction are not drawn. */
const LAYERS = [
  "anisotropy",
  "anisotropyRotation",
  "bumpScale",
  "clearcoat",
  "clearcoatNormalScale",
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
  const pick = (material: MeshPhysicalMaterial) =>
    Object.fromEntries(LAYERS.map((name) => [name, Reflect.get(material, name)]));
  const isPlain =
    JSON.stringify(pick(source)) === JSON.stringify(pick(new MeshPhysicalMaterial())) &&
    !source.specularColorMap &&
    !source.specularIntensityMap;
  return isPlain ? undefined : pick(source);
}

/**
 * Keeps as many of every 3 × 3 texels of the shadow map as the opacity asks for. The sun's filter
 * is as wide, so the shadow is faint and shows no pattern.
 */
function screenDoor(opacity: Node<"float">): Node<"bool"> {
  const { x, y } = screenCoordinate.xy.floor();
  const rank = x.add(y).mod(3).mul(3).add(x.mod(3));
  // Not quite a half, or rounding would mottle the shadow at an opacity of exactly a half.
  return opacity.mul(9).greaterThan(rank.add(0.47));
}

export class Materials {
  readonly #known = new Map<string, Variants>();
  readonly maps = new SharedMaps();
  // Shared by every material, so that Three.js builds each kind of shader once.
  readonly #vertices = new Map<string, Node<"vec3">>();
  // `materialColor` has an alpha when the material has a map, which its type does not say.
  readonly #color = vec4(materialColor as Node as Node<"vec4">).mul(pulled.color);
  readonly #roughness = materialRoughness.mul(pulled.roughness);
  readonly #metalness = materialMetalness.mul(pulled.metalness);
  readonly #emission = materialEmissive.mul(pulled.emission).add(pulled.glow);
  // The opacity comes after the alpha test, so that a cut-out keeps its outline as it fades.
  readonly #solid = vec4(output.rgb, pulled.opacity);
  readonly #glass = vec4(output.rgb, output.a.mul(pulled.opacity));
  readonly #fringe = this.#color.a.lessThanEqual(SOLID_ALPHA);
  readonly #attributes = pulledCoordinates();

  constructor(private readonly tables: Tables) {}

  /** The materials that draw `source` for the camera. Each of the list draws all its triangles. */
  view(source: SourceMaterial, isRigged: boolean): Variants[] {
    return coatsOf(source).map((coat) => this.#coat(source, coat, isRigged));
  }

  /** The materials that draw `source` for the sun. A blended one's shadow is as faint as it is. */
  shadow(source: SourceMaterial, isRigged: boolean): Variants | undefined {
    const { transparent, alphaTest, wireframe } = source;
    if (wireframe) return undefined;
    const hasAlpha = transparent || alphaTest > 0;
    const map = hasAlpha ? this.maps.of(source).map : undefined;
    return this.#share(["shadow", isRigged, transparent, alphaTest, map?.uuid], () => {
      const vertex = (detail: Detail) => this.#vertex(detail, isRigged, map?.channel === 1);
      if (!hasAlpha) {
        return {
          plain: caster(vertex("outline"), null),
          faded: caster(vertex("faded"), screenDoor(pulled.opacity)),
        };
      }
      const alpha = map ? alphaOf(map).mul(pulled.color.a) : pulled.color.a;
      const cover = transparent ? alpha : float(alpha.greaterThan(alphaTest));
      const both = caster(vertex("cutout"), screenDoor(cover.mul(pulled.opacity)));
      return { plain: both, faded: both };
    });
  }

  dispose(): void {
    for (const { plain, faded } of this.#known.values()) {
      plain.dispose();
      faded?.dispose();
    }
    this.maps.dispose();
  }

  #coat(source: SourceMaterial, coat: Coat, isRigged: boolean): Variants {
    const maps = this.maps.of(source);
    const [{ side }, { transparent, alphaTest, isFringe }] = [source, coat];
    const strengths = isLit(source) && [source.normalScale.x, source.aoMapIntensity];
    const textures = Object.entries(maps).map(([name, map]) => [name, map.uuid]);
    const layers = layersOf(source);
    const create = () => {
      const material = isLit(source) ? this.#lit(source, layers) : this.#unlit();
      material.positionNode = this.#vertex("shaded", isRigged, uvSets(source).length > 1);
      material.colorNode = this.#color;
      material.maskNode = isFringe ? this.#fringe : null;
      material.outputNode = transparent ? this.#glass : this.#solid;
      material.contextNode = this.#attributes;
      return Object.assign(material, maps, { side, alphaTest });
    };
    return this.#share([isRigged, side, coat, strengths, textures, layers], () => {
      if (transparent)
        return { plain: Object.assign(create(), { transparent, depthWrite: false }) };
      return {
        // With no blending, Three.js writes the same shader for both, so a fade compiles none.
        plain: Object.assign(create(), { blending: NoBlending }),
        faded: Object.assign(create(), { transparent: true, forceSinglePass: true }),
      };
    });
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
    material.roughnessNode = this.#roughness;
    material.metalnessNode = this.#metalness;
    material.emissiveNode = this.#emission;
    material.aoMapIntensity = source.aoMapIntensity;
    material.normalScale = source.normalScale;
    return material;
  }

  #share(identity: unknown, create: () => Variants): Variants {
    const key = JSON.stringify(identity);
    const variants = this.#known.get(key) ?? create();
    this.#known.set(key, variants);
    return variants;
  }
}

function alphaOf(map: Texture): Node<"float"> {
  const uv = vec3(map.channel ? pulled.secondUv : pulled.uv, 1);
  return texture(map, textureMatrix(map).mul(uv).xy).a;
}

function caster(vertex: Node<"vec3">, mask: Node<"bool"> | null): NodeMaterial {
  const material = new NodeMaterial();
  // Both sides, so that planes and open meshes cast shadows too.
  material.side = DoubleSide;
  material.blending = NoBlending;
  material.positionNode = vertex;
  material.maskNode = mask;
  return material;
}
