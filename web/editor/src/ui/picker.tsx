// A list to choose from by typing, for a popover or the palette.

import { Command, defaultFilter } from "cmdk";
import { type LucideIcon, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Keys } from "./keys.js";

export interface Choice {
  /** Unique in the list. */
  id: string;
  label: string;
  /** Shown faintly after the label, and searched too. */
  detail?: string;
  icon?: LucideIcon;
  keys?: string;
}

export interface PickerProps<Item extends Choice> {
  /** Its accessible name and its placeholder. */
  label: string;
  /** All of them, to be ranked here; or a function that finds those for what has been typed. */
  choices: readonly Item[] | ((text: string) => readonly Item[]);
  onPick(choice: Item): void;
}

/** More than this are reached by typing. */
const MAX_SHOWN = 100;

export function Picker<Item extends Choice>(props: PickerProps<Item>): ReactNode {
  const { label, choices, onPick } = props;
  const [text, setText] = useState("");
  const found = typeof choices === "function" ? choices(text) : rankChoices(choices, text);
  return (
    <Command className="ui-picker" label={label} shouldFilter={false} vimBindings={false} loop>
      <div>
        <Search />
        <Command.Input autoFocus placeholder={label} value={text} onValueChange={setText} />
      </div>
      <Command.List>
        <Command.Empty>Nothing matches.</Command.Empty>
        {found.slice(0, MAX_SHOWN).map((choice) => (
          <Command.Item
            key={choice.id}
            className="ui-menu-item"
            value={`:${choice.id}:`}
            onSelect={() => onPick(choice)}
          >
            {choice.icon ? <choice.icon /> : <i />}
            <span>
              {choice.label} {choice.detail && <small>{choice.detail}</small>}
            </span>
            {choice.keys && <Keys keys={choice.keys} />}
          </Command.Item>
        ))}
        {found.length > MAX_SHOWN && <p>Type to see the others.</p>}
      </Command.List>
    </Command>
  );
}

/** The choices that match `text`, the best first. Letters that are far apart do not match. */
export function rankChoices<Item extends Choice>(all: readonly Item[], text: string): Item[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return [...all];
  const words = wanted.split(/\s+/);
  const score = ({ label, detail = "" }: Item): number => {
    const whole = `${label} ${detail}`.toLowerCase();
    const near = defaultFilter(label, wanted);
    return words.every((word) => whole.includes(word)) ? 1 + near : near > 0.1 ? near : 0;
  };
  const scored = all.map((choice) => ({ choice, score: score(choice) }));
  const matches = scored.filter((it) => it.score > 0).sort((a, b) => b.score - a.score);
  return matches.map((it) => it.choice);
}
