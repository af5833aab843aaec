// The module "trefoil/test", which the files under tests/ import. They run with no browser, beside
// the game and not in it, so all that they do to it is in its replay.

import type {
  Calls,
  Component,
  ComponentValues,
  Copy,
  Dice,
  Entity,
  Event,
  Fields,
  Pose,
  Resource,
  Values,
  Vec2Like,
} from "trefoil";

/** An entity, or its id in the level, or else its name. */
export type Target = Entity | string | null;

/** A button's state, one axis, or both. */
export type ActionValue = boolean | number | Vec2Like;

/** One line of an input file. */
export type TimedInput =
  | { tick: number; action: string; value: boolean | number | readonly number[]; player?: number }
  | { tick: number; event: string; values?: object };

/** A copy of each component, and then the entity. */
export type Row<C extends readonly Component[]> = [
  ...{ [I in keyof C]: C[I] extends Component<infer F> ? Readonly<Copy<F>> : never },
  Entity,
];

/** A game between two ticks, to look at. Everything that it gives is a copy. */
export interface GameView extends Pick<Calls, keyof Calls & ("raycast" | "sweep" | "overlap")> {
  /** How many ticks have run. */
  readonly tick: number;
  /** The entity with this id in the level, or else with this name. */
  find(idOrName: string): Entity | null;
  /** Every entity with this name. */
  findAll(name: string): Entity[];
  /** Every entity with this tag. */
  tagged(tag: string): Entity[];
  exists(entity: Target): boolean;
  has(entity: Target, component: Component): boolean;
  /** Throws if there is no such entity, or if it lacks the component. */
  get<F extends Fields>(entity: Target, component: Component<F>): Readonly<Copy<F>>;
  resource<F extends Fields>(resource: Resource<F>): Readonly<Copy<F>>;
  /** A row for each entity that has all the components. */
  query<C extends readonly [Component, ...Component[]]>(...components: C): Row<C>[];
  /** Where an entity is in the world, whatever its parents. */
  pose(entity: Target): Pose;
  name(entity: Target): string;
  parent(entity: Target): Entity | null;
  children(entity: Target): Entity[];
  /** Every such event so far, oldest first; or those since `tick` was `since`. */
  events<F extends Fields>(event: Event<F>, since?: number): Readonly<Copy<F>>[];
  /** Those of the last tick. */
  latest<F extends Fields>(event: Event<F>): Readonly<Copy<F>>[];
  /** What has sounded. */
  readonly audio: import("./sounds.js").Hearing;
  /** What the screens show. */
  readonly ui: UiView;
  /** The lines that the game's scripts have printed. */
  console(): string[];
}

/** An element of a screen, as it is shown. */
export interface UiElement {
  readonly screen: string;
  /** Such as "text" or "button". */
  readonly type: string;
  readonly id: string;
  /** As the player reads it. */
  readonly text: string;
  /** What a bar, a row of icons or an input shows. */
  readonly value: number | boolean | string | null;
  readonly enabled: boolean;
}

/**
 * The screens, as a player with a keyboard sees them. What a menu covers is not shown. A `target` is
 * an element's id, its text, or the key of its text.
 */
export interface UiView {
  isOpen(screen: string): boolean;
  /** Every text that is shown, on one screen or on all. */
  texts(screen?: string): string[];
  /** The first such element. It fails if none is shown. */
  get(target: string): UiElement;
  /** Every such element that is shown, as in a list. */
  all(target: string): UiElement[];
  /** The texts of an entity's nameplate. */
  nameplate(entity: Target): string[];
}

/** Uses the screens as a player does. Each act counts at once, and the next tick hears its events. */
export interface Ui extends UiView {
  /** Opens the title screen, as a page does when the game is launched. */
  launch(): void;
  /** Opens the pause menu. Ticks still run when the game is stepped. */
  pause(): void;
  /** Leaves the topmost menu, as Escape does. */
  back(): void;
  /** Presses a button. Of several that match, `nth` chooses one, from 0. */
  click(target: string, options?: { nth?: number }): void;
  /** Moves a slider, sets a toggle, makes a choice, or types the whole text of an input. */
  set(target: string, value: number | boolean | string, options?: { nth?: number }): void;
  /** Chooses one of the game's languages, such as "es". */
  setLanguage(language: string): void;
}

/** A player's hands. What they do is heard by the next tick that runs. */
export interface Controls {
  /** Gives an action a value, which is `true` if left out, until the next. */
  hold(action: string, value?: ActionValue, options?: { player?: number }): void;
  release(action: string, options?: { player?: number }): void;
  /** Holds an action for one tick. Presses less than two ticks apart wait their turn. */
  press(action: string, value?: ActionValue, options?: { player?: number }): void;
  /** Emits an event, as a view script does. */
  send<F extends Fields>(event: Event<F>, values?: Values<F>): void;
}

/** A test's own game. It stands still until it is stepped. */
export interface Game extends GameView, Controls {
  /** Reads and uses the screens. */
  readonly ui: Ui;
  /** Writes some fields of a component, which is added if the entity lacks it. */
  set<F extends Fields>(entity: Target, component: Component<F>, values?: Values<F>): void;
  /** Writes some fields of a resource. */
  set<F extends Fields>(resource: Resource<F>, values: Values<F>): void;
  remove(entity: Target, component: Component): void;
  spawn(components: ComponentValues, options?: { name?: string }): Entity;
  spawnPrefab(path: string, overrides?: ComponentValues, options?: { name?: string }): Entity;
  destroy(entity: Target): void;

