// Entities and resources.

import type {
  Component,
  Fields,
  Form,
  QuatField,
  Resource,
  Values,
  Vec3Field,
  View,
} from "./schemas.d.ts";

/** The id of an entity. It is never given to a later entity, so a stale id is simply not found. */
export type Entity = number;

/** The fields of each known component, by name. The generated declarations fill it in. */
export interface Components extends Record<string, Fields> {}
/** Components by name, as a level file writes them. */
export type ComponentValues = {
  readonly [Name in keyof Components]?: string extends Name ? object : Values<Components[Name]>;
};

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
