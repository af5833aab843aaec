// The `input` of a system.

import { Op, TextOp } from "../host/port.ts";
import type { Input } from "../index.d.ts";
import { expectText } from "../runtime/fault.ts";
import type { Parts } from "./parts.ts";

export function createInput({ link, call }: Parts): Input {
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
    pointer: () => call("pointer.place"),
    pointerRay: () => call("pointer.ray"),
  };
}
