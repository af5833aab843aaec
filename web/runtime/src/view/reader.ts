// The views' way to the engine: copies out, and messages in. The other end is crates/wasm/src/view.rs.

import { type Program, sdkOutsideTheGame } from "../../../sdk/src/host/outside.ts";
import { badValue, Fault } from "../../../sdk/src/runtime/fault.ts";
import { guardMembers, listing } from "../../../sdk/src/runtime/guard.ts";
import {
  type Json,
  recordFromEngine,
  recordToEngine,
  type Schema,
} from "../../../sdk/src/world/schema.ts";
import type { Engine, InitOutput } from "../../generated/trefoil_wasm.js";
import type { CookedModel } from "../presenter/frame.js";
import type { Entity, FrameTime, Handle, ViewQuery, ViewWorld } from "./api.js";

/** A position, a rotation and a scale. */
export const POSE_FLOATS = 10;
/** `EntityId::NONE`. */
const NO_ENTITY = 0xffffffff;

type Reply = { Ok: unknown } | { Err: { code: string; cause: string; remedy: string } };

function unwrap(json: string): unknown {
  const reply: Reply = JSON.parse(json);
  if ("Err" in reply) throw new Fault(reply.Err.code, reply.Err.cause, reply.Err.remedy);
  return reply.Ok;
}

/** GLTFLoader looks for a model's images beside the path that it was given, and not its address. */
const COOKED_IMAGE = /^(?:[^/:]+\/)*(([0-9a-f]{16})\.(?:png|jpeg|webp|avif|ktx2))$/;
/** KTX2Loader looks for its transcoder among the addons, and it lies beside the page. */
const TRANSCODER = /\/addons\/libs\/basis\/(basis_transcoder\.(js|wasm))$/;

export interface Urls {
  modelUrl(hash: string): string;
  fileUrl(hash: string): string;
  locate?(url: string): string;
}

