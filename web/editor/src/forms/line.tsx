// One line of a form: a label, a control, and whatever unfolds under them.

import { ChevronRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

/** What a form says about a field, whatever its kind. */
export interface Heading {
  title: ReactNode;
  tip?: string;
  /** Shown between the label and the control. */
  action?: ReactNode;
  /** Shown after the control. */
  after?: ReactNode;
  /** Shows that it differs from a prefab. */
  marked?: boolean;
  /** Props for the element of the line. */
  props?: ComponentProps<"div"> & Record<`data-${string}`, unknown>;
}

export interface LineProps {
  heading: Heading;
  /** Shown faintly after the label, for a control that has no room for it. */
  unit?: string;
  /** Makes the label a button. */
  fold?: { label: string; isOpen: boolean; toggle(): void };
  children?: ReactNode;
}

export function Line({ heading, unit, fold, children }: LineProps): ReactNode {
  const { title, tip, action, after, marked, props } = heading;
  const text = (
    <span>
      {title} {unit && <small>{unit}</small>}
    </span>
  );
  return (
    <div className="form-line" data-marked={marked || undefined} {...props}>
      {fold ? (
        <button
          type="button"
          className="form-label"
          aria-label={fold.label}
          aria-expanded={fold.isOpen}
          data-tip={tip}
          onClick={fold.toggle}
        >
          <ChevronRight />
          {text}
        </button>
      ) : (
        <span className="form-label" data-tip={tip}>
          {text}
        </span>
      )}
      <div className="form-control">
        {children}
        {after}
      </div>
      {action && <span className="form-action">{action}</span>}
    </div>
  );
}
