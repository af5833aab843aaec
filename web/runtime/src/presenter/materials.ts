// Turns glTF materials into the few that draw clusters. Factors (colour, roughness, metalness,
// emission) travel with the mesh, so only textures, alpha mode and sidedness tell two apart.

import {
  context,
  materialColor,
  materialEmissive,
  materialMetalness,
  materialRoughness,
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
  type Node,
  NodeMaterial,
  type Texture,
} from "three/webgpu";
import { pulled, pullVertex, type Tables } from "./pulling.js";

/** What GLTFLoader makes: a basic material is an unlit one. */
export type SourceMaterial = MeshStandardMaterial | MeshBasicMaterial;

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

export class Materials {
  readonly #known = new Map<string, NodeMaterial>();
  readonly #vertex;
  // Shared by every material, so that Three.js builds each kind of shader once.
  // `materialColor` has an alpha when the material has a map, which its type does not say.
  readonly #color = vec4(materialColor as Node as Node<"vec4">).mul(pulled.color);
  readonly #roughness = materialRoughness.mul(pulled.roughness);
  readonly #metalness = materialMetalness.mul(pulled.metalness);
  readonly #emission = materialEmissive.mul(pulled.emission);
  readonly #attributes = context({
    getAttribute: (name: string) => (name.startsWith("uv") ? pulled.uv : null),
  });

  constructor(tables: Tables) {
    this.#vertex = {
      outline: pullVertex(tables, "outline"),
      cutout: pullVertex(tables, "cutout"),
      shaded: pullVertex(tables, "shaded"),
    };
  }

  /** The material that draws `source` for the camera. */
  view(source: SourceMaterial): NodeMaterial {
    const maps = usableMaps(source);
    const { side, transparent, alphaTest } = source;
    const strengths = isLit(source) && [source.normalScale.x, source.aoMapIntensity];
    const textures = Object.entries(maps).map(([name, map]) => [name, describe(map)]);
    return this.#share([side, transparent, alphaTest, strengths, textures], () => {
      const material = isLit(source) ? this.#lit(source) : new MeshBasicNodeMaterial();
      Object.assign(material, maps, { side, transparent, alphaTest, depthWrite: !transparent });
      material.positionNode = this.#vertex.shaded;
      material.colorNode = this.#color;
      material.contextNode = this.#attributes;
      return material;
    });
  }

  /** The material that draws `source` for the sun; a blended one casts no shadow. */
  shadow(source: SourceMaterial): NodeMaterial | undefined {
    if (source.transparent) return undefined;
    const cutout = source.alphaTest > 0 ? source.map : null;
    return this.#share(["shadow", cutout && [describe(cutout), source.alphaTest]], () => {
      const material = new NodeMaterial();
      // Both sides, so that planes and open meshes cast shadows too.
      material.shadowSide = DoubleSide;
      material.positionNode = cutout ? this.#vertex.cutout : this.#vertex.outline;
      if (cutout) {
        const uv = textureMatrix(cutout).mul(vec3(pulled.uv, 1)).xy;
        material.maskNode = texture(cutout, uv).a.mul(pulled.color.a).greaterThan(source.alphaTest);
      }
      return material;
    });
  }

  dispose(): void {
    for (const material of this.#known.values()) material.dispose();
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

  #share(identity: unknown, create: () => NodeMaterial): NodeMaterial {
    const key = JSON.stringify(identity);
    const material = this.#known.get(key) ?? create();
    this.#known.set(key, material);
    return material;
  }
}
