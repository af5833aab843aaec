// Problems as marks in the text. Their lines are those of the text as it was last saved.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import {
  type ChangeDesc,
  ChangeSet,
  type EditorState,
  StateEffect,
  StateField,
  type Text,
  type TransactionSpec,
} from "@codemirror/state";
import type { Problem } from "../../api/index.js";
import { offsetOf } from "./text.js";

/** Says that problems are about the text as it is after this transaction. */
export const markSaved = StateEffect.define();

export const sinceSaved = StateField.define<{ doc: Text; changes: ChangeDesc }>({
  create: ({ doc }) => ({ doc, changes: ChangeSet.empty(doc.length) }),
  update({ doc, changes }, { effects, newDoc, changes: more }) {
    return effects.some((effect) => effect.is(markSaved))
      ? { doc: newDoc, changes: ChangeSet.empty(newDoc.length) }
      : { doc, changes: changes.composeDesc(more) };
  },
});

export function marking(state: EditorState, problems: readonly Problem[]): TransactionSpec {
  const { doc, changes } = state.field(sinceSaved);
  const marks = problems.flatMap(
    ({ line, column, severity, cause, remedy, code }): Diagnostic[] => {
      if (!line) return [];
      const from = changes.mapPos(offsetOf(doc, line, column ?? 1), 1);
      // A problem has a start only, so the mark covers the word or the quoted text there.
      const rest = state.sliceDoc(from, state.doc.lineAt(from).to);
      const length = /^(?:[\w$]+|"[^"]*"|.)/u.exec(rest)?.[0].length ?? 0;
      return [{ from, to: from + length, severity, message: `${cause} ${remedy}`, source: code }];
    },
  );
  return setDiagnostics(state, marks);
}
