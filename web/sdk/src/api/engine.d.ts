// What a system can ask of the engine by name.

/**
 * The engine's calls. Each takes some of the fields of a record, and gives plain records back. A
 * call whose name has a dot is the engine's end of a function that is handier to use.
 * @example
 * // Physics has seen the level once a tick has passed.
 * const below = engine.raycast({ origin: [0, 5, 0], direction: [0, -1, 0] });
 * if (below) console.log(below.entity === world.find("floor"), below.distance); // true 5
 * @example
 * const landing = engine.sweep({ origin: [0, 5, 0], direction: [0, -1, 0], radius: 1 });
 * if (landing) console.log(landing.distance.toFixed(1)); // 4.0
 * @example
 * if (time.tick === 0) {
 *   world.spawn({ Transform: { position: [0, 1, 0] }, RigidBody: { type: "dynamic" }, Collider: {} });
 * }
 * if (time.tick === 60) {
 *   for (const { body } of engine.overlap({ position: [0, 0, 0], radius: 3 })) {
 *     if (body !== null) console.log(engine.applyImpulse({ entity: body, impulse: [0, 5, 0] }).applied); // true
 *   }
 * }
 */
export interface Calls extends Record<never, never> {}
