// Entities and resources.

import type { Vec3Like } from "./math.d.ts";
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

/** What a new entity is called, and where it goes. */
export interface SpawnOptions {
  /** Its name; for a prefab, in place of that of its root. */
  readonly name?: string;
  /** The entity that it moves with, and is destroyed with. */
  readonly parent?: Entity | null;
}

/** What goes along to another level. */
export interface LevelOptions {
  /** These and their descendants stay. Each stands in for any entity of the level that has its id. */
  readonly keep?: readonly (Entity | null)[];
}

/** Where an entity is in world space, as a copy. */
export interface Pose {
  /** In metres. */
  readonly position: Form<Vec3Field, "copy">;
  /** A quaternion of length 1. */
  readonly rotation: Form<QuatField, "copy">;
  /** Along its own axes. */
  readonly scale: Form<Vec3Field, "copy">;
  /** The way that it faces: its own -Z, with length 1. */
  readonly forward: Form<Vec3Field, "copy">;
}

/**
 * Entities and resources. Whatever changes the entities that there are, or their components, tags or
 * parents, waits until the system returns, and does nothing to `null` or to an entity that is gone.
 */
export interface World {
  /**
   * Makes an entity, with components as a level writes them. Its id can be used at once, but `get`
   * and queries do not find it until the system has returned.
   * @example
   * if (time.tick === 0) {
   *   world.spawn({ Transform: { position: [0, 2, 0] }, Shape: { kind: "sphere" } }, { name: "Ball" });
   * }
   * if (time.tick === 1) console.log(world.name(world.find("Ball"))); // Ball
   */
  spawn(components: ComponentValues, options?: SpawnOptions): Entity;
  /**
   * Spawns a prefab and gives its root, whose fields `overrides` replace.
   * @example
   * if (time.tick === 0) {
   *   world.spawnPrefab("prefabs/lamp.prefab.json", { Transform: { position: [3, 0, 0] } });
   * }
   * if (time.tick === 1) console.log(world.findChild(world.find("Lamp"), "Bulb") !== null); // true
   */
  spawnPrefab(path: string, overrides?: ComponentValues, options?: SpawnOptions): Entity;
  /**
   * Destroys the entity and its descendants.
   * @example
   * const Target = defineResource("Target", { who: entity() });
   * const target = world.resource(Target);
   * if (time.tick === 0) target.who = world.spawn({ Transform: {} });
   * if (time.tick === 1) world.destroy(target.who);
   * if (time.tick === 2) console.log(world.exists(target.who), world.get(target.who, Transform)); // false undefined
   */
  destroy(entity: Entity | null): void;
  /** Whether the entity is there. */
  exists(entity: Entity | null): boolean;

  /** A view of the entity's component, which lasts until the system returns. */
  get<F extends Fields>(entity: Entity | null, component: Component<F>): View<F> | undefined;
  /** Whether the entity has the component. */
  has(entity: Entity | null, component: Component): boolean;
  /**
   * Gives the entity a component, in place of the one that it may have.
   * @example
   * const floor = world.find("floor");
   * if (world.has(floor, Health)) world.remove(floor, Health);
   * else world.add(floor, Health, { current: 3, max: 3 });
   */
  add<F extends Fields>(entity: Entity | null, component: Component<F>, values?: Values<F>): void;
  /** Takes a component off the entity. */
  remove(entity: Entity | null, component: Component): void;
  /** A view of a resource. */
  resource<F extends Fields>(resource: Resource<F>): View<F>;
  /**
   * Gives a resource `values`, and its defaults for the rest, at once.
   * @example
   * const Score = defineResource("Score", { points: i32(), best: i32() });
   * const score = world.resource(Score);
   * score.points += 1;
   * if (time.tick === 9) world.reset(Score, { best: score.points });
   * if (time.tick === 9) console.log(score.points, score.best); // 0 10
   */
  reset<F extends Fields>(resource: Resource<F>, values?: Values<F>): void;

