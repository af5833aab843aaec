// The parts that panels are built from.

import { ChevronRight, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import "./layout.css";

/** Fills a panel, as a column: usually a `Toolbar` and a `Scroll`. */
export function Pane({ className = "", ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={`ui-pane ${className}`} {...rest} />;
}

export function Toolbar({ className = "", ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={`ui-toolbar ${className}`} {...rest} />;
}

export function Scroll({ className = "", ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={`ui-scroll ${className}`} {...rest} />;
}

/** Pushes what follows it in a row to the far end. */
export function Spacer(): ReactNode {
  return <span className="ui-spacer" />;
}

/** An upright line between the groups of a toolbar. */
export function Divider(): ReactNode {
  return <span className="ui-divider" />;
}

export interface SectionProps {
  title: string;
  icon?: LucideIcon;
  tip?: string;
  /** Shown at the end of the heading. */
  actions?: ReactNode;
  /** With these two, the caller keeps whether it is open. */
  open?: boolean;
  onToggle?(open: boolean): void;
  children?: ReactNode;
}

/** A heading that folds away what is under it. */
export function Section(props: SectionProps): ReactNode {
  const { title, icon: Icon, tip, actions, children } = props;
  const [own, setOwn] = useState(true);
  const isOpen = props.open ?? own;
  return (
    <section className="ui-section" aria-label={title}>
      <header>
        <button
          type="button"
          aria-expanded={isOpen}
          data-tip={tip}
          onClick={() => (props.onToggle ?? setOwn)(!isOpen)}
        >
          <ChevronRight />
          {Icon && <Icon />}
          <span>{title}</span>
        </button>
        {actions}
      </header>
      {isOpen && children && <div>{children}</div>}
    </section>
  );
}

/** A label, and beside it one control or several. */
export function Row(props: { label: string; tip?: string; children: ReactNode }): ReactNode {
  return (
    <div className="ui-row">
      <span data-tip={props.tip}>{props.label}</span>
      <div>{props.children}</div>
    </div>
  );
}

export interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What to do about it. */
  hint?: ReactNode;
  /** Buttons that do it. */
  children?: ReactNode;
}

/** What a panel shows when it has nothing to. */
export function Empty({ icon: Icon, title, hint, children }: EmptyProps): ReactNode {
  return (
    <div className="ui-empty">
      <Icon />
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {children && <div>{children}</div>}
    </div>
  );
}

export type Tone = "accent" | "error" | "warning" | "success" | "info" | "agent" | "play";

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="ui-badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** A strip that says something about all that is under it. */
export function Banner(props: { tone?: Tone; icon?: LucideIcon; children: ReactNode }): ReactNode {
  const { tone, icon: Icon, children } = props;
  return (
    <div className="ui-banner" role="status" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </div>
  );
}

export function Spinner({ label }: { label: string }): ReactNode {
  return <span className="ui-spinner" role="progressbar" aria-label={label} />;
}
