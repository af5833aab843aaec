// The `ui` of a system.

import type { UiControl } from "../index.d.ts";
import { expectText } from "../runtime/fault.ts";
import type { Parts } from "./parts.ts";

export function createUi({ call }: Parts): UiControl {
  const about = <Result>(name: string, screen: string) =>
    call<Result>(name, { screen: expectText("The screen", screen) });
  return {
    open: (screen) => void about("ui.open", screen),
    close: (screen) => void about("ui.close", screen),
    isOpen: (screen) => about<{ open: boolean }>("ui.status", screen).open,
    toast: (text) => void call("ui.toast", { text: expectText("The message", text) }),
  };
}
