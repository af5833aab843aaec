// What a press of the mouse becomes. A gesture lasts until the button is let go or it is given up.

import { type Edit, selection, stage } from "../../api/index.js";
import { hasMod } from "../../ui/index.js";
import { move } from "./camera.js";
import { ask, change, type Pixel } from "./core.js";
import { type Moment, moment, settings, type Tool } from "./settings.js";

export type Modifiers = Pick<MouseEvent, "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

export interface Gesture {
  name?: Moment["gesture"];
  /** The pointer has come to `at`, `by` pixels from where it was, or a modifier has changed. */
  move(at: Pixel, by: Pixel, keys: Modifiers): void;
  /** With no keys, it is given up. */
  end?(keys?: Modifiers): void;
  /** Hears every key that goes down or up meanwhile. */
  key?(event: KeyboardEvent): void;
  /** Hears the wheel, as a factor that is above 1 for a turn toward the person. */
  wheel?(factor: number): void;
}

const ORBIT_DEGREES_PER_PIXEL = 0.3;
/** A press that moves less than this, in pixels, is a click. */
const SLACK = 4;
const VERBS: Record<Tool, string> = {
  select: "Select",
  move: "Move",
  rotate: "Rotate",
  scale: "Scale",
  collider: "Resize the collider of",
};

export function orbit(): Gesture {
  const turn = (pixels: number) => pixels * ORBIT_DEGREES_PER_PIXEL;
  return { name: "orbit", move: (_, [x, y]) => move("orbit", { by: [turn(x), turn(y)] }) };
}

export function pan(start: Pixel): Gesture {
  move("focus", { at: start });
  return { name: "pan", move: (_, by) => move("pan", { by }) };
}

export function zoom(start: Pixel): Gesture {
  move("focus", { at: start });
  return {
    name: "zoom",
    move: (_, [x, y]) => move("zoom", { at: start, factor: Math.exp((y - x) / 200) }),
  };
}

/** The drag of the handle at a pixel, if there is one. */
export function dragHandle(start: Pixel): Gesture | undefined {
  const handle = ask("press", { at: start });
  if (handle === null) return undefined;
  const verb = VERBS[settings.getState().tool];
  let edits: Edit[] | undefined;
  moment.setState({ handle });
  stage.redraw();
  return {
    name: "drag",
    move(at, _, keys) {
      // With snapping on, the least tremor of a click would move the selection onto the grid.
      if (!edits && Math.hypot(at[0] - start[0], at[1] - start[1]) < SLACK / 2) return;
      const step = ask("drag", {
        at,
        keys: { invertsSnap: hasMod(keys), bothSides: keys.shiftKey },
      });
      if (!step) return;
      edits = step.commands;
      moment.setState({ readout: { at, words: step.words } });
      stage.preview(edits);
      stage.redraw();
    },
    end(keys) {
      ask("release", {});
      if (keys && !edits) click(start, keys);
      void change(verb, (keys && edits) || []);
      stage.redraw();
    },
  };
}

/** A click, or a box once the pointer has moved. */
export function select(start: Pixel): Gesture {
  let corner: Pixel | undefined;
  return {
    move(at) {
      if (!corner && Math.hypot(at[0] - start[0], at[1] - start[1]) < SLACK) return;
      corner = at;
      moment.setState({ gesture: "box", box: [start, at] });
    },
    end(keys) {
      if (!keys) return;
      if (!corner) return click(start, keys);
      const boxed = new Set(ask("box", { from: start, to: corner }));
      if (keys.shiftKey) selection.add(boxed);
      else if (!hasMod(keys)) selection.set(boxed);
      else {
        const others = selection.get().filter((id) => !boxed.delete(id));
        selection.set([...others, ...boxed]);
      }
    },
  };
}

function click(at: Pixel, keys: Modifiers): void {
  const isAdding = keys.shiftKey || hasMod(keys);
  const id = ask("pick", { at, isAdding });
  if (!isAdding) selection.set(id === null ? [] : [id]);
  else if (id !== null && hasMod(keys)) selection.toggle(id);
  else if (id !== null) selection.set([...selection.get().filter((other) => other !== id), id]);
}
