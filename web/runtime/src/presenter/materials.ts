// Turns glTF materials into the few that draw clusters. Factors (colour, roughness, metalness,
// emission) travel with the mesh, so only textures, alpha mode and sidedness tell two apart.

import {
  context,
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
  type MeshStandardMaterial,
  MeshStandardNodeMaterial,
  NoBlending,
  type Node,
  NodeMaterial,
  type Texture,
} from "three/webgpu";
import { pulled, pullVertex, type Tables } from "./pulling.js";

/** What GLTFLoader makes: a basic material is an unlit one. */
export type SourceMaterial = MeshStandardMaterial | MeshBasicMaterial;

/** What draws one source in one pass. */
export interface Variants {
  plain: NodeMaterial;
  /** For things whose opacity is below one. A source that is blended anyway needs none. */
  faded?: NodeMaterial;
}

const MAPS = ["map", "normalMap", "roughnessMap", "metalnessMap", "emissiveMap", "aoMap"] as const;
type Maps = Partial<Record<(typeof MAPS)[number], Texture>>;

export function isLit(material: SourceMaterial): material is MeshStandardMaterial {
  return "roughness" in material;
}

/** A vertex has one set of texture coordinates: the one that the first texture uses. */
export function uvChannel(material: SourceMaterial): number {
  return texturesOf(material)[0]?.[1].channel ?? 0;
}

function texturesOf(material: SourceMaterial): [keyof Maps, Texture][] {
  const slots: Partial<Record<keyof Maps, Texture | null>> = material;
  return MAPS.flatMap((name) => {
    const map = slots[name];
    return map ? [[name, map] as [keyof Maps, Texture]] : [];
  });
}

function usableMaps(material: SourceMaterial): Maps {
  const channel = uvChannel(material);
  return Object.fromEntries(texturesOf(material).filter(([, map]) => map.channel === channel));
}

/** Equal for two textures that sample alike, even when one is a copy of the other. */
function describe(map: Texture): unknown {
  const { source, wrapS, wrapT, magFilter, minFilter, offset, repeat, rotation } = map;
  return [source.uuid, wrapS, wrapT, magFilter, minFilter, offset, repeat, rotation];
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
  readonly #vertex;
  // Shared by every material, so that Three.js builds each kind of shader once.
  // `materialColor` has an alpha when the material has a map, which its type does not say.
  readonly #color = vec4(materialColor as Node as Node<"vec4">).mul(pulled.color);
  readonly #roughness = materialRoughness.mul(pulled.roughness);
  readonly #metalness = materialMetalness.mul(pulled.metalness);
  readonly #emission = materialEmissive.mul(pulled.emission).add(pulled.glow);
  // The opacity comes after the alpha test, so that a cut-out keeps its outline as it fades.
  readonly #solid = vec4(output.rgb, pulled.opacity);
  readonly #glass = vec4(output.rgb, output.a.mul(pulled.opacity));
  readonly #attributes = context({
    getAttribute: (name: string) => (name.startsWith("uv") ? pulled.uv : null),
  });

  constructor(tables: Tables) {
    this.#vertex = {
      outline: pullVertex(tables, "outline"),
      faded: pullVertex(tables, "faded"),
      cutout: pullVertex(tables, "cutout"),
      shaded: pullVertex(tables, "shaded"),
    };
  }

  /** The materials that draw `source` for the camera. */
  view(source: SourceMaterial): Variants {
    const maps = usableMaps(source);
    const { side, transparent, alphaTest } = source;
    const strengths = isLit(source) && [source.normalScale.x, source.aoMapIntensity];
    const textures = Object.entries(maps).map(([name, map]) => [name, describe(map)]);
    return this.#share([side, transparent, alphaTest, strengths, textures], () => {
      const create = () => {
        const material = isLit(source) ? this.#lit(source) : this.#unlit();
        material.positionNode = this.#vertex.shaded;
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
    });
  }

  /** The materials that draw `source` for the sun; a blended one casts no shadow. */
  shadow(source: SourceMaterial): Variants | undefined {
    if (source.transparent) return undefined;
    const cutout = source.alphaTest > 0 ? source.map : null;
    return this.#share(["shadow", cutout && [describe(cutout), source.alphaTest]], () => {
      const vertex = this.#vertex;
      if (!cutout) {
        return { plain: caster(vertex.outline, null), faded: caster(vertex.faded, screenDoor()) };
      }
      const uv = textureMatrix(cutout).mul(vec3(pulled.uv, 1)).xy;
      const isSolid = texture(cutout, uv).a.mul(pulled.color.a).greaterThan(source.alphaTest);
      const both = caster(vertex.cutout, isSolid.and(screenDoor()));
      return { plain: both, faded: both };
    });
  }

  dispose(): void {
    for (const { plain, faded } of this.#known.values()) {
      plain.dispose();
      faded?.dispose();
    }
  }

  #unlit(): NodeMaterial {
    // Every node material adds its `emissiveNode`, though only the lit ones declare it.
    return Object.assign(new MeshBasicNodeMaterial(), { emissiveNode: pulled.glow });
  }

  #lit(source: MeshStandardMaterial): NodeMaterial {
    const material = new MeshStandardNodeMaterial({ roughness: 1, metalness: 1, emissive: "#fff" });
    material.roughnessNode = this.#roughness;
    material.metalnessNode = this.#metalness;
    material.emissiveNode = this.#emission;
    material.aoMapIntensity = source.aoMapIntensity;
    // Tangents come from screen-space derivatives, whose bitangent is the opposite of glTF's.
    material.normalScale.set(source.normalScale.x, -source.normalScale.x);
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
