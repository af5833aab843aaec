// Visiting the entities that have some components.

import type {
  Component,
  Field,
  Fields,
  QuatField,
  Vec2Field,
  Vec3Field,
  View,
} from "./schemas.d.ts";
import type { Entity } from "./world.d.ts";

/** A view of each queried component, then the entity. */
export type Row<C extends readonly Component[]> = [
  ...{ [I in keyof C]: C[I] extends Component<infer F> ? View<F> : never },
  Entity,
];

/**
 * The entities that have all of `components`. In `for (const [a, b, id] of query(A, B))` the views
 * last for one turn of the loop, so keep the id of an entity that you need later.
 * @example
 * for (const [transform, id] of query(Transform)) {
 *   if (transform.position.y < -100) world.destroy(id);
 * }
 */
export type Query = <C extends readonly [Component, ...Component[]]>(
  ...components: C
) => Matches<C>;

/** The names of the fields that are numbers, vectors or rotations. */
export type NumericKey<F extends Fields> = {
  [K in keyof F]: F[K] extends Field<number> | Vec2Field | Vec3Field | QuatField ? K : never;
}[keyof F];

/** What a query finds, in an order that is the same in every host and after a restore. */
export interface Matches<C extends readonly Component[]> extends Iterable<Row<C>> {
  /**
   * Those that have none of `components`.
   * @example
   * for (const [transform] of query(Transform).without(Collider)) transform.position.y += 0.01;
   */
  without(...components: Component[]): Matches<C>;
  /**
   * How many there are.
   * @example
   * console.log(query(Collider).count); // 1
   */
  readonly count: number;
  /**
   * The first row, if there is one. Its views last until the system returns.
   * @example
   * const [floor] = query(Transform, Collider).first() ?? [];
   * if (floor) floor.position.x = 0;
   */
  first(): Row<C> | undefined;
  /**
   * A list of the entities.
   * @example
   * console.log(query(Collider).ids()[0] === world.find("floor")); // true
   */
  ids(): Entity[];
  /**
   * A copy of one field of every row, packed as in a `BufferAttribute`: a `Float32Array`, or for an
   * `i32` an `Int32Array`. With `write`, it is the fastest way through many entities.
   * @example
   * const all = query(Transform);
   * const positions = all.read(Transform, "position");
   * for (let i = 0; i < positions.length; i += 3) positions[i] += time.delta;
   * all.write(Transform, "position", positions);
   */
  read<F extends Fields>(component: Component<F>, field: NumericKey<F>): Float32Array | Int32Array;
  /** Writes back what `read` gave. If the field refuses any number, nothing is written. */
  write<F extends Fields>(
    component: Component<F>,
    field: NumericKey<F>,
    numbers: Float32Array | Int32Array,
  ): void;
}
