// One running view: the context that its `setup` gets, and all that must end with it.

import { Group } from "three/webgpu";
import { Fault } from "../../../sdk/src/runtime/fault.ts";
import { guardMembers } from "../../../sdk/src/runtime/guard.ts";
import type { Presenter } from "../presenter/index.js";
import { messageOf, type Problem } from "../problem.js";
import type { FrameInfo, FrameTime, PassBuilder, ViewContext, ViewDefinition } from "./api.js";
import { Followers } from "./followers.js";
import type { Reader } from "./reader.js";
import type { Resources } from "./resources.js";

/** What views need of a game. */
export interface Host {
  presenter: Presenter;
  reader: Reader;
  resources: Resources;
  /** The address, ending in a slash, of the view modules. It must differ for each edition. */
  viewUrl(edition: number): string;
  onProblem(problem: Problem): void;
}

type Owned = Parameters<ViewContext["own"]>[0];

export class Stage {
  readonly id: string;
  /** Resolves when its `setup` has finished or failed. */
  ready: Promise<unknown> = Promise.resolve();
  readonly #host: Host;
  readonly #report: (thrown: unknown) => void;
  readonly #ended = new AbortController();
  readonly #owned: Owned[] = [];
  readonly #frameCallbacks = new Set<(frame: FrameInfo) => void>();
  /** Those callbacks, until one comes or goes. */
  #listed: ((frame: FrameInfo) => void)[] | undefined;
  readonly #listeners = new Set<{ name: string; listener(event: never): void }>();
  readonly #followers: Followers;

  /** Sets the view up. */
  constructor(host: Host, view: ViewDefinition, report: (thrown: unknown) => void) {
    this.id = view.id;
    this.#host = host;
    this.#report = report;
    this.#followers = new Followers(host, () => this.#owned);
    const finish = (cleanup: unknown) => {
      if (typeof cleanup === "function") this.#own(cleanup as () => void);
    };
    this.#attempt(() => {
      const result = view.setup(this.#context());
      if (!(result instanceof Promise)) return finish(result);
      // An ended view's fetches reject, as they were told to.
      this.ready = result.then(finish, (thrown) => this.#ended.signal.aborted || report(thrown));
    });
  }

  afterTick(): void {
    if (this.#listeners.size === 0) return;
    const listeners = [...this.#listeners];
    const events = this.#host.reader.events(listeners.map(({ name }) => name));
    listeners.forEach((entry, index) => {
      for (const event of events[index] ?? []) {
        if (this.#listeners.has(entry)) this.#attempt(() => entry.listener(event as never));
      }
    });
  }

  moveFollowers(alpha: number): void {
    this.#followers.move(alpha, this.#report);
  }

  beforeRender(time: FrameTime): void {
    if (this.#frameCallbacks.size === 0) return;
    const { delta, tick, alpha, elapsed } = time;
    const frame = { delta, tick, alpha, elapsed, camera: this.#host.presenter.camera };
    // A copy, or a callback that subscribes anew, as for `requestAnimationFrame`, would never end.
    this.#listed ??= [...this.#frameCallbacks];
    const callbacks = this.#listed;
    for (let index = 0; index < callbacks.length; index++) {
      const callback = callbacks[index];
      try {
        if (this.#frameCallbacks.has(callback)) callback(frame);
      } catch (thrown) {
        this.#report(thrown);
      }
    }
  }

  stop(): void {
    this.#ended.abort();
    for (const thing of this.#owned.splice(0).reverse()) this.#end(thing);
    this.#followers.sweep();
  }

  #context(): ViewContext {
    const { presenter, reader } = this.#host;
    const { renderer, scene } = presenter;
    const { signal } = this.#ended;
    const root = new Group();
    root.name = this.id;
    // Followers are beside the root, so that a view is free to move it.
    scene.add(root, this.#followers.group);
    const overlay = this.#own(document.createElement("div"));
    overlay.className = "view-overlay";
    overlay.dataset.view = this.id;
    const earlier = renderer.domElement.parentElement?.querySelectorAll(".view-overlay") ?? [];
    ([...earlier].at(-1) ?? renderer.domElement).after(overlay);
    const subscribe = <T>(set: Set<T>, entry: T) => {
      set.add(entry);
      this.#listed = undefined;
      return () => {
        set.delete(entry);
        this.#listed = undefined;
      };
    };
    const events: ViewContext["events"] = {
      on: (event, listener) =>
        subscribe(this.#listeners, { name: reader.nameOf(event, "event"), listener }),
    };
    guardMembers(events, "A view's `events`", "Listen with `events.on`, and emit with `send`.");
    return {
      renderer,
      scene,
      get camera() {
        return presenter.camera;
      },
      root,
      canvas: renderer.domElement,
      overlay,
      signal,
      world: reader.world,
      query: reader.query,
      events,
      follow: (entity, onGone) => this.#followers.add(entity, onGone),
      send(event, values) {
        if (!signal.aborted) reader.send(event, values);
      },
      onFrame: (callback) => subscribe(this.#frameCallbacks, callback),
      addPass: (build) => this.#addPass(build),
      quality: presenter.picture.quality,
      own: (thing) => {
        const canEnd =
          typeof thing === "function" ||
          thing instanceof Element ||
          typeof thing?.dispose === "function";
        if (canEnd) return this.#own(thing);
        const remedy = "Give it a function that ends the thing, as in `own(() => gui.destroy())`.";
        throw new Fault("T0311", "`own` was given something that has no `dispose`.", remedy);
      },
      assetUrl(path) {
        const url = reader.assetUrl(path);
        if (url) return url;
        const remedy = 'Write the whole path of a model, an image or a font, as "assets/sky.png".';
        throw new Fault("T0814", `${path} is not one of this game's assets.`, remedy);
      },
    };
  }

  #addPass(build: PassBuilder): () => void {
    if (typeof build !== "function") {
      const remedy =
        "Give it one that returns a colour in TSL, as in `addPass(({ picture }) => picture)`.";
      throw new Fault("T0311", "`addPass` was given something that is not a function.", remedy);
    }
    // Where it was added is the place to name, if what it throws has none in a script.
    const { stack: place } = new Error();
    const report = (thrown: unknown) => {
      const cause = `Its pass of the post stack is left out: ${messageOf(thrown)}`;
      const fault = new Fault("T2311", cause, "Fix the function that `addPass` is given.");
      fault.stack = `${thrown instanceof Error ? thrown.stack : ""}\n${place}`;
      this.#report(fault);
    };
    const { picture } = this.#host.presenter;
    if (!picture.mayHaveStack) {
      this.#host.onProblem({
        code: "T2312",
        severity: "warning",
        cause: `The view "${this.id}" adds a pass, which is not drawn: no level has a post stack.`,
        remedy: 'Give an entity the component "PostStack": { "passes": ["custom"] }.',
      });
    }
    return this.#own(picture.customPasses.add({ name: this.id, build, report }));
  }

  #own<T extends Owned>(thing: T): T {
    // An async setup can outlive its view.
    if (this.#ended.signal.aborted) this.#end(thing);
    else this.#owned.push(thing);
    return thing;
  }

  #end(thing: Owned): void {
    this.#attempt(() => {
      if (thing instanceof Element) thing.remove();
      else if (typeof thing === "function") thing();
      else this.#host.resources.end(thing);
    });
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      this.#report(thrown);
    }
  }
}
