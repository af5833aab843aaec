// The `time` of a system.

import { Op, TextOp } from "../host/port.ts";
import type { Entity, Time } from "../index.d.ts";
import { expectText } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import { entityWord } from "../world/accessors.ts";
import type { Parts } from "./parts.ts";

/** The time of the running system, which the runtime sets before each run. */
export interface Clock {
  readonly tick: number;
  readonly elapsed: number;
  readonly delta: number;
}

/** The entity by which the engine's calls mean all of them. */
const ALL = -1;
/** A speed that undoes any history within one tick. */
const AT_ONCE = 1e6;

/**
 * The read-only face of `clock`. As a literal with getters it would be a slow dictionary in V8.
 * Only a system with a group pays for a getter of `delta`.
 */
export function createTime(parts: Parts, clock: Clock, hasGroup: boolean): Time {
  const getter = (get: () => number) => ({ get, enumerable: true });
  return Object.defineProperties(createPowers(parts) as Time, {
    tick: getter(() => clock.tick),
    elapsed: getter(() => clock.elapsed),
    delta: hasGroup ? getter(() => clock.delta) : { value: 1 / parts.tickRate, enumerable: true },
  });
}

function createPowers({ link, call, tickRate }: Parts): Omit<Time, keyof Clock> {
  const word = (entity: Entity | null) => entityWord("The entity", entity);
  const span = (name: string, values: object) =>
    call<{ ticks: number }>(name, values).ticks / tickRate;
  return {
    setScale(group, scale, options = {}) {
      const { seconds, fade } = expectOptions("setScale", options, ["seconds", "fade"]);
      const ends = seconds !== undefined;
      call("time.setScale", {
        group: expectText("The group", group),
        scale: scale ?? null,
        ends,
        seconds,
        fade,
      });
    },
    scale: (group) => link.askText(TextOp.GroupScale, expectText("The group", group)),
    deltaOf: (entity) => link.ask(Op.ScaleOf, word(entity)) / tickRate,
    hitStop(seconds, options = {}) {
      call("time.hitStop", { seconds, ...expectOptions("hitStop", options, ["except"]) });
    },
    rewind(seconds, options = {}) {
      const given = expectOptions("rewind", options, ["entities", "group", "speed"]);
      const speed = given.speed === Infinity ? AT_ONCE : given.speed;
      const onlyListed = given.entities !== undefined;
      return span("time.rewind", { ...given, seconds, speed, onlyListed });
    },
    isRewinding: (entity) =>
      entity !== null && link.ask(Op.IsRewinding, entity === undefined ? ALL : word(entity)) > 0,
    stopRewind(entity) {
      if (entity !== null) call("time.stopRewind", { entity });
    },
    history: (entity) => (entity === null ? 0 : span("time.history", { entity })),
  };
}