export class Reader {
  #known: { program: Program; schemas: Map<string, Schema> } | undefined;
  #pose = new Float32Array(0);
  #assets: Map<string, string> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly exports: InitOutput,
    private readonly urls: Urls,
  ) {
    const remedy = `${listing(this.world)} To change the game, \`send\` it an event.`;
    guardMembers(this.world, "A view's `world`", remedy);
  }

  readonly world: ViewWorld = {
    find: (name) => this.#ask({ op: "find", name }) as Entity | null,
    tagged: (tag) => this.#ask({ op: "tagged", tag }) as Entity[],
    exists: (entity) => this.#entity(entity) !== null,
    name: (entity) => this.#entity(entity)?.name ?? "",
    parent: (entity) => this.#entity(entity)?.parent ?? null,
    has: (entity, component) => this.world.get(entity, component) !== undefined,
    get: (entity, handle) => {
      const component = this.nameOf(handle, "component");
      const record = this.#ask({ op: "get", entity: entity ?? NO_ENTITY, component });
      return record ? this.#copy(component, record) : undefined;
    },
    resource: (handle) => {
      const name = this.nameOf(handle, "resource");
      return this.#copy(name, this.#ask({ op: "resource", name }));
    },
  };

  readonly query: ViewQuery = (...handles) => {
    const components = handles.map((handle) => this.nameOf(handle, "component"));
    const rows = this.#ask({ op: "query", components }) as unknown[][];
    for (const row of rows) {
      for (const [at, name] of components.entries()) this.#copy(name, row[at]);
    }
    return rows as never;
  };

  /** For each of `names`, the events of the last tick. */
  events(names: string[]): Json[][] {
    const found = this.#ask({ op: "events", names }) as unknown[][];
    return names.map((name, at) => found[at].map((event) => this.#copy(name, event)));
  }

  /** Throws unless the game has such an event. */
  checkEvent(name: string): void {
    this.#ask({ op: "event", name });
  }

  send(handle: Handle<"event">, values: unknown): void {
    const event = this.nameOf(handle, "event");
    this.#ask({ op: "send", event, values: recordToEngine(this.#schemas.get(event), values) });
  }

  /** The `POSE_FLOATS` numbers of an entity that is there. They last until the next call. */
  pose(entity: Entity | null, alpha: number): Float32Array | undefined {
    const address = this.engine.viewPose(entity ?? NO_ENTITY, alpha);
    if (address === 0) return undefined;
    // When the memory grows, every array over it becomes empty.
    if (this.#pose.length === 0) {
      this.#pose = new Float32Array(this.exports.memory.buffer, address, POSE_FLOATS);
    }
    return this.#pose;
  }

  /** `POSE_FLOATS` numbers for each entity, which are NaN if it is gone. */
  poses(entities: (Entity | null)[], alpha: number): Float32Array {
    const poses = new Float32Array(entities.length * POSE_FLOATS).fill(Number.NaN);
    for (const [index, entity] of entities.entries()) {
      poses.set(this.pose(entity, alpha) ?? [], index * POSE_FLOATS);
    }
    return poses;
  }

  time(alpha: number, delta: number): FrameTime {
    const tick = this.engine.tick();
    return { delta, tick, alpha, elapsed: Math.max(tick - 1 + alpha, 0) / this.#program.tickRate };
  }

  assetUrl(path: string): string | undefined {
    if (!this.#assets) {
      const models = JSON.parse(this.engine.cookedModels()) as CookedModel[];
      const files = Object.entries(this.#ask({ op: "files" }) as Record<string, string>);
      this.#assets = new Map([
        ...models.map(({ path, hash }) => [path, this.urls.modelUrl(hash)] as const),
        ...files.map(([path, hash]) => [path, this.urls.fileUrl(hash)] as const),
      ]);
    }
    return this.#assets.get(path);
  }

  /** Where to find what a loader asks for: an asset, a model's image or the KTX2 transcoder. */
  resolve(url: string): string {
    const [, image, hash] = COOKED_IMAGE.exec(url) ?? [];
    const besideModels = image && hash && this.urls.modelUrl(hash).replace(/[^/]*$/, image);
    const file = besideModels ?? TRANSCODER.exec(url)?.[1];
    return this.assetUrl(url) ?? (file && (this.urls.locate?.(file) ?? file)) ?? url;
  }

  /** The module "trefoil", with the maths classes of `three`. */
  sdk(three: Parameters<typeof sdkOutsideTheGame>[2]): Json {
    return sdkOutsideTheGame(this.#program, this.exports.scriptMath, three);
  }

  nameOf<Kind extends string>(handle: Handle<Kind>, kind: Kind): string {
    if (handle?.kind === kind) return handle.name;
    throw badValue(`The ${kind}`, handle, `one that is imported from "trefoil" or from a script`);
  }

  /** Notes that the scripts or the assets have changed. */
  forgetSchemas(): void {
    this.#assets = undefined;
    this.#known = undefined;
  }

  get #program(): Program {
    return this.#know().program;
  }

  get #schemas(): Map<string, Schema> {
    return this.#know().schemas;
  }

  #know() {
    if (this.#known) return this.#known;
    const program = unwrap(this.engine.scriptRequest('{"op":"program"}')) as Program;
    const schemas = new Map(program.registry.schemas.map((schema) => [schema.name, schema]));
    this.#known = { program, schemas };
    return this.#known;
  }

  #entity(entity: Entity | null) {
    const found = this.#ask({ op: "entity", entity: entity ?? NO_ENTITY });
    return found as { name: string; parent: Entity | null } | null;
  }

  /** Gives a record, in place, the form that a simulation script's copy has. */
  #copy(name: string, record: unknown): never {
    const schema = this.#schemas.get(name);
    return (schema ? recordFromEngine(schema, record as Json) : record) as never;
  }

  #ask(request: Json): unknown {
    return unwrap(this.engine.viewRequest(JSON.stringify(request)));
  }
}
