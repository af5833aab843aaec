// The script API, imported as "trefoil". The SDK is checked against this file, and a project gets
// a copy of it beside the declarations that are generated from the engine's schemas.

/** The id of an entity. It is never given to a later entity, so a stale id is simply not found. */
export type Entity = number;

/** Two numbers, as a list or by name. */
export type Vec2Like = readonly number[] | { readonly x: number; readonly y: number };
/** Three numbers, as a list or by name. */
export type Vec3Like =
  readonly number[] | { readonly x: number; readonly y: number; readonly z: number };
/** A rotation `[x, y, z, w]`, as a list or by name. */
export type QuatLike =
  | readonly number[]
  | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** Two numbers of a component, changed in place. */
export interface Vec2 {
  x: number;
  y: number;
  set(x: number, y: number): void;
  copy(from: Vec2Like): void;
}

/** Three numbers of a component, changed in place. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
  set(x: number, y: number, z: number): void;
  copy(from: Vec3Like): void;
}

/** A rotation of a component, changed in place. It is a quaternion: `y` is not an angle. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
  set(x: number, y: number, z: number, w: number): void;
  copy(from: QuatLike): void;
  /** Becomes a turn of `radians` about the axis, which need not have length 1. */
  setAxisAngle(x: number, y: number, z: number, radians: number): void;
  /** Becomes a turn of `radians` about +Y. */
  setYaw(radians: number): void;
}

/** One field of a schema: how it reads in a component, what it accepts, and how it reads as a copy. */
export interface Field<Live = unknown, Input = Live, Copy = Live> {
  /** Only for the type checker. */
  readonly types?: { live: Live; input: Input; copy: Copy };
}
export type Vec2Field = Field<Vec2, Vec2Like, { x: number; y: number }>;
export type Vec3Field = Field<Vec3, Vec3Like, { x: number; y: number; z: number }>;
export type QuatField = Field<Quat, QuatLike, { x: number; y: number; z: number; w: number }>;
/** A list reads as a frozen copy. To change it, assign a new list. */
export type ListField<F extends Field> = Field<
  readonly Form<F, "copy">[],
  readonly Form<F, "input">[]
>;
export type Fields = Readonly<Record<string, Field>>;
type Form<F extends Field, K extends "live" | "input" | "copy"> = NonNullable<F["types"]>[K];

/** A component or resource, read and written in place. Vectors have `set` and `copy`. */
export type View<F extends Fields> = { [K in keyof F]: Form<F[K], "live"> };
/** Values for some fields. The others take their defaults. */
export type Values<F extends Fields> = { readonly [K in keyof F]?: Form<F[K], "input"> };
/** A record as a plain object. */
export type Copy<F extends Fields> = { [K in keyof F]: Form<F[K], "copy"> };

interface Declared<Kind, F extends Fields> {
  readonly kind: Kind;
  readonly name: string;
  /** Only for the type checker. */
  readonly types?: F;
}
/** Data that an entity can have. */
export interface Component<F extends Fields = Fields> extends Declared<"component", F> {}
/** Data that the game has once. */
export interface Resource<F extends Fields = Fields> extends Declared<"resource", F> {}
/** A message between systems. */
export interface Event<F extends Fields = Fields> extends Declared<"event", F> {}

export interface FieldOptions<Value> {
  readonly default?: Value;
  /** A sentence for the reference and the editor. */
  readonly doc?: string;
}
export interface NumberOptions<Value = number> extends FieldOptions<Value> {
  readonly min?: number;
  readonly max?: number;
  /** Such as "m" or "degrees". */
  readonly unit?: string;
}

/** A finite 32-bit number. */
export function f32(options?: NumberOptions): Field<number>;
/** A whole 32-bit number. */
export function i32(options?: NumberOptions): Field<number>;
/** True or false. */
export function bool(options?: FieldOptions<boolean>): Field<boolean>;
/** Two numbers. */
export function vec2(options?: NumberOptions<readonly number[]>): Vec2Field;
/** Three numbers. */
export function vec3(options?: NumberOptions<readonly number[]>): Vec3Field;
/** A rotation. */
export function quat(options?: FieldOptions<readonly number[]>): QuatField;
/** An sRGB colour, written "#rrggbb". */
export function color(options?: FieldOptions<string>): Field<string>;
/** One of `names`; the first is the default. */
export function choice<const Name extends string>(
  names: readonly Name[],
  options?: FieldOptions<NoInfer<Name>>,
): Field<Name>;
/** A string. */
export function text(options?: FieldOptions<string>): Field<string>;
/** The path of an asset in the project. */
export function asset(options?: FieldOptions<string>): Field<string>;
/** Another entity, or null. A level names it by its id. */
export function entity(options?: FieldOptions<null>): Field<Entity | null>;
/** Any number of `item`. */
export function list<F extends Field>(
  item: F,
  options?: FieldOptions<readonly Form<F, "input">[]>,
): ListField<F>;

export interface SchemaOptions {
  /** A sentence for the reference and the editor. */
  readonly doc?: string;
  /** Whether it belongs in a player's saved game. */
  readonly persist?: boolean;
  /** Whether it is sent to other players. */
  readonly replicate?: boolean;
}

