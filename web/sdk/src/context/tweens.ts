// The `tweens` of a system.

import type { Entity, Fields, TweenOptions, Tweens } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import { entityWord } from "../world/accessors.ts";
import { axesOf, type Json, recordToEngine, type Schema } from "../world/schema.ts";
import type { Parts } from "./parts.ts";

const OPTIONS = ["seconds", "ease", "delay", "repeat", "yoyo", "from", "group", "emit"] as const;
/** The engine's count of repeats that never ends. */
const FOR_EVER = -1;
const USAGE =
  "an entity and a component, as in `tweens.to(id, Transform, { position: { x: 1 } }, { seconds: 1 })`, or a resource";

export function createTweens({ layouts, call }: Parts): Tweens {
  const json = (schema: Schema, values: unknown) => JSON.stringify(recordToEngine(schema, values));

  /** `json` for values in which a vector may give only some of its axes. The others are null. */
  function goal(schema: Schema, values: unknown = {}): string {
    const filled = typeof values === "object" ? ({ ...values } as Json) : undefined;
    for (const field of schema.fields) {
      const [axes, value] = [
        field.kind === "quat" ? undefined : axesOf(field),
        filled?.[field.name],
      ];
      if (!filled || !axes || !value || Object.getPrototypeOf(value) !== Object.prototype) continue;
      const given = expectOptions(`${schema.name}.${field.name}`, value as Json, axes);
      filled[field.name] = axes.map((axis) => given[axis] ?? null);
    }
    return json(schema, filled ?? values);
  }

  function ending(emit: TweenOptions<Fields>["emit"]): object {
    if (emit === undefined) return {};
    if (!Array.isArray(emit)) throw badValue("`emit`", emit, "[Event] or [Event, values]");
    const { schema } = layouts.of(emit[0], "event", "emit");
    return { event: schema.name, values: json(schema, emit[1]) };
  }

  function start(entity: Entity | null, schema: Schema, values: unknown, given: unknown): number {
    const options = expectOptions("tweens.to", given as TweenOptions<Fields>, OPTIONS);
    const { from, emit, repeat = options.yoyo ? 1 : 0, ...plain } = options;
    if (repeat < 0) throw badValue("`repeat`", repeat, "a count from 0, or Infinity");
    return call<{ tween: number }>("tweens.start", {
      ...plain,
      ...ending(emit),
      entity,
      target: schema.name,
      to: goal(schema, values),
      from: goal(schema, from),
      repeat: repeat === Infinity ? FOR_EVER : repeat,
    }).tween;
  }

  return {
    to(first: unknown, ...rest: unknown[]) {
      if (typeof first === "object" && first !== null) {
        if (!Object.hasOwn(first, "kind")) throw badValue("What `tweens.to` moves", first, USAGE);
        return start(null, layouts.of(first, "resource", "tweens.to").schema, rest[0], rest[1]);
      }
      entityWord("The entity", first);
      const { schema } = layouts.of(rest[0], "component", "tweens.to");
      return start(first as Entity | null, schema, rest[1], rest[2]);
    },
    isRunning: (tween) => call<object | null>("tweens.find", { tween }) !== null,
    cancel: (tween) => void call("tweens.cancel", { tween }),
    cancelAll: (entity) => void call("tweens.cancelAll", { entity }),
  };
}
