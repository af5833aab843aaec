// Declaring data: components, resources, events and their fields.

import type {
  Color,
  CurveKey,
  Quat,
  Quaternion,
  QuatLike,
  Vec2,
  Vec2Like,
  Vec3,
  Vec3Like,
  Vector2,
  Vector3,
} from "./math.d.ts";
import type { Entity } from "./world.d.ts";

/** One field of a schema: how it reads in a component, what it accepts, and how it reads as a copy. */
export interface Field<Live = unknown, Input = Live, Copy = Live> {
  /** Only for the type checker. */
  readonly types?: { live: Live; input: Input; copy: Copy };
}
/** A field that reads as a `Vector2`. */
export type Vec2Field = Field<Vec2, Vec2Like, Vector2>;
/** A field that reads as a `Vector3`. */
export type Vec3Field = Field<Vec3, Vec3Like, Vector3>;
/** A field that reads as a `Quaternion`. */
export type QuatField = Field<Quat, QuatLike, Quaternion>;
/** A colour reads as "#rrggbb". Among values, it can also be `0xrrggbb` or a `Color`. */
export type ColorField = Field<string, string | number | Color>;
/** A list reads as a frozen copy. To change it, assign a new list. */
export type ListField<F extends Field> = Field<
  readonly Form<F, "copy">[],
  readonly Form<F, "input">[]
>;
/** A record is changed in place. Assigning to it gives the members that are left out their defaults. */
export type RecordField<F extends Fields> = Field<View<F>, Values<F>, Copy<F>>;
/** A map is changed in place. Inside a list, a map or an event it is a frozen plain object. */
export type MapField<F extends Field> = Field<
  FieldMap<F>,
  Readonly<Record<string, Form<F, "input">>> | Iterable<readonly [string, Form<F, "input">]>,
  Readonly<Record<string, Form<F, "copy">>>
>;
/** A typed array is changed in place. Inside a list, a map or an event it is a frozen list. */
export type ArrayField<Numbers> = Field<Numbers, ArrayLike<number>, readonly number[]>;

/** A map in a component. Its keys are strings, in sorted order, and its values are frozen copies. */
export interface FieldMap<F extends Field> extends Iterable<[string, Form<F, "copy">]> {
  /** How many entries it has. */
  readonly size: number;
  /** The value under `key`, if there is one. */
  get(key: string): Form<F, "copy"> | undefined;
  /** Whether there is a value under `key`. */
  has(key: string): boolean;
  /** Puts `value` under `key`. */
  set(key: string, value: Form<F, "input">): this;
  /** Takes an entry out, and says whether it was there. */
  delete(key: string): boolean;
  /** Takes every entry out. */
  clear(): void;
  /** A list of its keys. */
  keys(): string[];
  /** A list of its values. */
  values(): Form<F, "copy">[];
  /** A list of its keys with their values. */
  entries(): [string, Form<F, "copy">][];
}

/** Fields by name. */
export type Fields = Readonly<Record<string, Field>>;
/** One of the three types of a field. */
export type Form<F extends Field, K extends "live" | "input" | "copy"> = NonNullable<F["types"]>[K];

/** A component or resource, read and written in place. */
export type View<F extends Fields> = { [K in keyof F]: Form<F[K], "live"> };
/** The view of a declared component or resource, as in `function hop(frog: ViewOf<typeof Frog>)`. */
export type ViewOf<Declaration extends Component | Resource> = View<
  NonNullable<Declaration["types"]>
>;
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

/** What any field can be given. */
export interface FieldOptions<Value> {
  /** The value when none is given. Without one it is zero, or empty. */
  readonly default?: Value;
  /** A sentence for the reference and the editor. */
  readonly doc?: string;
}
/** What a field of numbers can be given. */
export interface NumberOptions<Value = number> extends FieldOptions<Value> {
  /** The least that any of its numbers can be. */
  readonly min?: number;
  /** The most that any of its numbers can be. */
  readonly max?: number;
  /** Such as "m" or "degrees". */
  readonly unit?: string;
}
/** What a `vec3` can be given. */
export interface PointOptions extends NumberOptions<Vec3Like> {
  /** Marks a place in the world, which `world.shiftOrigin` then moves with everything else. */
  readonly worldPoint?: boolean;
}
/** What a curve can be given. `min`, `max` and `unit` are those of its values. */
export interface CurveOptions extends NumberOptions<readonly CurveKey[]> {
  /** The least and the most that a key's `at` can be. It is `[0, 1]` when left out. */
  readonly domain?: readonly [number, number];
}
/** What a typed array can be given. */
export interface ArrayOptions extends NumberOptions<readonly number[]> {
  /** Gives it this length always, filled up with zeros. Without it, assigning sets the length. */
  readonly length?: number;
}

/**
 * A finite 32-bit number.
 * @example
 * const Run = defineResource("Run", { speed: f32({ default: 4, min: 0, unit: "m/s" }), laps: i32(), over: bool() });
 * const run = world.resource(Run);
 * run.laps += 1;
 * run.over = run.laps >= 3;
 * if (time.tick === 2) console.log(run.speed, run.laps, run.over); // 4 3 true
 */
export function f32(options?: NumberOptions): Field<number>;
/** A whole 32-bit number. */
export function i32(options?: NumberOptions): Field<number>;
/** True or false. */
export function bool(options?: FieldOptions<boolean>): Field<boolean>;
/** Two numbers. */
export function vec2(options?: NumberOptions<Vec2Like>): Vec2Field;
/**
 * Three numbers.
 * @example
 * const Aim = defineResource("Aim", { at: vec3({ worldPoint: true }), spread: vec2(), turn: quat() });
 * const aim = world.resource(Aim);
 * aim.at.set(0, 0, -10);
 * aim.spread.addScalar(0.01);
 * aim.turn.lookAlong(aim.at);
 */
