// The `ui` of a test's game, whose other end is crates/trial/src/session/screens.rs.

import { badValue, expectText } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import type { Json } from "../world/schema.ts";
import type { Ui, UiView } from "./api.d.ts";
import { type Channel, expectCount } from "./channel.ts";

function asker(channel: Channel) {
  return <T>(verb: string, more: Json = {}) => channel.ask<T>({ op: "ui", verb, ...more });
}

export function createUiView(channel: Channel, entityOf: (entity: unknown) => unknown): UiView {
  const ask = asker(channel);
  return {
    isOpen: (screen) => ask("isOpen", { screen: expectText("The screen", screen) }),
    texts: (screen) => ask("texts", { screen: screen && expectText("The screen", screen) }),
    get: (target) => ask("get", { target: expectText("The element", target) }),
    all: (target) => ask("all", { target: expectText("The element", target) }),
    nameplate: (entity) => ask("nameplate", { entity: entityOf(entity) }),
  };
}

export function createUi(channel: Channel, view: UiView): Ui {
  const ask = asker(channel);
  const operate = (verb: string, target: string, options: { nth?: number }, value?: unknown) => {
    const { nth } = expectOptions(verb, options, ["nth"]);
    if (nth !== undefined) expectCount("`nth`", nth, 0, 2 ** 31 - 1);
    ask("operate", { target: expectText("The element", target), nth, value });
  };
  return {
    ...view,
    launch: () => void ask("launch"),
    pause: () => void ask("pause"),
    back: () => void ask("back"),
    click: (target, options = {}) => operate("click", target, options),
    set(target, value, options = {}) {
      const isPlain = Number.isFinite(value) || ["boolean", "string"].includes(typeof value);
      if (!isPlain) throw badValue("The value", value, "a number, a flag or a string");
      operate("set", target, options, value);
    },
    setLanguage: (language) =>
      void ask("language", { language: expectText("The language", language) }),
  };
}
