// The input map as `input_describe` gives it, and changes to it.

import { project, report } from "../../api/index.js";

export const DIRECTIONS = ["up", "left", "down", "right"] as const;

export type Directions = Partial<Record<(typeof DIRECTIONS)[number], string>>;
export type Scaled = { control: string; scale?: number | [number, number] };
export type Binding = string | Directions | Scaled;

export interface Action {
  name: string;
  bindings: Binding[];
  /** The engine has it even where the project does not. */
  isUsual: boolean;
  isWritten: boolean;
}

export interface Context {
  name: string;
  isUsual: boolean;
  blocks: boolean;
  pointer: boolean;
  actions: Action[];
}

export interface InputMap {
  contexts: Context[];
  controls: string[];
}

/** Merges `patch` into a context, in which `null` removes. */
export function change(context: string, patch: object | null): void {
  project.call("project_settings_set", { input: { [context]: patch } }).catch(report);
}

export function bind(context: string, actions: Record<string, Binding[] | null>): void {
  change(context, { actions });
}

/** "KeyW" is "W", and "GamepadLeftStick" is "Gamepad left stick". */
export function nameOf(control: string): string {
  const bare = control.replace(/^(Key|Digit)/, "");
  const words = bare.replace(/([a-z])([A-Z\d])/g, "$1 $2");
  return words.replace(/ [A-Z][a-z]/g, (start) => start.toLowerCase());
}

const ARROWS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

export function describe(binding: Binding): string {
  if (typeof binding === "string") return nameOf(binding);
  if ("control" in binding) {
    const { control, scale } = binding;
    return nameOf(control) + (scale === undefined ? "" : ` × ${[scale].flat().join(", ")}`);
  }
  const names = DIRECTIONS.map((way) => binding[way]).map((it) => it && (ARROWS[it] ?? nameOf(it)));
  const isShort = names.every((name) => name?.length === 1);
  const spelled = DIRECTIONS.flatMap((way, at) => (names[at] ? [`${way}: ${names[at]}`] : []));
  return isShort ? names.join(" ") : spelled.join(", ");
}
