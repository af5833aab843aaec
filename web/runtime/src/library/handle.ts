// What an app holds of a mounted game. It goes by names, since an app has none of the scripts' handles.

import type { Handle } from "../view/api.js";
import type { Entity, MountedGame } from "./api.js";
import { misuse, toError } from "./errors.js";
import type { Visit } from "./visit.js";

/** What runs the game's frames. */
export interface Pacer {
  frame(seconds: number): void;
  dispose(): void;
}

export function createHandle(visit: Visit, pacer: Pacer): MountedGame {
  const { engine, reader } = visit;
  let isOver = false;
  const guard =
    <Given extends unknown[], Result>(work: (...given: Given) => Result) =>
    (...given: Given): Result => {
      if (isOver) throw misuse("The game has been disposed of.", "Mount it again.");
      try {
        return work(...given);
      } catch (thrown) {
        throw toError(thrown);
      }
    };
  const entityOf = (entity: Entity | string | null) =>
    typeof entity === "string" ? reader.world.find(entity) : entity;
  const named = <Kind extends string>(kind: Kind, name: string) =>
    ({ kind, name }) as Handle<Kind> as never;
  const subscribe = <Entry>(set: Set<Entry>, entry: Entry) => {
    set.add(entry);
    return () => void set.delete(entry);
  };

  return {
    get camera() {
      return visit.camera ?? visit.shower.camera;
    },
    get tick() {
      return guard(() => engine.tick())();
    },
    get paused() {
      return guard(() => engine.paused || engine.isHeld())();
    },
    set paused(paused) {
      guard(() => Object.assign(engine, { paused }))();
    },
    update: guard((seconds) => {
      if (typeof seconds !== "number") {
        throw misuse("`update` needs a number.", "Give it the seconds since the last frame.");
      }
      pacer.frame(seconds);
    }),
    find: guard(reader.world.find),
    tagged: guard(reader.world.tagged),
    get: guard(
      (entity, name) => reader.world.get(entityOf(entity), named("component", name)) as never,
    ),
    resource: guard((name) => reader.world.resource(named("resource", name)) as never),
    query: guard(
      (...names) =>
        reader.query(...(names.map((it) => named("component", it)) as [never])) as never,
    ),
    on: guard((name, listener) => {
      reader.checkEvent(name);
      return subscribe(visit.listeners, { name, listener });
    }),
    send: guard((name, values = {}) => reader.send(named("event", name), values)),
    hold: guard((action, value) => {
      if (visit.hearsDevices) {
        throw misuse("The devices decide every action.", "Mount the game with `devices: false`.");
      }
      const [x, y] = typeof value === "object" ? value : [Number(value), 0];
      engine.setAction(action, x, y);
    }),
    bind: guard((target, object, onGone) => {
      const entity = entityOf(target);
      if (entity === null) {
        const cause = `There is no entity ${JSON.stringify(target)} to bind to.`;
        throw misuse(cause, "Use an id or a name from the level.");
      }
      const binding = { entity, object, onGone };
      const unbind = subscribe(visit.bindings, binding);
      visit.move([binding], engine.alpha());
      return unbind;
    }),
    hash: guard(() => engine.hash()),
    recording: guard(() => engine.recording()),
    dispose() {
      if (isOver) return;
      isOver = true;
      pacer.dispose();
      visit.listeners.clear();
      visit.bindings.clear();
      visit.dispose();
    },
  };
}
