// Loads cooked models. An image that several of them embed is decoded and uploaded once, which
// also lets a whole kit that shares an atlas share a draw.

import {
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from "three/addons/loaders/GLTFLoader.js";
import { Mesh, MeshPhysicalMaterial, type Object3D, type Texture } from "three/webgpu";

const ANISOTROPY = 8;
/** Of glass that transmits all light: enough to keep its highlights. */
const GLASS_OPACITY = 0.25;

/** The parts of a glTF document that identify a texture. */
interface Document {
  textures?: { source?: number; sampler?: number }[];
  images?: { bufferView?: number }[];
  samplers?: { wrapS?: number; wrapT?: number; magFilter?: number; minFilter?: number }[];
}

/** Two 32-bit multiplicative hashes. `crypto.subtle` is missing on pages served over HTTP. */
function fingerprint(bytes: Uint8Array): string {
  let [low, high] = [0x811c9dc5, bytes.length];
  for (let at = 0; at < bytes.length; at++) {
    low = Math.imul(low ^ (bytes[at] ?? 0), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x2c1b3c6d);
  }
  return `${low} ${high}`;
}

export class ModelLoader {
  readonly #textures = new Map<string, Promise<Texture>>();
  readonly #loader = new GLTFLoader().register((parser) => this.#sharing(parser));

  /** The default scene of the GLB at `url`. */
  async load(url: string): Promise<Object3D> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const { scene } = await this.#loader.parseAsync(await response.arrayBuffer(), "");
    if (!scene) throw new Error("it has no scene");
    scene.traverse(blendGlass);
    return scene;
  }

  dispose(): void {
    for (const pending of this.#textures.values()) void pending.then((map) => map?.dispose());
  }

  #sharing(parser: GLTFParser): GLTFLoaderPlugin {
    const document: Document = parser.json;
    return {
      name: "TREFOIL_shared_textures",
      loadTexture: (index) => {
        const { source = -1, sampler = -1 } = document.textures?.[index] ?? {};
        const view = document.images?.[source]?.bufferView;
        if (view === undefined) return null;
        const { wrapS, wrapT, magFilter, minFilter } = document.samplers?.[sampler] ?? {};
        return parser.loadBufferView(view).then((bytes) => {
          const key = [fingerprint(new Uint8Array(bytes)), wrapS, wrapT, magFilter, minFilter];
          return this.#share(key.join(), () => parser.loadTexture(index));
        });
      },
    };
  }

  #share(key: string, load: () => Promise<Texture>): Promise<Texture> {
    const pending = this.#textures.get(key) ?? load().then(sharpen);
    this.#textures.set(key, pending);
    return pending;
  }
}

/** Nothing here refracts, and a window is better blended than solid. */
function blendGlass(object: Object3D): void {
  const material: unknown = object instanceof Mesh && object.material;
  if (!(material instanceof MeshPhysicalMaterial) || material.transmission === 0) return;
  material.transparent = true;
  material.opacity *= 1 - material.transmission * (1 - GLASS_OPACITY);
  material.transmission = 0;
}

/** GLTFLoader gives null, whatever its types say, for an image that it cannot decode. */
function sharpen(map: Texture): Texture {
  if (map) map.anisotropy = ANISOTROPY;
  return map;
}
