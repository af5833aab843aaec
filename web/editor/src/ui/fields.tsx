// Things to type in and choose from. A value of `undefined` stands for several that differ.

import { ChevronDown, Search, X } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import "./fields.css";

type Native = Omit<ComponentProps<"input">, "value" | "onChange" | "type">;

export interface TextFieldProps extends Native {
  label: string;
  value: string | undefined;
  /** Called on Enter and on leaving, if the text has changed. Escape gives it up. */
  onCommit(text: string): void;
  /** Called after Enter, Escape or leaving, whether or not the text has changed. */
  onDone?(): void;
}

/** While it is being typed in, it ignores new values. */
export function TextField(props: TextFieldProps): ReactNode {
  const { label, value, onCommit, onDone, className = "", ...rest } = props;
  const draft = useDraft(onCommit);
  const finish = (keep: boolean) => {
    draft.finish(keep && draft.text !== value);
    onDone?.();
  };
  return (
    <input
      className={`ui-field ${className}`}
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      placeholder={value === undefined ? "Mixed" : undefined}
      {...rest}
      data-takes-escape={draft.text !== undefined}
      value={draft.text ?? value ?? ""}
      onChange={(event) => draft.set(event.target.value)}
      onBlur={() => finish(true)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === "Enter" || event.key === "Escape") {
          if (draft.text !== undefined) event.stopPropagation();
          finish(event.key === "Enter");
        }
        rest.onKeyDown?.(event);
      }}
    />
  );
}

export interface Draft {
  text: string | undefined;
  set(text: string): void;
  finish(keep: boolean): void;
}

/**
 * Text that is being typed. It goes to the `onCommit` that the field had when typing began, so that
 * a change of selection meanwhile cannot send it to another entity.
 */
export function useDraft(onCommit: (text: string) => void): Draft {
  const [text, setText] = useState<string>();
  const pending = useRef<{ text: string; commit: typeof onCommit }>(undefined);
  return {
    text,
    set(next) {
      pending.current = { text: next, commit: pending.current?.commit ?? onCommit };
      setText(next);
    },
    finish(keep) {
      const typed = pending.current;
      pending.current = undefined;
      setText(undefined);
      if (keep) typed?.commit(typed.text);
    },
  };
}

export interface SearchFieldProps extends Native {
  /** Its accessible name and its placeholder. */
  label: string;
  value: string;
  onChange(text: string): void;
}

export function SearchField({ label, value, onChange, ...rest }: SearchFieldProps): ReactNode {
  return (
    <label className="ui-field ui-search">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        autoComplete="off"
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      {value && (
        <button type="button" aria-label="Clear" tabIndex={-1} onClick={() => onChange("")}>
          <X />
        </button>
      )}
    </label>
  );
}

export interface CheckboxProps {
  label: string;
  checked: boolean | undefined;
  disabled?: boolean;
  onChange(checked: boolean): void;
  /** Shown beside the box. */
  children?: ReactNode;
}

export function Checkbox(props: CheckboxProps): ReactNode {
  const { label, checked, disabled, onChange, children } = props;
  return (
    <label className="ui-checkbox">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked ?? false}
        disabled={disabled}
        ref={(box) => {
          if (box) box.indeterminate = checked === undefined;
        }}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}

export interface SelectProps<Value extends string> {
  label: string;
  value: Value | undefined;
  options: readonly (Value | { value: Value; label: string })[];
  disabled?: boolean;
  onChange(value: Value): void;
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const options = props.options.map((it) =>
    typeof it === "string" ? { value: it, label: it } : it,
  );
  // By position, since any text, the empty one included, may be an option.
  const chosen = options.findIndex(({ value }) => value === props.value);
  return (
    <span className="ui-select">
      <select
        className="ui-field"
        aria-label={props.label}
        disabled={props.disabled}
        value={chosen}
        onChange={(event) => props.onChange(options[Number(event.target.value)].value)}
      >
        {chosen < 0 && (
          <option value={-1} disabled>
            {props.value ?? "Mixed"}
          </option>
        )}
        {options.map(({ value, label }, at) => (
          <option key={value} value={at}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}
