// `@trefoil/runtime`: runs a published Trefoil game inside a page of your own.

import type { Object3D, OrthographicCamera, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { WebGPURenderer } from "three/webgpu";

/** Loads a game. No tick has run when it resolves. It rejects with a `TrefoilError`. */
export function mount(options: InCanvas): Promise<CanvasGame>;
export function mount(options: InScene | Unseen): Promise<MountedGame>;

/** What the library throws. Its `message` has the code, the cause and the remedy. */
export class TrefoilError extends Error {
  readonly problem: Problem;
}

export type Camera = PerspectiveCamera | OrthographicCamera;

/** A number that stands for an entity until it is destroyed. */
export type Entity = number;

/** The fields of a component, a resource or an event, where you name no type for them. */
export type Fields = Record<string, unknown>;

/** Something that is wrong, as the command line reports it too. */
export interface Problem {
  code: string;
  severity: "error" | "warning";
  file?: string | null;
  line?: number | null;
  column?: number | null;
  cause: string;
  remedy: string;
}

export type Tier = "low" | "medium" | "high" | "ultra";

/** The quality tier in force. It can change between any two frames. */
export interface Quality {
  readonly tier: Tier;
  readonly reason: "default" | "asked" | "chosen" | "probe" | "tuner";
  /** The most particles that the app should show. */
  readonly particles: number;
  /** Takes another from the next frame on. It is not remembered. */
  ask(choice: Tier | "auto"): void;
}

export interface CommonOptions {
  /** The folder that `trefoil publish` wrote. */
  url: string | URL;
  /** Whether the game hears the keyboard, mouse, gamepad and touch. If not, use `hold`. True. */
  devices?: boolean;
  /** Whether it starts on its title screen, and has a pause menu. False. */
  menus?: boolean;
  /** Whether to keep a replay of the run, for `recording`. False. */
  record?: boolean;
  /** Of the game's random numbers. 0, as in a terminal. */
  seed?: number;
  /** Keeps its saves and settings apart from those of other games. By default, the project's. */
  storageKey?: string;
  /** Whether `mount` prepares all that the game lists, so that no later frame has to. True. */
  warm?: boolean;
  /** It wins over the player's saved choice. "auto" if Trefoil runs the frames, and else "high". */
  quality?: Tier | "auto";
  /** Called as the game's models arrive. */
  onProgress?(done: number, total: number): void;
  /** Hears errors and warnings, in place of the console. */
  onProblem?(problem: Problem): void;
}

/** Trefoil makes the renderer, the scene and the camera, and keeps the picture the canvas's size. */
export interface InCanvas extends CommonOptions {
  canvas: HTMLCanvasElement;
  /** Whether it runs a frame for each of the display's. If not, call `update`. True. */
  loop?: boolean;
  /** Called with the renderer that takes the place of one whose graphics device was lost. */
  onRenderer?(renderer: WebGPURenderer): void;
}

/** The level is put in your scene. Call `update` before you render. */
export interface InScene extends CommonOptions {
  renderer: WebGPURenderer;
  scene: Scene;
  /** The camera that you render with, if it is not the game's `camera`. */
  camera?: Camera;
  /** Whether the level sets the background, fog, ambient light and tone mapping. False. */
  sky?: boolean;
  /** Whether the level's sun and lamps shine in the scene. True. */
  lights?: boolean;
  draw?: true;
}

/** Trefoil draws nothing of the level, so any renderer will do. Call `update`, and `bind` your objects. */
export interface Unseen extends CommonOptions {
  renderer: WebGLRenderer | WebGPURenderer;
  draw: false;
  /** The camera that you render with, if it is not the game's `camera`. */
  camera?: Camera;
}

/** A running game. What it gives are copies, as of the last tick. */
export interface MountedGame {
  /** The game's own camera as of the last `update`, or else the one that you gave. */
  readonly camera: Camera;
  /** Undefined where Trefoil draws nothing. */
  readonly quality?: Quality;
  /** How many ticks have run. There are 60 to a second. */
  readonly tick: number;
  /** Whether game time stands still: because you set this, or because a menu holds the game. */
  paused: boolean;

  /** Lets `seconds` of real time pass: runs the ticks that fall due, and places all that is drawn. */
  update(seconds: number): void;

  /** The entity with this id in the level, or else with this name. */
  find(idOrName: string): Entity | null;
  /** Every entity with this tag. */
  tagged(tag: string): Entity[];
  /** A component of an entity, or of the one with this id or name. */
  get<Component = Fields>(entity: Entity | string | null, component: string): Component | undefined;
  resource<Resource = Fields>(resource: string): Resource;
  /** For each entity that has all the components, a row of them that ends with the entity. */
  query<Row extends Fields[] = Fields[]>(...components: string[]): [...Row, Entity][];

  /** Calls `listener` for each such event, just after its tick. Gives a function that ends that. */
  on<Event = Fields>(event: string, listener: (event: Event) => void): () => void;
  /** Emits an event at the start of the next tick. A replay has it too. At most 256 can wait. */
  send(event: string, values?: Fields): void;
  /** Gives an action a value until the next, in a game mounted with `devices: false`. */
  hold(action: string, value: boolean | number | readonly [number, number]): void;

  /**
   * Gives `object` the entity's pose on each `update`, between ticks too. It leaves its parent when
   * the entity is destroyed, unless there is an `onGone`. Gives a function that ends that.
   */
  bind(entity: Entity | string | null, object: Object3D, onGone?: () => void): () => void;

  /** The state hash, which `trefoil run` gives for the same run. */
  hash(): string;
  /** The run so far, for `trefoil run --headless --replay`, if it was mounted with `record`. */
  recording(): Uint8Array | undefined;
  /** Ends the game, and takes all that it added out of the scene and the page. */
  dispose(): void;
}

/** A game in a canvas of its own, to whose scene you can add. */
export interface CanvasGame extends MountedGame {
  /** Another takes its place after a lost device. The scene stays. */
  readonly renderer: WebGPURenderer;
  readonly scene: Scene;
}