export function vec3(options?: PointOptions): Vec3Field;
/** A rotation. */
export function quat(options?: FieldOptions<QuatLike>): QuatField;
/**
 * An sRGB colour, written "#rrggbb".
 * @example
 * const Team = defineResource("Team", { kit: color({ default: 0xff8800 }), side: choice(["home", "away"]), motto: text(), crest: asset(), captain: entity() });
 * const team = world.resource(Team);
 * team.side = "away";
 * team.captain = world.find("floor");
 * console.log(team.kit, team.side, world.exists(team.captain)); // #ff8800 away true
 */
export function color(options?: FieldOptions<string | number | Color>): ColorField;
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
/**
 * Any number of `item`.
 * @example
 * const Route = defineResource("Route", { stops: list(vec3()) });
 * const route = world.resource(Route);
 * if (time.tick < 3) route.stops = [...route.stops, new Vector3(time.tick, 0, 0)];
 * else console.log(route.stops.length, route.stops[2].x); // 3 2
 */
export function list<F extends Field>(
  item: F,
  options?: FieldOptions<readonly Form<F, "input">[]>,
): ListField<F>;
/**
 * A list of keys that the editor shows as a graph, and `sampleCurve` reads. Without a default it
 * rises straight from `min` to `max`, or from 0 to 1.
 * @example
 * const Fade = defineResource("Fade", { glow: curve({ domain: [0, 2], max: 8 }) });
 * if (time.tick === 60) console.log(sampleCurve(world.resource(Fade).glow, time.elapsed)); // 4
 */
export function curve(
  options?: CurveOptions,
): ListField<RecordField<{ at: Field<number>; value: Field<number> }>>;
/**
 * Named fields inside a field. They have their own defaults, and can be records themselves.
 * @example
 * const Hero = defineResource("Hero", { stats: record({ level: i32({ default: 1 }), resists: record({ fire: f32() }) }) });
 * const { stats } = world.resource(Hero);
 * stats.resists.fire = 0.5;
 * console.log(stats.level, stats.resists.fire); // 1 0.5
 */
export function record<F extends Fields>(
  fields: F,
  options?: { readonly doc?: string },
): RecordField<F>;
/**
 * Values by string keys.
 * @example
 * const Bag = defineResource("Bag", { items: map(i32({ min: 1 }), { default: { rope: 1 } }) });
 * const { items } = world.resource(Bag);
 * if (time.tick < 2) items.set("coin", (items.get("coin") ?? 0) + 5);
 * if (time.tick === 2) console.log(items.entries().join(" "), items.size); // coin,10 rope,1 2
 * if (time.tick === 3 && items.has("rope")) items.delete("rope");
 * if (time.tick === 4) console.log(items.keys().join(), items.values().join()); // coin 10
 * if (time.tick === 5) items.clear();
 */
export function map<F extends Field>(
  item: F,
  options?: FieldOptions<Readonly<Record<string, Form<F, "input">>>>,
): MapField<F>;
/**
 * A `Uint8Array`. What a system writes into it is checked and stored when the system returns.
 * @example
 * const Board = defineResource("Board", { cells: uint8Array({ length: 16 * 16 }) });
 * const { cells } = world.resource(Board);
 * cells[time.tick] = 1;
 * if (time.tick === 9) console.log(cells.indexOf(0)); // 10
 */
export function uint8Array(options?: ArrayOptions): ArrayField<Uint8Array>;
/** An `Int8Array`. */
export function int8Array(options?: ArrayOptions): ArrayField<Int8Array>;
/** A `Uint16Array`. */
export function uint16Array(options?: ArrayOptions): ArrayField<Uint16Array>;
/** An `Int16Array`. */
export function int16Array(options?: ArrayOptions): ArrayField<Int16Array>;
/** An `Int32Array`. */
export function int32Array(options?: ArrayOptions): ArrayField<Int32Array>;
/**
 * A `Float32Array` of finite numbers.
 * @example
 * const Land = defineResource("Land", { heights: float32Array(), slopes: int8Array(), tiles: uint16Array(), depths: int16Array(), owners: int32Array() });
 * const land = world.resource(Land);
 * if (time.tick === 0) land.heights = Float32Array.of(0, 0.5, 1);
 * else console.log(land.heights[1]); // 0.5
 */
export function float32Array(options?: ArrayOptions): ArrayField<Float32Array>;

/** What a component, a resource or an event can be given. */
export interface SchemaOptions {
  /** A sentence for the reference and the editor. */
  readonly doc?: string;
  /** Whether it belongs in a player's saved game. */
  readonly persist?: boolean;
  /** Whether it is sent to other players. Multiplayer is not built, so nothing reads it. */
  readonly replicate?: boolean;
}

/**
 * Declares a component, which levels and prefabs can then use by `name`.
 * @example
 * export const Bob = defineComponent("Bob", { height: f32({ default: 0.5, min: 0, unit: "m" }) });
 *
 * defineSystem({
 *   id: "props.bob",
 *   stage: "fixed",
 *   run({ query, time }) {
 *     for (const [transform, bob] of query(Transform, Bob)) {
 *       transform.position.y = bob.height * Math.sin(time.elapsed);
 *     }
 *   },
 * });
 */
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
