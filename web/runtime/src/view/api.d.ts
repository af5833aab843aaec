// The module "trefoil/view", which the scripts under scripts/view/ import. They run only in a
// browser, with all of Three.js and the DOM, and reach the simulation only through `send`.

import type {
  Group,
  Node,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  TextureNode,
  WebGPURenderer,
} from "three/webgpu";

/** The id of an entity, the same as in simulation scripts. */
export type Entity = number;

type Fields = Readonly<Record<string, { readonly types?: { input: unknown; copy: unknown } }>>;

/** A component, resource or event, imported from "trefoil" or from a simulation script. */
export interface Handle<Kind extends string, F extends Fields = Fields> {
  readonly kind: Kind;
  readonly name: string;
  /** Only for the type checker. */
  readonly types?: F;
}
/** A record as a plain object. Vectors have `x`, `y` and `z`, so Three.js's `copy` takes them. */
export type Copy<F extends Fields> = {
  readonly [K in keyof F]: NonNullable<F[K]["types"]>["copy"];
};
/** Values for some fields. The others take their defaults. */
export type Values<F extends Fields> = {
  readonly [K in keyof F]?: NonNullable<F[K]["types"]>["input"];
};

/** The simulation after its last tick. Every answer is a copy, so nothing here can change it. */
export interface ViewWorld {
  /** The entity with this id in the level, or else the first with this name. */
  find(idOrName: string): Entity | null;
  /** Every entity with this tag. */
  tagged(tag: string): Entity[];
  /** Whether the entity is in the world. */
  exists(entity: Entity | null): boolean;
  /** The entity's name; "" if it has none. */
  name(entity: Entity | null): string;
  /** The entity's parent, if it has one. */
  parent(entity: Entity | null): Entity | null;
  /** Whether the entity has the component. */
  has(entity: Entity | null, component: Handle<"component">): boolean;
  /**
   * The entity's component; undefined if it has none, or is gone.
   * @example
   * onFrame(() => {
   *   const health = world.get(world.find("player"), Health);
   *   overlay.textContent = health ? `${health.current} / ${health.max}` : "";
   * });
   */
  get<F extends Fields>(
    entity: Entity | null,
    component: Handle<"component", F>,
  ): Copy<F> | undefined;
  /**
   * A resource, such as `Origin`.
   * @example
   * // Scenery under `root` stays in place when the origin shifts.
   * onFrame(() => root.position.copy(world.resource(Origin)).negate());
   */
  resource<F extends Fields>(resource: Handle<"resource", F>): Copy<F>;
}

/** For each entity that has all of `components`: a copy of each, then the entity. */
export type ViewQuery = <C extends readonly [Handle<"component">, ...Handle<"component">[]]>(
  ...components: C
) => [...{ [I in keyof C]: C[I] extends Handle<"component", infer F> ? Copy<F> : never }, Entity][];

/** The simulation's events. */
export interface ViewEvents {
  /**
   * Calls `listener` once for each such event, just after the tick that emitted it, however many
   * ticks fall in a frame. Gives a function that stops it.
   * @example
   * events.on(Damaged, ({ entity }) => {
   *   if (entity === world.find("player")) overlay.animate({ background: ["#f008", "#f000"] }, 300);
   * });
   */
  on<F extends Fields>(event: Handle<"event", F>, listener: (event: Copy<F>) => void): () => void;
}

/** A group that has the pose with which an entity is drawn, in every frame. */
export interface Follower extends Group {
  /** The entity that it follows. */
  readonly entity: Entity | null;
  /** Whether the entity has been destroyed. The group has then left the scene. */
  readonly gone: boolean;
}

/** When a frame is drawn. */
export interface FrameTime {
  /** Real seconds since the last frame, also while the game is paused. */
  readonly delta: number;
  /** Seconds of game time at the moment that is drawn. It stands still during a pause. */
  readonly elapsed: number;
  /** How many ticks have run. */
  readonly tick: number;
  /** How far the picture stands from the tick before the last (0) to the last (1). */
  readonly alpha: number;
}

/** What `onFrame` tells its callback. */
export interface FrameInfo extends FrameTime {
  /** The camera of this frame, already aimed. */
  readonly camera: PerspectiveCamera | OrthographicCamera;
}

/** The name of a quality tier. */
export type Tier = "low" | "medium" | "high" | "ultra";

/** The quality tier in force. It can change between any two frames. */
export interface QualityInfo {
  /** Its name. */
  readonly tier: Tier;
  /** Why that one: nothing said otherwise, the address asked, the player chose, or it was measured. */
  readonly reason: "default" | "asked" | "chosen" | "probe" | "tuner";
  /** The most particles that the game should show. It is for views to keep to. */
  readonly particles: number;
}

/** What a pass of the post stack works on. */
export interface PassInput {
  /**
   * The picture so far, at this pixel, as the screen would show it: in sRGB, from 0 to 1. `sample`
   * reads it elsewhere, with `uv()` running from the top left. Its alpha is the engine's.
   */
  readonly picture: TextureNode;
  /** How far ahead of the camera the solid at this pixel is, or that at another place, in metres. */
  readonly distance: (place?: Node<"vec2">) => Node<"float">;
  /** The picture's width and height, in pixels. */
  readonly size: Node<"vec2">;
}

