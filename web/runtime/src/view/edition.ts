// One loading of a project's view scripts, from their modules to the last thing that they added.

import * as THREE from "three/webgpu";
import { Camera, type Object3D, type Scene } from "three/webgpu";
import { Fault } from "../../../sdk/src/runtime/fault.ts";
import type { ViewDefinition } from "./api.js";
import { Reporter } from "./reporter.js";
import { type Host, Stage } from "./stage.js";

/** `Views` in crates/script, less the code. */
export interface Manifest {
  entries: string[];
  lines: Record<string, number[] | undefined>;
}

/** The module "trefoil/view", as crates/script/src/compiler/views writes it. */
interface ViewModule {
  host: { define(view: ViewDefinition): void; sdk(): object };
}

/** What a view can set on the scene itself. */
const SETTINGS = [
  "background",
  "backgroundNode",
  "environment",
  "environmentNode",
  "fog",
  "fogNode",
  "overrideMaterial",
] as const satisfies (keyof Scene)[];

export class Edition {
  readonly #host: Host;
  readonly #entries: string[];
  readonly #base: URL;
  readonly #reporter: Reporter;
  readonly #defined: { view: ViewDefinition; at: Error }[] = [];
  readonly #stages: Stage[] = [];
  /** What views added straight to the scene. */
  readonly #added = new Set<Object3D>();
  #settings: Partial<Scene> | undefined;

  constructor(host: Host, { entries, lines }: Manifest, number: number) {
    this.#host = host;
    this.#entries = entries;
    this.#base = new URL(host.viewUrl(number), document.baseURI);
    this.#reporter = new Reporter(this.#base, lines, host.onProblem);
  }

  get ids(): string[] {
    return this.#stages.map((stage) => stage.id);
  }

  get ready(): Promise<unknown> {
    return Promise.all(this.#stages.map((stage) => stage.ready));
  }

  /** Runs the modules. One that fails is reported, and the others go on. */
  async import(): Promise<void> {
    const load = (path: string) =>
      import(new URL(path.split("/").map(encodeURIComponent).join("/"), this.#base).href);
    let isLinked = false;
    for (const path of this.#entries) {
      try {
        if (!isLinked) {
          const { host }: ViewModule = await load("trefoil/view.js");
          host.define = (view) => this.#define(view);
          host.sdk = () => this.#host.reader.sdk(THREE);
          isLinked = true;
        }
        await load(path);
      } catch (thrown) {
        this.#reporter.unloadable(path, thrown);
      }
    }
  }

  start(): void {
    const { scene } = this.#host.presenter;
    this.#settings = Object.fromEntries(SETTINGS.map((name) => [name, scene[name]]));
    scene.addEventListener("childadded", this.#noteAdded);
    for (const { view, at } of this.#defined) {
      const report = (thrown: unknown) => this.#reporter.failed(view.id, thrown, at);
      this.#stages.push(new Stage(this.#host, view, report));
    }
  }

  afterTick(): void {
    for (const stage of this.#stages) stage.afterTick();
  }

  beforeRender(alpha: number, delta: number): void {
    const time = this.#host.reader.time(alpha, delta);
    for (const stage of this.#stages) stage.moveFollowers(alpha);
    for (const stage of this.#stages) stage.beforeRender(time);
  }

  /** Keeps quiet from now on: it is about to be replaced, and may not fit the new scripts. */
  retire(): void {
    this.#reporter.isMuted = true;
  }

  reportUndrawable(thrown: unknown): void {
    this.#reporter.undrawable(thrown);
  }

  /** Ends each view and sets it up anew. Its module does not run again. */
  restart(): void {
    const { isMuted } = this.#reporter;
    this.#takeDown();
    this.#reporter.isMuted = isMuted;
    this.start();
  }

  stop(): void {
    this.#takeDown();
    this.#reporter.stop();
  }

  #takeDown(): void {
    const { presenter, resources } = this.#host;
    const { scene } = presenter;
    // Gathered first, since a cleanup may take things out of the scene and not dispose of them.
    const used = this.#settings && resources.of([...this.#added, SETTINGS.map((it) => scene[it])]);
    this.#reporter.isMuted = false;
    for (const stage of this.#stages.splice(0).reverse()) stage.stop();
    if (!used) return;
    scene.removeEventListener("childadded", this.#noteAdded);
    for (const object of this.#added) {
      object.removeFromParent();
      // The game's camera is put in the scene to carry things, and outlasts them.
      if (object instanceof Camera) object.clear();
    }
    this.#added.clear();
    Object.assign(scene, this.#settings);
    resources.release(used);
  }

  readonly #noteAdded = ({ child }: { child: Object3D }) => this.#added.add(child);

  #define(view: ViewDefinition): void {
    const refuse = (cause: string, remedy: string) => new Fault("T0812", cause, remedy);
    if (typeof view?.id !== "string" || typeof view.setup !== "function") {
      const remedy = 'Write `defineView({ id: "name", setup({ root }) { ... } })`.';
      throw refuse("A view needs an `id` and a `setup` function.", remedy);
    }
    if (this.#defined.some((other) => other.view.id === view.id)) {
      throw refuse(`Two views have the id "${view.id}".`, "Give each its own.");
    }
    if (this.#settings) {
      const remedy = "Move `defineView` to the top level of the script.";
      throw refuse(`"${view.id}" is declared after the views have started.`, remedy);
    }
    this.#defined.push({ view, at: new Error() });
  }
}