  /** Runs ticks, 60 to a second; one if `ticks` is left out. */
  step(ticks?: number): void;
  /**
   * Runs ticks until `condition` holds, and gives how many that took. It fails after `maxTicks`,
   * which is 600 if left out.
   */
  stepUntil(condition: (game: Game) => unknown, maxTicks?: number): number;
  /** Plays an `.input.json` file of the project, or such a list, to its end. Its tick 0 is now. */
  play(inputs: string | readonly TimedInput[]): void;
  /** As `play`, but runs no tick: it gives how many the inputs last. */
  queue(inputs: string | readonly TimedInput[]): number;
}

export interface TestOptions {
  /** The level's path; the start level if left out. */
  readonly level?: string;
  /** The seed of the game's random numbers; 0 if left out. */
  readonly seed?: number;
  /** The most ticks that the test may run; 18,000, or five minutes, if left out. */
  readonly maxTicks?: number;
}

export interface DefineTest {
  (name: string, body: (game: Game) => void): void;
  (name: string, options: TestOptions, body: (game: Game) => void): void;
}

/** Declares a test, which gets a fresh game. `test.skip` declares one that is not run. */
export const test: DefineTest & { readonly skip: DefineTest };

/** Puts `name` before the names of the tests that `body` declares. */
export function describe(name: string, body: () => void): void;

/** It is broken if it gives a falsy value other than `undefined`, or throws as `expect` does. */
// biome-ignore lint/suspicious/noConfusingVoidType: a block with only `expect`s gives void.
export type Check = (game: GameView) => boolean | void;

/**
 * Declares what must hold after every tick. At the top of a file, that is in all the project's
 * tests and under every bot, or with `level` whenever that level is being played. Inside a test, it
 * is for the rest of that test.
 */
export function invariant(name: string, check: Check): void;
export function invariant(name: string, options: { readonly level?: string }, check: Check): void;

/** Wherever values are compared, a vector or a rotation equals the list of its numbers. */
export interface Matchers {
  /** The same number, string, boolean or object. */
  toBe(wanted: unknown): void;
  /** Equal member by member. */
  toEqual(wanted: unknown): void;
  /** Equal in the members that `wanted` has. */
  toMatchObject(wanted: object): void;
  /** Equal to `digits` decimal places, or 2; a vector on each axis. */
  toBeCloseTo(wanted: number | Vec2Like | { readonly z: number }, digits?: number): void;
  /** No farther than `distance` from a number or a point. */
  toBeNear(wanted: number | Vec2Like | { readonly z: number }, distance: number): void;
  toBeGreaterThan(limit: number): void;
  toBeGreaterThanOrEqual(limit: number): void;
  toBeLessThan(limit: number): void;
  toBeLessThanOrEqual(limit: number): void;
  toBeTruthy(): void;
  toBeFalsy(): void;
  toBeNull(): void;
  toBeUndefined(): void;
  toBeDefined(): void;
  /** A string has this part, or a list an equal item. */
  toContain(wanted: unknown): void;
  /** The same as `toContain`. */
  toContainEqual(wanted: unknown): void;
  toHaveLength(length: number): void;
  toMatch(pattern: string | RegExp): void;
  /**
   * A function throws; if `pattern` is given, with a message that matches it. A misuse of the API
   * counts only if `pattern` matches it.
   */
  toThrow(pattern?: string | RegExp): void;
}

/** Fails the test unless the matcher that follows holds. `what` names the value in the message. */
export function expect(got: unknown, what?: string): Matchers & { readonly not: Matchers };

/** How well a bot plays. It may have any other members, for its `play` to read. */
export interface Skill {
  /** Everything that the bot does is heard this many ticks late. */
  readonly reactionTicks: number;
}

/** A bot in one run. */
export interface Self<S extends Skill = Skill> extends Controls {
  readonly skill: S;
  /** Seeded by the run. Drawing from it does not move the game's random numbers. */
  readonly random: Dice;
  /** Whether something that it did is still to be heard. */
  readonly isWaiting: boolean;
  /** Says that it sees, on this tick, a danger that would be the cause of death `cause`. */
  threat(cause: string): void;
}

/** How a run ended. Nothing, while it goes on. */
export type Outcome = "won" | { readonly died: string } | undefined | null;

export interface Bot<S extends Skill = Skill> {
  readonly name: string;
  /** The level that it is for; the start level if left out. */
  readonly level?: string;
  /** The most ticks of a run, unless `--ticks` is given; 3,600 if left out. */
  readonly ticks?: number;
  /** It plays every run at each of these; at one with no delay if left out. */
  readonly skills?: Readonly<Record<string, S>>;
  /** Called before every tick. A module's variables start afresh in each run. */
  play(game: GameView, self: Self<S>): void;
  /** Called after every tick. */
  outcome?(game: GameView): Outcome;
}

/** Declares a bot for `trefoil playtest`. */
export function defineBot<S extends Skill>(bot: Bot<S>): void;
