// What tests and bots can do to a game. All of it goes through the game's log.

import type { ComponentValues } from "../index.d.ts";
import { badValue, expectText, Fault } from "../runtime/fault.ts";
import { type Json, recordToEngine } from "../world/schema.ts";
import type { Controls, Game, GameView } from "./api.d.ts";
import { type Channel, expectCount, expectFunction, refuseGenerator } from "./channel.ts";
import { createUi } from "./ui.ts";
import { target } from "./view.ts";

/** As many as a replay holds: four hours. */
export const MAX_TICKS = 4 * 60 * 60 * 60;
const USUAL_WAIT = 600;

export function createControls(channel: Channel): Controls {
  const act = (op: string, action: string, value: unknown, { player = 0 } = {}) => {
    expectText("The action", action);
    expectCount("The player", player, 0, 2 ** 31 - 1);
    channel.ask({ op, action, value: axes(action, value), player });
  };
  return {
    hold: (action, value = true, options) => act("hold", action, value, options),
    release: (action, options) => act("hold", action, false, options),
    press: (action, value = true, options) => act("press", action, value, options),
    send(event, values) {
      const schema = channel.schema("event", event);
      channel.ask({ op: "send", event: schema.name, values: recordToEngine(schema, values) });
    },
  };
}

function axes(action: string, value: unknown): unknown[] {
  const { x, y } = Object(value) as Json;
  const isPlain = typeof value === "boolean" || typeof value === "number";
  const pair = isPlain ? [Number(value), 0] : Array.isArray(value) ? value : [x, y];
  if (pair.length === 2 && pair.every(Number.isFinite)) return pair;
  throw badValue(`The action "${action}"`, value, "true, false, a number or [x, y]");
}

/** A test's game. `run` runs that many ticks. */
export function createGame(channel: Channel, view: GameView, run: (ticks: number) => void): Game {
  const spawn = (prefab: string | null, given: ComponentValues, { name = "" } = {}) => {
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw badValue("The components", given, "an object such as { Transform: {} }");
    }
    const entries = Object.entries(given);
    const values = entries.map(([key, it]) => [key, recordToEngine(channel.named(key), it)]);
    const components = Object.fromEntries(values);
    expectText("The name", name);
    return channel.ask<number>({ op: "spawn", prefab, name, components });
  };
  const queue: Game["queue"] = (inputs) => channel.ask({ op: "queue", inputs: inputs ?? null });

  const orders: Omit<Game, keyof GameView> = {
    ...createControls(channel),
    set(first: unknown, second: unknown, third?: unknown) {
      if (typeof first === "object" && first !== null) {
        const schema = channel.schema("resource", first);
        const values = recordToEngine(schema, second);
        channel.ask({ op: "setResource", resource: schema.name, values });
      } else {
        const schema = channel.schema("component", second);
        const values = recordToEngine(schema, third);
        channel.ask({ op: "set", entity: target(first), component: schema.name, values });
      }
    },
    remove(entity, component) {
      const { name } = channel.schema("component", component);
      channel.ask({ op: "remove", entity: target(entity), component: name });
    },
    spawn: (components, options) => spawn(null, components, options),
    spawnPrefab: (path, overrides = {}, options) =>
      spawn(expectText("The prefab", path), overrides, options),
    destroy: (entity) => void channel.ask({ op: "destroy", entity: target(entity) }),

    step: (ticks = 1) => run(expectCount("The number of ticks", ticks, 0, MAX_TICKS)),
    stepUntil(condition, maxTicks = USUAL_WAIT) {
      expectFunction("The condition", condition);
      expectCount("The most ticks to wait", maxTicks, 0, MAX_TICKS);
      for (let ticks = 0; ; ticks++) {
        if (refuseGenerator("The condition", condition(game))) return ticks;
        if (ticks === maxTicks) {
          const cause = `The condition of \`stepUntil\` is still false after ${maxTicks} ticks.`;
          throw new Fault("T2002", cause, "Mend the game, or wait for more ticks.");
        }
        run(1);
      }
    },
    play: (inputs) => run(queue(inputs)),
    queue,
  };
  const game: Game = Object.defineProperties(
    orders,
    Object.getOwnPropertyDescriptors(view),
  ) as Game;
  return Object.defineProperty(game, "ui", { value: createUi(channel, view.ui) });
}
