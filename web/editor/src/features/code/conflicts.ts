// Buttons above each of git's conflicts, which keep one side of it or both.

import { StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

/** The numbers of a conflict's marker lines. `base` is git's `|||||||`, or else `middle`. */
interface Conflict {
  start: number;
  base: number;
  middle: number;
  end: number;
}

const START = "<<<<<<<";
/** Later ones get their buttons as these are resolved. */
const MAX_SHOWN = 200;

function conflictsIn(doc: Text): Conflict[] {
  const found: Conflict[] = [];
  let [number, start, base, middle] = [0, 0, 0, 0];
  for (const line of doc.iterLines()) {
    number++;
    if (line.startsWith(START)) [start, base, middle] = [number, 0, 0];
    else if (start && !middle && line.startsWith("|||||||")) base = number;
    else if (start && !middle && line === "=======") middle = number;
    else if (middle && line.startsWith(">>>>>>>")) {
      if (found.push({ start, base: base || middle, middle, end: number }) === MAX_SHOWN) break;
      [start, middle] = [0, 0];
    }
  }
  return found;
}

function keep(view: EditorView, conflict: Conflict, sides: readonly string[]): void {
  const { doc } = view.state;
  const between = (above: number, below: number) =>
    doc.sliceString(doc.line(above + 1).from, doc.line(below).from);
  const { start, base, middle, end } = conflict;
  const parts = sides.map((it) => (it === "ours" ? between(start, base) : between(middle, end)));
  const [from, to] = [doc.line(start).from, Math.min(doc.line(end).to + 1, doc.length)];
  view.dispatch({ changes: { from, to, insert: parts.join("") }, selection: { anchor: from } });
  view.focus();
}

class Buttons extends WidgetType {
  constructor(private readonly conflict: Conflict) {
    super();
  }

  toDOM(view: EditorView): HTMLElement {
    const row = document.createElement("div");
    row.className = "code-choices";
    for (const sides of [["ours"], ["theirs"], ["ours", "theirs"]]) {
      const button = row.appendChild(document.createElement("button"));
      button.type = "button";
      button.textContent = `Keep ${sides.length > 1 ? "both" : sides[0]}`;
      button.addEventListener("click", () => keep(view, this.conflict, sides));
    }
    return row;
  }
}

function decorate(doc: Text): DecorationSet {
  const marks = conflictsIn(doc).flatMap((conflict) => {
    const { start, middle, end } = conflict;
    const widget = Decoration.widget({ widget: new Buttons(conflict), block: true, side: -1 });
    const lines = Array.from({ length: end - start + 1 }, (_, at) => {
      const side = start + at < middle ? "code-ours" : start + at > middle ? "code-theirs" : "";
      return Decoration.line({ class: side }).range(doc.line(start + at).from);
    });
    return [widget.range(doc.line(start).from), ...lines];
  });
  return Decoration.set(marks, true);
}

export const conflictButtons = StateField.define<DecorationSet>({
  create: ({ doc }) => decorate(doc),
  update(marks, { docChanged, changes, newDoc }) {
    // A large level is not searched at every key.
    let mayHaveOne = marks.size > 0;
    changes.iterChanges((_a, _b, _c, _d, added) => {
      mayHaveOne ||= added.toString().includes(START);
    });
    return docChanged && mayHaveOne ? decorate(newDoc) : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});
