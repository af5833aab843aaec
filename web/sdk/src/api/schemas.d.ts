// Declaring data: components, resources, events and their fields.

import type { Quat, QuatLike, Vec2, Vec2Like, Vec3, Vec3Like } from "./math.d.ts";
import type { Entity } from "./world.d.ts";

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
export type Form<F extends Field, K extends "live" | "input" | "copy"> = NonNullable<F["types"]>[K];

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