/** Declares a component, which levels and prefabs can then use by `name`. */
export function defineComponent<F extends Fields>(
  name: string,
  fields?: F,
  options?: SchemaOptions,
): Component<F>;
/** Declares a resource. It starts with its defaults. */
export function defineResource<F extends Fields>(
  name: string,
  fields?: F,
  options?: SchemaOptions,
): Resource<F>;
/** Declares an event. */
export function defineEvent<F extends Fields>(
  name: string,
  fields?: F,
  options?: SchemaOptions,
): Event<F>;
/** Declares a system. Within a stage, systems run in the order of their declarations. */
export function defineSystem(system: System): void;

/** The parts of a tick, in order. */
export type Stage = "input" | "fixed" | "update" | "late";

/** Code that runs once every tick. */
export interface System {
  /** Unique in the project. */
  readonly id: string;
  /** "update" when left out. */
  readonly stage?: Stage;
  run(context: Context): void;
}

/** What a system can reach. */
export interface Context {
  readonly query: Query;
  readonly world: World;
  readonly time: Time;
  readonly input: Input;
  readonly events: Events;
  readonly timers: Timers;
  readonly random: Random;
  readonly engine: Calls;
}

/** A view of each queried component, then the entity. */
export type Row<C extends readonly Component[]> = [
  ...{ [I in keyof C]: C[I] extends Component<infer F> ? View<F> : never },
  Entity,
];

/**
 * The entities that have all of `components`. In `for (const [a, b, id] of query(A, B))` the same
 * views move from entity to entity, so keep the id of one that you need later, not its views.
 */
export type Query = <C extends readonly [Component, ...Component[]]>(
  ...components: C
) => Iterable<Row<C>>;

/** The fields of each known component, by name. The generated declarations fill it in. */
export interface Components extends Record<string, Fields> {}
/** Components by name, as a level file writes them. */
export type ComponentValues = {
  readonly [Name in keyof Components]?: string extends Name ? object : Values<Components[Name]>;
};

/** The engine's calls, by name. The generated declarations fill it in. */
export interface Calls extends Record<never, never> {}

export interface SpawnOptions {
  readonly name?: string;
  readonly parent?: Entity | null;
}

/** Where an entity is in world space, as a copy. */
export interface Pose {
  readonly position: Form<Vec3Field, "copy">;
  /** A quaternion of length 1. */
  readonly rotation: Form<QuatField, "copy">;
  readonly scale: Form<Vec3Field, "copy">;
  /** The way that it faces: its own -Z, with length 1. */
  readonly forward: Form<Vec3Field, "copy">;
}

/**
 * Entities and resources. Spawning, destroying, adding and removing wait until the system returns,
 * and do nothing to `null` or to an entity that is gone.
 */
export interface World {
  /** The entity with this id in the level, or else the first with this name. */
  find(idOrName: string): Entity | null;
  exists(entity: Entity | null): boolean;
  /** The entity's name; "" if it has none. */
  name(entity: Entity | null): string;
  parent(entity: Entity | null): Entity | null;
  has(entity: Entity | null, component: Component): boolean;
  get<F extends Fields>(entity: Entity | null, component: Component<F>): View<F> | undefined;
  /** Its `Transform` with those of its ancestors applied; undefined if it does not exist. */
  pose(entity: Entity | null): Pose | undefined;
  resource<F extends Fields>(resource: Resource<F>): View<F>;
  /** Gives the entity a component, in place of the one that it may have. */
  add<F extends Fields>(entity: Entity | null, component: Component<F>, values?: Values<F>): void;
  remove(entity: Entity | null, component: Component): void;
  spawn(components: ComponentValues, options?: SpawnOptions): Entity;
  /** Spawns a prefab and gives its root, whose fields `overrides` replace. */
  spawnPrefab(path: string, overrides?: ComponentValues, options?: SpawnOptions): Entity;
  /** Destroys the entity and its descendants. */
  destroy(entity: Entity | null): void;
}

/** The game's clock. */
export interface Time {
  /** Ticks since the game began. */
  readonly tick: number;
  /** Seconds since the game began. */
  readonly elapsed: number;
  /** Seconds in one tick. */
  readonly delta: number;
}

/** The named actions of the project's input map. */
export interface Input {
  held(action: string): boolean;
  /** Whether it went down on this tick. */
  pressed(action: string): boolean;
  /** Whether it came up on this tick. */
  released(action: string): boolean;
  /** Its value; a button has 0 or 1 in `x`. */
  axis(action: string): { x: number; y: number };
  pushContext(context: string): void;
  popContext(): void;
}

export interface Events {
  /** The events of this kind since the system last ran, oldest first. */
  read<F extends Fields>(event: Event<F>): readonly Copy<F>[];
  emit<F extends Fields>(event: Event<F>, values?: Values<F>): void;
}

/** Waits, held by the engine. They are rounded to whole ticks, and last at least one. */
export interface Timers {
  /** Starts a timer, or starts it again. */
  start(name: string, seconds: number, options?: { readonly repeat?: boolean }): void;
  /** Whether it ran out on this tick. */
  fired(name: string): boolean;
  /** Seconds left; null if it is not running. */
  remaining(name: string): number | null;
  /** Emits an event after `seconds`, and gives a number by which to cancel that. */
  after<F extends Fields>(seconds: number, event: Event<F>, values?: Values<F>): number;
  cancel(timer: string | number): void;
}

/** The game's seeded random numbers. `Math.random` draws from the same stream. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
}
