// The look that files and entities share: a button that opens a search, and one that goes there.

import { CircleSlash, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Dragged } from "../api/index.js";
import { type Choice, IconButton, Picker, Popover } from "../ui/index.js";
import { useDropTarget } from "./drag.js";

export interface LinkProps {
  label: string;
  /** Empty for none, and `undefined` for several that differ. */
  value: string | undefined;
  /** What it points at, unless that is not there. */
  target: { name: string; icon: LucideIcon; tip?: string } | undefined;
  follow: { label: string; icon: LucideIcon; run(): void };
  /** The placeholder of the search. */
  prompt: string;
  search(text: string): readonly Choice[];
  accept(what: Dragged): string | undefined;
  disabled?: boolean;
  onChange(value: string): void;
}

const NONE: Choice = { id: "", label: "None", icon: CircleSlash };

export function Link(props: LinkProps): ReactNode {
  const { label, value, target, follow, disabled } = props;
  const [isOpen, setOpen] = useState(false);
  const pick = (next: string) => {
    setOpen(false);
    if (next !== value) props.onChange(next);
  };
  const drop = useDropTarget((what) => (disabled ? undefined : props.accept(what)), pick);
  const isMissing = Boolean(value) && !target;
  return (
    <>
      <Popover
        label={`Choose ${label}`}
        align="end"
        open={isOpen}
        onOpenChange={setOpen}
        trigger={
          <button
            type="button"
            className="ui-field form-link"
            aria-label={label}
            data-tip={isMissing ? `${value} is not there.` : target?.tip}
            data-look={isMissing ? "missing" : target ? undefined : "empty"}
            disabled={disabled}
            {...drop}
          >
            {target && <target.icon />}
            <span className="ui-ellipsis">
              {target?.name ?? (value === "" ? "None" : (value ?? "Mixed"))}
            </span>
          </button>
        }
      >
        <Picker
          label={props.prompt}
          choices={(text) => [...(text || value === "" ? [] : [NONE]), ...props.search(text)]}
          onPick={({ id }) => pick(id)}
        />
      </Popover>
      {target && <IconButton icon={follow.icon} label={follow.label} onClick={follow.run} />}
    </>
  );
}
