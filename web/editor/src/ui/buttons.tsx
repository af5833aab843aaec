// Things to press.

import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import "./buttons.css";

type Native = Omit<ComponentProps<"button">, "type">;

export interface ButtonProps extends Native {
  icon?: LucideIcon;
  look?: "plain" | "primary" | "danger" | "quiet";
  type?: "button" | "submit";
}

export function Button(props: ButtonProps): ReactNode {
  const { icon: Icon, look = "plain", type = "button", className = "", children, ...rest } = props;
  return (
    <button type={type} className={`ui-button ${className}`} data-look={look} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Native {
  icon: LucideIcon;
  /** Its accessible name and its tip. */
  label: string;
  /** Shown in the tip, such as "Mod+D". */
  keys?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
}

export function IconButton(props: IconButtonProps): ReactNode {
  const { icon: Icon, label, keys, pressed, className = "", ...rest } = props;
  return (
    <button
      type="button"
      className={`ui-icon-button ${className}`}
      aria-label={label}
      aria-pressed={pressed}
      data-tip={label}
      data-keys={keys}
      {...rest}
    >
      <Icon />
    </button>
  );
}

export interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  /** One with an icon shows only that. */
  options: readonly { value: Value; label: string; icon?: LucideIcon; keys?: string }[];
  onChange(value: Value): void;
}

/** A row of choices, of which one is on. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  return (
    <fieldset className="ui-segmented" aria-label={props.label}>
      {props.options.map(({ value, label, icon: Icon, keys }) => (
        <button
          key={value}
          type="button"
          aria-label={label}
          aria-pressed={value === props.value}
          data-tip={Icon && label}
          data-keys={keys}
          onClick={() => props.onChange(value)}
        >
          {Icon ? <Icon /> : label}
        </button>
      ))}
    </fieldset>
  );
}