  /** The entity with this id in the level, or else the first with this name. */
  find(idOrName: string): Entity | null;
  /**
   * Every entity with this name.
   * @example
   * if (time.tick < 3) world.spawn({}, { name: "Coin" });
   * else console.log(world.findAll("Coin").length); // 3
   */
  findAll(name: string): Entity[];
  /** The nearest descendant with this name, such as a part of a prefab. */
  findChild(entity: Entity | null, name: string): Entity | null;
  /** The entity's name; "" if it has none. */
  name(entity: Entity | null): string;
  /**
   * Every entity with this tag. A level or a prefab lists tags in the component `Tags`.
   * @example
   * if (time.tick === 0) world.spawn({ Tags: { names: ["enemy"] } });
   * for (const enemy of world.tagged("enemy")) {
   *   if (world.hasTag(enemy, "angry")) world.removeTag(enemy, "angry");
   *   else world.addTag(enemy, "angry");
   * }
   * if (time.tick === 2) console.log(world.tagged("angry").length); // 1
   */
  tagged(tag: string): Entity[];
  /** Whether the entity has the tag. */
  hasTag(entity: Entity | null, tag: string): boolean;
  /** Gives the entity a tag. */
  addTag(entity: Entity | null, tag: string): void;
  /** Takes a tag off the entity. */
  removeTag(entity: Entity | null, tag: string): void;

  /** The entity that it moves with. */
  parent(entity: Entity | null): Entity | null;
  /** The entities that have it as their parent. */
  children(entity: Entity | null): Entity[];
  /**
   * Moves the entity under `parent`, or with `null` to the top. As with Three.js's `add`, its
   * `Transform` stays as it is written, so it jumps.
   * @example
   * const floor = world.find("floor");
   * if (time.tick === 0) world.setParent(world.spawn({ Transform: {} }), floor);
   * for (const child of world.children(floor)) console.log(world.parent(child) === floor); // true
   */
  setParent(entity: Entity | null, parent: Entity | null): void;
  /**
   * As `setParent`, but as with Three.js's `attach`, the entity stays where it is in the world.
   * @example
   * if (time.tick === 0) {
   *   const raft = world.spawn({ Transform: { position: [5, 0, 0] } });
   *   world.attach(world.spawn({ Transform: { position: [6, 0, 0] } }, { name: "Crate" }), raft);
   * }
   * const crate = world.find("Crate");
   * if (crate) console.log(world.get(crate, Transform)?.position.x, world.pose(crate)?.position.x); // 1 6
   */
  attach(entity: Entity | null, parent: Entity | null): void;
  /** Its `Transform` with those of its ancestors applied; undefined if it does not exist. */
  pose(entity: Entity | null): Pose | undefined;

  /**
   * Puts another level in place of every entity when the tick is over, and emits `LevelLoaded`.
   * Resources and random streams go on; timers are cancelled, and time runs evenly again.
   * @example
   * if (time.tick === 10) world.loadLevel("scenes/cave.level.json");
   * if (time.tick === 11) console.log(world.resource(CurrentLevel).path); // scenes/cave.level.json
   */
  loadLevel(path: string, options?: LevelOptions): void;
  /**
   * Loads the current level again.
   * @example
   * if (time.tick === 30) world.restartLevel();
   * for (const _ of events.read(LevelLoaded)) console.log("begins at", time.tick); // begins at 31
   */
  restartLevel(options?: LevelOptions): void;
  /**
   * Makes the whole metres nearest to `point` the origin when the tick is over, and emits
   * `OriginShifted`. Nothing moves relative to anything else. An endless game does this every few
   * hundred metres, since 32-bit positions grow coarse far from the origin.
   * @example
   * if (time.tick === 0) world.shiftOrigin([0, 0, -500]);
   * if (time.tick === 1) {
   *   console.log(world.pose(world.find("floor"))?.position.z, world.resource(Origin).z); // 500 -500
   * }
   */
  shiftOrigin(point: Vec3Like): void;
}
