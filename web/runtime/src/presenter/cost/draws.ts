// The list of a frame's draws. While the frame is drawn they are only noted; names are found
// afterwards, so that looking costs the frame little.

import type {
  InstancedBufferGeometry,
  Material,
  Mesh,
  Object3D,
  WebGPURenderer,
} from "three/webgpu";
import { CLUSTER_ATTRIBUTE } from "../pulling.js";
import type { Span } from "../spans.js";

/** `Draw` in crates/capture/src/cost.rs. */
export interface Draw {
  /** `shadow`, with its cascade if it has one; `view`; `post`; or `offscreen`, for any other target. */
  pass: string;
  /** The models and shapes in it, the path of a view script's object, or a post pass. */
  name: string;
  instances: number;
  triangles: number;
  /** If the draw is one of Trefoil's batches, the meshes in it, those of most triangles first. */
  meshes: Share[];
}

export interface Share {
  name: string;
  instances: number;
  triangles: number;
}

/** One call of the graphics API. */
export interface Noted {
  pass: string;
  object: Object3D;
  instances: number;
  triangles: number;
  /** Of a batch, two words for each cluster: its thing, and its first triangle. */
  clusters: ArrayLike<number> | undefined;
}

/** The rows of the table of triangles that a mesh takes. */
export interface Named extends Span {
  name: string;
}

/** What the presenter is doing when it renders. */
export type Phase = "offscreen" | "shadow" | "view";

/** The bits of a cluster's second word that are a row of the table of triangles. */
const TRIANGLE_MASK = 2 ** 22 - 1;
/** How many of a batch's meshes its name has. */
const NAMED_MESHES = 2;

/** Notes each draw that has a pass, until the function that it returns is called. */
export function noteDraws(
  { info }: WebGPURenderer,
  noted: Noted[],
  passOf: (object: Object3D) => string | undefined,
): () => void {
  const { update } = info;
  info.update = (object, count, instances) => {
    const before = info.render.triangles;
    update.call(info, object, count, instances);
    const pass = passOf(object);
    if (!pass) return;
    const geometry = (object as Mesh<InstancedBufferGeometry>).geometry;
    const clusters = geometry.getAttribute(CLUSTER_ATTRIBUTE)?.array.slice(0, 2 * instances);
    const triangles = Math.round(info.render.triangles - before);
    noted.push({ pass, object, instances, triangles, clusters });
  };
  return () => {
    info.update = update;
  };
}

/** The pass in which `object` is being drawn. `scene` is the game's. */
export function passOf(
  { info }: WebGPURenderer,
  phase: Phase,
  scene: Object3D,
  object: Object3D,
): string {
  const call = info.currentCall;
  if (!call || !("scene" in call)) return phase;
  const override = "overrideMaterial" in call.scene ? call.scene.overrideMaterial : undefined;
  if (phase === "shadow" || (override && "isShadowPassMaterial" in (override as Material))) {
    return call.camera.name ? `shadow, ${call.camera.name}` : "shadow";
  }
  if (phase !== "view" || call.scene === scene) return phase;
  return "isQuadMesh" in object ? "post" : "offscreen";
}

export function describe(noted: readonly Noted[], meshes: Named[]): Draw[] {
  meshes.sort((a, b) => a.first - b.first);
  return noted.map(({ pass, object, instances, triangles, clusters }) => {
    if (!clusters) return { pass, name: nameOf(object), instances, triangles, meshes: [] };
    const shares = sharesOf(clusters, triangles / instances, meshes);
    const names = shares.slice(0, NAMED_MESHES).map(({ name }) => name.replace(/^.*\//, ""));
    const more = shares.length > NAMED_MESHES ? ` and ${shares.length - NAMED_MESHES} more` : "";
    const things = shares.reduce((sum, it) => sum + it.instances, 0);
    return { pass, name: names.join(", ") + more, instances: things, triangles, meshes: shares };
  });
}

function sharesOf(clusters: ArrayLike<number>, clusterTriangles: number, meshes: Named[]): Share[] {
  const shares = new Map<string, { things: Set<number>; triangles: number }>();
  for (let at = 0; at < clusters.length; at += 2) {
    const name = meshAt(meshes, clusters[at + 1] & TRIANGLE_MASK)?.name ?? "A mesh that is gone";
    const share = shares.get(name) ?? { things: new Set(), triangles: 0 };
    shares.set(name, share);
    share.things.add(clusters[at]);
    share.triangles += clusterTriangles;
  }
  return Array.from(shares, ([name, { things, triangles }]) => ({
    name,
    instances: things.size,
    triangles,
  })).sort((a, b) => b.triangles - a.triangles);
}

/** `meshes` are in the order of their rows. */
function meshAt(meshes: Named[], row: number): Named | undefined {
  let [low, high] = [0, meshes.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (meshes[middle].first + meshes[middle].rows <= row) low = middle + 1;
    else high = middle;
  }
  return meshes[low]?.first <= row ? meshes[low] : undefined;
}

/** The names from the scene down, which for a view script's object begin with the view's id. */
function nameOf(object: Object3D): string {
  const { material, geometry } = object as Mesh;
  const materialName = Array.isArray(material) ? "" : material.name;
  if (materialName === "Background.material") return "Sky";
  const names = [
    object.name || materialName || geometry.type.replace(/(Buffer)?Geometry$/, "") || object.type,
  ];
  for (let above = object.parent; above?.parent; above = above.parent) {
    if (above.name) names.unshift(above.name);
  }
  return names.join(" / ");
}
