// Visiting the entities that have some components.

import type { Component, View } from "./schemas.d.ts";
import type { Entity } from "./world.d.ts";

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
