// Controls that several of the forms have.

import { ArrowRight, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Choice, IconButton, Picker, Popover } from "../../../ui/index.js";
import { type Board, conditionOf, titleOf } from "./board.js";

/** A button that opens a list to choose from. */
export function PickButton(props: {
  icon: LucideIcon;
  label: string;
  choices: readonly Choice[];
  onPick(id: string): void;
}): ReactNode {
  const { icon, label, choices, onPick } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover
      label={label}
      align="end"
      open={isOpen}
      onOpenChange={setOpen}
      trigger={<IconButton icon={icon} label={label} />}
    >
      <Picker
        label={label}
        choices={choices}
        onPick={({ id }) => {
          setOpen(false);
          onPick(id);
        }}
      />
    </Popover>
  );
}

export const asChoices = (names: readonly string[]): Choice[] =>
  names.map((id) => ({ id, label: titleOf(id) }));

/** The transitions that `fits` accepts, in the order in which they are tried. */
export function Transitions({
  board,
  fits,
}: {
  board: Board;
  fits(from: string[]): boolean;
}): ReactNode {
  return board.machine.transitions.map(
    (it, transition) =>
      fits(it.from) && (
        <button
          key={transition}
          type="button"
          className="animation-way"
          data-tip={it.when || undefined}
          onClick={() => board.choose({ transition, from: it.from[0] ?? null })}
        >
          <span>
            <span className="ui-ellipsis">{it.from.map(titleOf).join(", ") || titleOf(null)}</span>
            <ArrowRight aria-label="to" />
            <b>{titleOf(it.to)}</b>
          </span>
          <small className="ui-ellipsis">{conditionOf(it).replace(/\b[A-Z]\w*\./g, "")}</small>
        </button>
      ),
  );
}
