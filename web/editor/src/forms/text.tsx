// Text that may run to several lines.

import type { ReactNode } from "react";
import { useDraft } from "../ui/index.js";

export interface TextAreaProps {
  label: string;
  /** `undefined` stands for several that differ. */
  value: string | undefined;
  placeholder?: string;
  disabled?: boolean;
  onCommit(text: string): void;
}

const MAX_ROWS = 8;

/** It is as high as its text. Enter ends the typing, and Shift+Enter starts a new line. */
export function TextArea(props: TextAreaProps): ReactNode {
  const { label, value, placeholder, disabled, onCommit } = props;
  const draft = useDraft(onCommit);
  const text = draft.text ?? value ?? "";
  return (
    <textarea
      className="ui-field form-text"
      aria-label={label}
      placeholder={value === undefined ? "Mixed" : placeholder}
      spellCheck={false}
      disabled={disabled}
      rows={text.split("\n", MAX_ROWS).length}
      value={text}
      onChange={(event) => draft.set(event.target.value)}
      onBlur={() => draft.finish(text !== value)}
      onKeyDown={(event) => {
        const isDone = event.key === "Enter" && !event.shiftKey;
        if (event.nativeEvent.isComposing || !(isDone || event.key === "Escape")) return;
        event.preventDefault();
        if (draft.text !== undefined) event.stopPropagation();
        draft.finish(isDone && text !== value);
      }}
    />
  );
}