/** Gives a pixel's new colour. It is called each time that the stack is put together. */
export type PassBuilder = (input: PassInput) => Node;

/** The argument of a view's `setup`. */
export interface ViewContext {
  /** The renderer that draws the game. */
  readonly renderer: WebGPURenderer;
  /** The game's scene, with its sky, fog, lights and shadows. */
  readonly scene: Scene;
  /** The camera that is drawing now. The game can switch to another: `onFrame` gives each frame's. */
  readonly camera: PerspectiveCamera | OrthographicCamera;
  /** This view's own group in the scene. */
  readonly root: Group;
  /** The canvas that the game is drawn on. */
  readonly canvas: HTMLCanvasElement;
  /** This view's own element over the picture. Only buttons, links and fields take the pointer. */
  readonly overlay: HTMLElement;
  /** Aborted when the view ends. Give it to `fetch` and to `addEventListener`. */
  readonly signal: AbortSignal;
  /** Reads components and resources. */
  readonly world: ViewWorld;
  /**
   * Lists the entities that have some components.
   * @example
   * onFrame(() => {
   *   const living = query(Health).filter(([health]) => !health.dead);
   *   overlay.textContent = `${living.length} left`;
   * });
   */
  readonly query: ViewQuery;
  /** Hears the simulation's events. */
  readonly events: ViewEvents;
  /**
   * A group in the scene that follows `entity`. When the entity is destroyed, `onGone` is called,
   * and what is still in the group is removed, and later disposed of.
   * @example
   * import { Mesh, MeshBasicNodeMaterial, TorusGeometry } from "three/webgpu";
   * const halo = new Mesh(new TorusGeometry(0.3, 0.03), new MeshBasicNodeMaterial({ color: "gold" }));
   * halo.rotateX(Math.PI / 2).position.y = 2;
   * follow(world.find("player")).add(halo);
   */
  follow(entity: Entity | null, onGone?: (follower: Follower) => void): Follower;
  /**
   * Emits an event at the start of the next tick. It is recorded, so a replay has it too.
   * @example
   * const button = overlay.appendChild(document.createElement("button"));
   * button.textContent = "Ouch";
   * button.onclick = () => send(Damage, { target: world.find("player"), amount: 10 });
   */
  send<F extends Fields>(event: Handle<"event", F>, values?: Values<F>): void;
  /**
   * Calls `callback` just before each frame is rendered. Gives a function that stops it.
   * @example
   * onFrame(({ delta }) => root.rotateY(delta));
   */
  onFrame(callback: (frame: FrameInfo) => void): () => void;
  /**
   * Puts a pass in the slot `custom` of the level's `PostStack`, after those that are there. Gives
   * a function that takes it out. One that throws is reported and left out.
   * @example
   * import { mix, uniform, uv } from "three/tsl";
   * const hurt = uniform(0);
   * addPass(({ picture }) => mix(picture, picture.sample(uv().add(0.01)), hurt));
   * events.on(Damaged, () => (hurt.value = 0.5));
   * onFrame(({ delta }) => (hurt.value = Math.max(hurt.value - delta, 0)));
   */
  addPass(build: PassBuilder): () => void;
  /**
   * The quality tier, for a view to do less on a slow device. The simulation never sees it.
   * @example
   * onFrame(() => (root.visible = quality.tier !== "low"));
   */
  readonly quality: QualityInfo;
  /**
   * Ends `thing` with the view: disposes of it, calls it if it is a function, or removes it if it
   * is an element. It is for what is not in the scene, such as controls or a render target.
   * @example
   * const timer = setInterval(() => console.log(renderer.info.render.drawCalls), 1000);
   * own(() => clearInterval(timer));
   */
  own<T extends { dispose(): void } | Element | (() => void)>(thing: T): T;
  /** Where a file under assets/ is served. Three.js's loaders take the path itself. */
  assetUrl(path: string): string;
}

/** Called when a view ends. */
export type Cleanup = () => void;

/** A part of the picture or the page. */
export interface ViewDefinition {
  /** A name for messages, unique among the views. */
  readonly id: string;
  /** Runs when the game starts, and again after each save. It may be `async`, and return a cleanup. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most setups return nothing.
  setup(context: ViewContext): Cleanup | void | Promise<Cleanup | void>;
}

/**
 * Declares a view, at the top level of a script under scripts/view/.
 * @example
 * import { Mesh, MeshStandardNodeMaterial } from "three/webgpu";
 * import { TeapotGeometry } from "three/addons/geometries/TeapotGeometry.js";
 * import { color, oscSine } from "three/tsl";
 *
 * defineView({
 *   id: "teapot",
 *   setup({ root }) {
 *     const material = new MeshStandardNodeMaterial();
 *     material.emissiveNode = color("tomato").mul(oscSine());
 *     root.add(new Mesh(new TeapotGeometry(0.5), material));
 *   },
 * });
 */
export function defineView(view: ViewDefinition): void;
