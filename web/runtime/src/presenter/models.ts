// Loads cooked models. GLTFLoader reads their accessors and materials, and builds no objects and no
// clips: the nodes are walked here, by the indices that the rig knows them by.

import type { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import type { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import {
  LoadingManager,
  Matrix4,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  Quaternion,
  Vector3,
} from "three/webgpu";
import type { Slices } from "./cost/slices.js";
import type { Model, Piece } from "./flatten.js";
import type { Images } from "./images.js";
import type { SourceMaterial } from "./materials.js";
import { type Attribute, type Attributes, counting, type Primitive, toRows } from "./rows.js";

/** Of glass that transmits all light: enough to keep its highlights. */
const GLASS_OPACITY = 0.25;
/** By glTF's `mode`. The cooker has unrolled strips, fans and loops. */
const CORNERS: Partial<Record<number, 1 | 2>> = { 0: 1, 1: 2 };
const DEFAULT_MATERIAL = new MeshStandardMaterial({ roughness: 1, metalness: 1 });

/** What GLTFLoader calls of the decoder. Only published models need the real one. */
const MESHOPT = {
  supported: true,
  async decodeGltfBufferAsync(...view: Parameters<typeof MeshoptDecoder.decodeGltfBufferAsync>) {
    const { MeshoptDecoder } = await import("three/addons/libs/meshopt_decoder.module.js");
    return MeshoptDecoder.decodeGltfBufferAsync(...view);
  },
};

type Accessors = Record<string, number>;

interface NodeJson {
  children?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  mesh?: number;
  skin?: number;
  weights?: number[];
  extras?: { lod?: number };
  extensions?: { EXT_mesh_gpu_instancing?: { attributes: Accessors } };
}

interface PrimitiveJson {
  attributes: Accessors;
  indices?: number;
  material?: number;
  mode?: number;
  targets?: Accessors[];
  extras?: { lods?: number[] };
}

/** The parts of a glTF document that are read here. */
interface Document {
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: NodeJson[];
  meshes?: { primitives: PrimitiveJson[]; weights?: number[] }[];
  skins?: { joints: number[]; inverseBindMatrices?: number }[];
}

/** The default scene of the GLB at `url`, which is fetched unless given. Its images lie beside it. */
export async function loadModel(
  url: string,
  images: Images,
  slices: Slices,
  given?: ArrayBuffer,
): Promise<Model> {
  const bytes = given ?? (await download(images.locate(url)));
  let roots: number[] = [];
  const loader = new GLTFLoader(new LoadingManager().addHandler(/^/, images))
    // Only its `load` is called.
    .setKTX2Loader(images as unknown as KTX2Loader)
    .setMeshoptDecoder(MESHOPT as unknown as typeof MeshoptDecoder)
    .register(({ json }) => {
      const { scenes, scene = 0 }: Document = json;
      roots = scenes?.[scene]?.nodes ?? [];
      Object.assign(json, { scenes: [], animations: [], cameras: [] });
      return { name: "TREFOIL_data_only" };
    });
  const folder = url.slice(0, url.lastIndexOf("/") + 1);
  const { parser } = await loader.parseAsync(bytes, folder);
  return new Reader(parser, slices, roots).pieces();
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

class Reader {
  readonly #document: Document;
  /** `modelFromNode` of the scene's nodes. */
  readonly #places = new Map<number, Matrix4>();
  readonly #primitives = new Map<PrimitiveJson, Promise<Primitive>>();

  constructor(
    private readonly parser: GLTFParser,
    private readonly slices: Slices,
    roots: number[],
  ) {
    this.#document = parser.json;
    for (const root of roots) this.#places.set(root, new Matrix4());
    // Each entry holds its parent's place until the loop comes to it.
    for (const [index, place] of this.#places) {
      const { matrix, translation, rotation, scale, children = [] } = this.#node(index);
      place.multiply(matrix ? new Matrix4().fromArray(matrix) : trs(translation, rotation, scale));
      for (const child of children) this.#places.set(child, place.clone());
    }
  }

  async pieces(): Promise<Model> {
    const ofNodes = Array.from(this.#places, ([node, place]) => this.#piecesOf(node, place));
    return (await Promise.all(ofNodes)).flat();
  }

  async #piecesOf(node: number, place: Matrix4): Promise<Piece[]> {
    const json = this.#node(node);
    const mesh = this.#document.meshes?.[json.mesh ?? -1];
    if (!mesh) return [];
    const [primitives, joints = [place], instances = [undefined]] = await Promise.all([
      Promise.all(mesh.primitives.map((primitive) => this.#primitive(primitive))),
      this.#joints(json),
      this.#instances(json),
    ]);
    const weights = json.weights ?? mesh.weights ?? [];
    const shared = { node, joints, weights, level: json.extras?.lod };
    return instances.flatMap((meshFromInstance) =>
      primitives.map((primitive) => ({ ...shared, primitive, meshFromInstance })),
    );
  }

  async #joints(node: NodeJson): Promise<Matrix4[] | undefined> {
    const skin = this.#document.skins?.[node.skin ?? -1];
    const binds = await this.#accessor(skin?.inverseBindMatrices);
    return skin?.joints.map((joint, index) => {
      const matrix = new Matrix4().fromArray(item(binds, index) ?? new Matrix4().elements);
      return matrix.premultiply(this.#places.get(joint) ?? new Matrix4());
    });
  }

  async #instances({ extensions }: NodeJson): Promise<Matrix4[] | undefined> {
    const accessors = extensions?.EXT_mesh_gpu_instancing?.attributes;
    if (!accessors) return undefined;
    const { TRANSLATION, ROTATION, SCALE } = await this.#attributes(accessors);
    return Array.from({ length: (TRANSLATION ?? ROTATION ?? SCALE)?.count ?? 0 }, (_, index) =>
      trs(item(TRANSLATION, index), item(ROTATION, index), item(SCALE, index)),
    );
  }

  #primitive(json: PrimitiveJson): Promise<Primitive> {
    const pending = this.#primitives.get(json) ?? this.#readPrimitive(json);
    this.#primitives.set(json, pending);
    return pending;
  }

  async #readPrimitive(json: PrimitiveJson): Promise<Primitive> {
    const [own = DEFAULT_MATERIAL, attributes, targets, lists] = await Promise.all([
      this.#dependency<SourceMaterial>("material", json.material),
      this.#attributes(json.attributes),
      Promise.all((json.targets ?? []).map((target) => this.#attributes(target))),
      Promise.all([json.indices, ...(json.extras?.lods ?? [])].map((it) => this.#accessor(it))),
    ]);
    const corners = CORNERS[json.mode ?? -1] ?? 3;
    const lods = lists.map((list) => {
      const all = list
        ? Uint32Array.from(list.array)
        : counting(0, attributes.POSITION?.count ?? 0);
      return all.subarray(0, all.length - (all.length % corners));
    });
    // With no coordinates there are no tangents for it to follow.
    if (own instanceof MeshPhysicalMaterial && !attributes.TEXCOORD_0) own.anisotropy = 0;
    const material = corners === 3 ? blendGlass(own) : wire(own);
    return this.slices.run(() => toRows({ material, corners, attributes, targets, lods }));
  }

  async #attributes(accessors: Accessors): Promise<Attributes> {
    const entries = Object.entries(accessors);
    const read = entries.map(async ([name, index]) => [name, await this.#accessor(index)]);
    return Object.fromEntries(await Promise.all(read));
  }

  #accessor(index: number | undefined): Promise<Attribute | undefined> {
    return this.#dependency("accessor", index);
  }

  async #dependency<Kind>(kind: string, index: number | undefined): Promise<Kind | undefined> {
    return index === undefined ? undefined : this.parser.getDependency(kind, index);
  }

  #node(index: number): NodeJson {
    return this.#document.nodes?.[index] ?? {};
  }
}

function item(attribute: Attribute | undefined, index: number): number[] | undefined {
  const lanes = attribute && { length: attribute.itemSize };
  return lanes && Array.from(lanes, (_, lane) => attribute.getComponent(index, lane));
}

function trs(translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]): Matrix4 {
  const turn = new Quaternion().fromArray(rotation);
  return new Matrix4().compose(new Vector3(...translation), turn, new Vector3(...scale));
}

/** Nothing here refracts, and a window is better blended than solid. */
function blendGlass(material: SourceMaterial): SourceMaterial {
  if (material instanceof MeshPhysicalMaterial && material.transmission > 0) {
    material.transparent = true;
    material.opacity *= 1 - material.transmission * (1 - GLASS_OPACITY);
    material.transmission = 0;
  }
  return material;
}

/** Points and lines are unlit. They cast no shadow, and as blended things they fade without a mask. */
function wire({ color, map, opacity, transparent }: SourceMaterial): SourceMaterial {
  return new MeshBasicMaterial({
    color,
    map,
    opacity: transparent ? opacity : 1,
    transparent: true,
    wireframe: true,
  });
}
