// The argument of every system. It is frozen, so that no state can be kept on it.

import { Op, TextOp } from "../host/port.ts";
import type { Calls, Context, Events, Input, Random, Time, Timers } from "../index.d.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { guardMembers } from "../runtime/guard.ts";
import { outOfLine } from "../runtime/outline.ts";
import type { Layouts } from "./layouts.ts";
import type { Link } from "./link.ts";
import { Matches } from "./query.ts";
import { type Call, type Json, recordFromEngine, recordToEngine } from "./schema.ts";
import { createWorld } from "./world.ts";

const NO_EVENTS: readonly never[] = Object.freeze([]);

export function createContext(
  link: Link,
  layouts: Layouts,
  calls: readonly Call[],
  time: Time,
): Context {
  const everything = new Matches(link.storage, []);
  const context: Context = {
    query: outOfLine((...components) => {
      let matches = everything.and(layouts.of(components[0], "component", "query"));
      for (let index = 1; index < components.length; index++) {
        matches = matches.and(layouts.of(components[index], "component", "query"));
      }
      return matches as Iterable<never>;
    }),
    world: createWorld(link, layouts),
    time,
    input: createInput(link),
    events: createEvents(link, layouts),
    timers: createTimers(link, layouts),
    random: createRandom(link),
    engine: createCalls(link, layouts, calls),
  };
  for (const name of ["world", "time", "input", "events", "timers", "random", "engine"] as const) {
    guardMembers(context[name], `\`${name}\``);
  }
  for (const part of Object.values(context)) Object.freeze(part);
  return Object.freeze(context);
}

/** The read-only face of `clock`. As a literal with getters it would be a slow dictionary in V8. */
export function createTime(clock: Omit<Time, "delta">, tickRate: number): Time {
  return Object.defineProperties({ delta: 1 / tickRate } as Time, {
    tick: { get: () => clock.tick, enumerable: true },
    elapsed: { get: () => clock.elapsed, enumerable: true },
  });
}

function createInput(link: Link): Input {
  const ask = (op: TextOp, action: string) => link.askText(op, expectText("The action", action));
  return {
    held: (action) => ask(TextOp.Held, action) !== 0,
    pressed: (action) => ask(TextOp.Pressed, action) !== 0,
    released: (action) => ask(TextOp.Released, action) !== 0,
    axis: (action) => ({ x: ask(TextOp.AxisX, action), y: ask(TextOp.AxisY, action) }),
    pushContext(context) {
      link.askText(TextOp.PushContext, expectText("The context", context));
    },
    popContext() {
      link.ask(Op.PopContext);
    },
  };
}

function createEvents(link: Link, layouts: Layouts): Events {
  return {
    read(event) {
      const { id, schema } = layouts.of(event, "event", "read");
      if (!link.found(link.ask(Op.HasEvents, id))) return NO_EVENTS;
      const records = link.request({ op: "events", schema: id }) as Json[];
      return records.map((record) => recordFromEngine(schema, record) as never);
    },
    emit(event, values) {
      const { id, schema } = layouts.of(event, "event", "emit");
      link.request({ op: "emit", schema: id, values: recordToEngine(schema, values), after: null });
    },
  };
}

function expectSeconds(seconds: number): number {
  if (Number.isFinite(seconds) && seconds >= 0) return seconds;
  throw badValue("The wait", seconds, "a number of seconds, 0 or more");
}

function createTimers(link: Link, layouts: Layouts): Timers {
  const ask = (op: TextOp, name: string, seconds = 0) =>
    link.askText(op, expectText("The timer's name", name), seconds);
  return {
    start(name, seconds, options) {
      ask(options?.repeat ? TextOp.RepeatTimer : TextOp.StartTimer, name, expectSeconds(seconds));
    },
    fired: (name) => link.found(ask(TextOp.TimerFired, name)),
    remaining(name) {
      const seconds = ask(TextOp.TimerRemaining, name);
      return seconds < 0 ? null : seconds;
    },
    after(seconds, event, given) {
      const { id, schema } = layouts.of(event, "event", "after");
      const values = recordToEngine(schema, given);
      return link.request({
        op: "emit",
        schema: id,
        values,
        after: expectSeconds(seconds),
      }) as number;
    },
    cancel(timer) {
      if (typeof timer === "number") link.ask(Op.CancelTimer, timer);
      else ask(TextOp.CancelTimer, timer);
    },
  };
}

function createRandom(link: Link): Random {
  const next = () => link.ask(Op.Random);
  return {
    next,
    range: (min, max) => min + next() * (max - min),
    int: (min, max) => min + Math.floor(next() * (max - min + 1)),
  };
}

/** Makes the call "physics.raycast" into `engine.physics.raycast`. */
function createCalls(link: Link, layouts: Layouts, calls: readonly Call[]): Calls {
  const engine: Json = {};
  for (const { name, arguments: takes, returns } of calls) {
    const gives = layouts.schema(returns.record);
    const convert = (record: unknown) => gives && record && recordFromEngine(gives, record as Json);
    const call = (given: unknown) => {
      const values = recordToEngine(layouts.schema(takes), given);
      const reply = link.request({ op: "call", name, values });
      return Array.isArray(reply) ? reply.map(convert) : convert(reply);
    };
    const [group, verb] = name.split(".");
    engine[group] = verb ? Object.freeze({ ...(engine[group] as Json), [verb]: call }) : call;
  }
  return engine;
}
