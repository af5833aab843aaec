// A number that can be typed, dragged sideways, or stepped with the arrow keys.

import { type PointerEvent, type ReactNode, useRef, useState } from "react";
import { evaluate, formatNumber } from "./arithmetic.js";
import { useDraft } from "./fields.js";

export interface NumberFieldProps {
  label: string;
  /** `undefined` stands for several values that differ. */
  value: number | undefined;
  min?: number;
  max?: number;
  /** What an arrow key adds; a pixel of dragging adds a tenth of it. By default it suits the range. */
  step?: number;
  integer?: boolean;
  unit?: string;
  /** Marks it as one part of a vector. */
  axis?: "x" | "y" | "z";
  /** Shows how far along its range the value is. It needs `min` and `max`. */
  slider?: boolean;
  disabled?: boolean;
  /** Called all through a drag, and with `undefined` if that is given up. */
  onPreview?(value: number | undefined): void;
  /** Called once for each number that is typed, each step, and each drag. */
  onCommit(value: number): void;
}

/** A press that moves less than this, in pixels, is a click. */
const SLACK = 3;

interface Drag {
  x: number;
  raw: number;
  /** Set once the press has become a drag. */
  value?: number;
}

export function NumberField(props: NumberFieldProps): ReactNode {
  const { label, value, min = -Infinity, max = Infinity, integer, onPreview, onCommit } = props;
  const step = props.step ?? (integer ? 1 : max - min <= 2 ? 0.05 : max - min >= 90 ? 1 : 0.1);
  const fit = (raw: number) => Math.min(max, Math.max(min, integer ? Math.round(raw) : raw));
  const commit = (next: number | undefined) => {
    if (next !== undefined && fit(next) !== value) onCommit(fit(next));
  };
  const draft = useDraft((text) => commit(evaluate(text)));
  const input = useRef<HTMLInputElement>(null);
  const drag = useRef<Drag>(undefined);
  const [dragged, setDragged] = useState<number>();
  const shown = dragged ?? value;

  const endDrag = (keep: boolean) => {
    const reached = drag.current?.value;
    drag.current = undefined;
    setDragged(undefined);
    if (reached === undefined) return;
    // `value` may be the preview's by now, so it cannot tell whether anything has changed.
    if (keep) onCommit(reached);
    else onPreview?.(undefined);
  };

  const press = (event: PointerEvent<HTMLElement>) => {
    if (props.disabled || event.button !== 0 || document.activeElement === input.current) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    // It takes the focus from any other field, and hears Escape.
    event.currentTarget.focus();
    drag.current = { x: event.clientX, raw: value ?? fit(0) };
  };

  const move = (event: PointerEvent<HTMLElement>) => {
    const now = drag.current;
    if (!now || (now.value === undefined && Math.abs(event.clientX - now.x) < SLACK)) return;
    const across = (max - min) / event.currentTarget.clientWidth;
    const pace = (props.slider ? across : step / (integer ? 5 : 10)) * gear(event);
    now.raw = Math.min(max, Math.max(min, now.raw + (event.clientX - now.x) * pace));
    now.x = event.clientX;
    now.value = fit(Number(now.raw.toFixed(Math.max(0, -Math.floor(Math.log10(pace || 1))))));
    setDragged(now.value);
    onPreview?.(now.value);
  };

  const release = () => {
    if (drag.current && drag.current.value === undefined) input.current?.focus();
    endDrag(true);
  };

  const share = props.slider && shown !== undefined ? (shown - min) / (max - min) : undefined;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the input inside is the control.
    <span
      className="ui-field ui-number"
      tabIndex={-1}
      data-axis={props.axis}
      data-disabled={props.disabled || undefined}
      data-takes-escape={draft.text !== undefined || dragged !== undefined}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => endDrag(false)}
      onKeyDown={(event) => {
        if (event.key === "Backspace" || event.key === "Delete") {
          // It still looks focused after Enter, so these mean its text and not the selected entity.
          event.stopPropagation();
          input.current?.focus();
        } else if (event.key === "Escape" && drag.current) {
          event.stopPropagation();
          endDrag(false);
        }
      }}
    >
      {share !== undefined && <i style={{ width: `${share * 100}%` }} />}
      <input
        ref={input}
        role="spinbutton"
        aria-label={label}
        aria-valuenow={shown}
        aria-valuemin={props.min}
        aria-valuemax={props.max}
        aria-invalid={Boolean(draft.text) && evaluate(draft.text ?? "") === undefined}
        inputMode="decimal"
        autoComplete="off"
        spellCheck={false}
        size={1}
        disabled={props.disabled}
        placeholder={shown === undefined ? "—" : undefined}
        value={draft.text ?? (shown === undefined ? "" : formatNumber(shown))}
        onChange={(event) => draft.set(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => draft.finish(true)}
        onKeyDown={(event) => {
          const sign = event.key === "ArrowUp" ? 1 : event.key === "ArrowDown" ? -1 : 0;
          if (sign !== 0) {
            event.preventDefault();
            const from = evaluate(draft.text ?? "") ?? value ?? 0;
            draft.finish(false);
            commit(Number(formatNumber(from + sign * step * gear(event), 6)));
          } else if (event.key === "Enter" || event.key === "Escape") {
            event.stopPropagation();
            draft.finish(event.key === "Enter");
            // Out of the text, so that shortcuts work again, but where Tab goes on from.
            event.currentTarget.parentElement?.focus();
          }
        }}
      />
      {props.unit && <small>{props.unit}</small>}
    </span>
  );
}

function gear(keys: { shiftKey: boolean; altKey: boolean }): number {
  return keys.shiftKey ? 10 : keys.altKey ? 0.1 : 1;
}
