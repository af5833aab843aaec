// Finding things on the course.

import { type Context, type Entity, Origin, Transform } from "trefoil";
import { Mover, Row } from "./state.ts";

/** Where a row lies now. Rows keep their numbers when the origin is shifted, but not their z. */
export function zOfRow({ world }: Context, row: number): number {
  return -row - world.resource(Origin).z;
}

export function rowAtZ({ world }: Context, z: number): number {
  return -z - world.resource(Origin).z;
}

export function findRow({ query, world }: Context, index: number) {
  for (const [row, entity] of query(Row)) {
    if (row.index === index) return world.get(entity, Row);
  }
  return undefined;
}

/** The car, train or log of `row` that comes within `reach` of `x`. */
export function findMover(
  { query }: Context,
  row: number,
  x: number,
  reach: number,
): Entity | null {
  for (const [transform, mover, entity] of query(Transform, Mover)) {
    if (mover.row === row && Math.abs(transform.position.x - x) < mover.length / 2 + reach)
      return entity;
  }
  return null;
}
