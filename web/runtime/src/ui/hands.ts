// Hears what is done to the controls of screens. Keys that steer a menu are not heard here: they go
// to the engine as a gamepad's buttons do, and come back as moves of the focus.

import { CONTROLS } from "./focus.js";
import type { Shown } from "./shown.js";
import { addressOf, type Surface } from "./surface.js";

export interface Listener {
  /** A button was pressed, or an input was given `value`. */
  operate(control: Shown, value?: number | boolean | string): void;
  hold(action: string, isDown: boolean): void;
  /** A control of a device, as `ControlSink` has it. */
  tap(control: string): void;
}

const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight"];

export function attachHands(surface: Surface, listener: Listener): void {
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    hear: (event: HTMLElementEventMap[Type], target: HTMLElement) => void,
  ) =>
    surface.shadow.addEventListener(
      type,
      (event) => hear(event as HTMLElementEventMap[Type], event.target as HTMLElement),
      { passive: false },
    );
  const buttonAt = (target: Element) => surface.find(target.closest("button:enabled"));
  const isOnHud = (shown?: Shown) => shown !== undefined && addressOf(shown).screen.mode !== "menu";
  const held = new Map<number, string>();
  let boundKey = "";

  // A HUD's button acts at once, as a key does, and while another finger is down too.
  on("pointerdown", (event, target) => {
    const button = buttonAt(target);
    if (surface.facts.rebinding) {
      listener.tap(
        event.pointerType === "mouse" ? (MOUSE_BUTTONS[event.button] ?? "") : "TouchTap",
      );
    } else if (button && event.button === 0) {
      if (button.look.hold) {
        held.set(event.pointerId, button.look.hold);
        surface.host.setPointerCapture(event.pointerId);
        listener.hold(button.look.hold, true);
      }
      if (isOnHud(button)) listener.operate(button);
    }
  });
  surface.host.addEventListener("lostpointercapture", ({ pointerId }) => {
    const action = held.get(pointerId);
    if (action && held.delete(pointerId)) listener.hold(action, false);
  });
  // Only a field takes the focus from the game, and no click follows a press that has been heard.
  on("mousedown", (event, target) => target.closest("label, .menu") || event.preventDefault());
  on("touchstart", (event, target) => isOnHud(buttonAt(target)) && event.preventDefault());
  on("contextmenu", (event, target) => target.matches("input") || event.preventDefault());
  on("click", (event, target) => {
    const button = buttonAt(target);
    const isByPointer = event.detail > 0;
    if (!button || (isByPointer && isOnHud(button))) return;
    const action = isByPointer ? undefined : button.look.hold;
    if (action) for (const isDown of [true, false]) listener.hold(action, isDown);
    listener.operate(button);
  });
  on("input", (_, target) => {
    const [control, { type, checked, value }] = [surface.find(target), target as HTMLInputElement];
    const given = type === "checkbox" ? checked : type === "range" ? Number(value) : value;
    if (control) listener.operate(control, given);
  });
  // The mouse and the keys share one highlight.
  on("pointermove", (event, target) => {
    const control = target.closest(".menu :is(button, label)");
    const next = control?.querySelector<HTMLElement>(CONTROLS) ?? (control as HTMLElement | null);
    const isTyping = (it?: Element | null) => it?.parentElement?.matches(".input");
    const isIdle = event.pointerType === "mouse" && event.buttons === 0;
    if (isIdle && !isTyping(next) && !isTyping(surface.shadow.activeElement)) {
      next?.focus({ preventScroll: true });
    }
  });
  on("keydown", (event, target) => {
    const isText = target.parentElement?.matches(".input");
    const isInMenu = target.closest(".menu") !== null;
    const leaves = /^(Escape|ArrowUp|ArrowDown)$/.test(event.code);
    if (surface.facts.rebinding) {
      boundKey = event.code;
      event.preventDefault();
    } else if (!isInMenu && (event.code === "Escape" || (isText && event.key === "Enter"))) {
      target.blur();
      event.stopPropagation();
    } else if (isText ? !leaves || event.isComposing : /Enter|Space/.test(event.code)) {
      // The browser does the rest, but only a button takes Enter.
      if (isText || event.code === "Space" || target.matches("button")) event.stopPropagation();
      if (event.repeat && !isText) event.preventDefault();
    }
  });
  // Firefox presses a button when Space comes up, even one that has just been bound.
  on("keyup", (event) => {
    if (event.code === boundKey) event.preventDefault();
    boundKey = "";
  });
  // A HUD's slider or toggle gives the keys back to the game once it has been used.
  on("change", (_, target) => isOnHud(surface.find(target)) && target.blur());
}
