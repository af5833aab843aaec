// The `timers` of a system.

import { Op, TextOp } from "../host/port.ts";
import type { Timers } from "../index.d.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import { recordToEngine } from "../world/schema.ts";
import type { Parts } from "./parts.ts";

const NO_TIMER = 0;

function expectSeconds(seconds: number): number {
  if (Number.isFinite(seconds) && seconds >= 0) return seconds;
  throw badValue("The wait", seconds, "a number of seconds, 0 or more");
}

export function createTimers({ link, layouts }: Parts): Timers {
  const ask = (op: TextOp, name: string, seconds = 0) =>
    link.askText(op, expectText("The timer's name", name), seconds);

  /** Starts a timer in `group`. The name is checked first, so that a bad one leaves no timer. */
  function startIn(group: string | undefined, start: () => number): number {
    if (group === undefined) return start();
    link.askText(TextOp.MoveTimer, expectText("The group", group), NO_TIMER);
    const timer = start();
    link.askText(TextOp.MoveTimer, group, timer);
    return timer;
  }

  return {
    start(name, seconds, options = {}) {
      const { repeat, group } = expectOptions("start", options, ["repeat", "group"]);
      const op = repeat ? TextOp.RepeatTimer : TextOp.StartTimer;
      startIn(group, () => ask(op, name, expectSeconds(seconds)));
    },
    fired: (name) => link.found(ask(TextOp.TimerFired, name)),
    remaining(name) {
      const seconds = ask(TextOp.TimerRemaining, name);
      return seconds < 0 ? null : seconds;
    },
    after(seconds, event, given, options = {}) {
      const { id, schema } = layouts.of(event, "event", "after");
      const values = recordToEngine(schema, given);
      const { group } = expectOptions("after", options, ["group"]);
      const request = { op: "emit", schema: id, values, after: expectSeconds(seconds) };
      return startIn(group, () => link.request(request) as number);
    },
    cancel(timer) {
      if (typeof timer === "number") link.ask(Op.CancelTimer, timer);
      else ask(TextOp.CancelTimer, timer);
    },
  };
}
