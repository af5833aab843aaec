// The `timers` of a system.

import { Op, TextOp } from "../host/port.ts";
import type { Timers } from "../index.d.ts";
import { badValue, expectText } from "../runtime/fault.ts";
import { recordToEngine } from "../world/schema.ts";
import type { Parts } from "./parts.ts";

function expectSeconds(seconds: number): number {
  if (Number.isFinite(seconds) && seconds >= 0) return seconds;
  throw badValue("The wait", seconds, "a number of seconds, 0 or more");
}

export function createTimers({ link, layouts }: Parts): Timers {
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
