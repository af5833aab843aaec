// Menus and popovers.

import * as Context from "@radix-ui/react-context-menu";
import * as Dropdown from "@radix-ui/react-dropdown-menu";
import * as Bar from "@radix-ui/react-menubar";
import * as Floating from "@radix-ui/react-popover";
import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { runCommand } from "../api/actions.js";
import { commands } from "../api/registry.js";
import { Button } from "./buttons.js";
import { KEYS_OF_TEXT, Keys, yieldEscape } from "./keys.js";
import { useVisit, type Visit } from "./visit.js";
import "./floating.css";

export interface MenuAction {
  label: string;
  icon?: LucideIcon;
  keys?: string;
  disabled?: boolean;
  checked?: boolean;
  run?(): unknown;
  /** Makes it a submenu. */
  items?: readonly MenuItem[];
}

/** "-" is a line, and any other string the id of a command, which is left out if there is none. */
export type MenuItem = MenuAction | string | false | undefined;

/** Called when the menu opens. */
type Items = () => readonly MenuItem[];

/** The ids of the commands of a group, with a line between its sections. */
export function commandItems(group: string): MenuItem[] {
  const all = commands.items.getState().filter((command) => command.group === group);
  const sections = [...new Set(all.map((command) => command.section))];
  return sections.flatMap((section) => [
    ...all.filter((command) => command.section === section).map(({ id }) => id),
    "-",
  ]);
}

export interface MenuProps {
  items: Items;
  align?: "start" | "end";
  /** The button that opens it. */
  children: ReactElement;
}

export function Menu({ items, align = "start", children }: MenuProps): ReactNode {
  const visit = useVisit();
  return (
    <Dropdown.Root modal={false} onOpenChange={(isOpen) => isOpen && visit.begin()}>
      <Dropdown.Trigger asChild {...visit.button}>
        {children}
      </Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content {...SURFACE} {...visit.ending} align={align} sideOffset={4}>
          <List parts={Dropdown} items={items} visit={visit} />
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

/** A row of menus, by name. Once one is open, the pointer and the arrow keys move to the others. */
export function MenuBar(props: { label: string; menus: Record<string, Items> }): ReactNode {
  const visit = useVisit();
  const [open, setOpen] = useState("");
  const change = (next: string) => {
    if (!open) visit.begin();
    setOpen(next);
  };
  return (
    <Bar.Root aria-label={props.label} value={open} onValueChange={change}>
      {Object.entries(props.menus).map(([name, items]) => (
        <Bar.Menu key={name}>
          <Bar.Trigger asChild {...visit.button}>
            <Button look="quiet">{name}</Button>
          </Bar.Trigger>
          <Bar.Portal>
            <Bar.Content {...SURFACE} {...visit.ending} sideOffset={4}>
              <List parts={Bar} items={items} visit={visit} />
            </Bar.Content>
          </Bar.Portal>
        </Bar.Menu>
      ))}
    </Bar.Root>
  );
}

/** Gives its child, which must be one DOM element, a menu on the right button and the menu key. */
export function ContextMenu(props: { items: Items; children: ReactElement }): ReactNode {
  const visit = useVisit();
  return (
    <Context.Root modal={false} onOpenChange={(isOpen) => isOpen && visit.begin()}>
      <Context.Trigger asChild>{props.children}</Context.Trigger>
      <Context.Portal>
        <Context.Content {...SURFACE} {...visit.ending}>
          <List parts={Context} items={props.items} visit={visit} />
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  );
}

const SURFACE = { className: "ui-floating ui-menu", collisionPadding: 8, loop: true };

interface ListProps {
  parts: typeof Dropdown | typeof Context | typeof Bar;
  items: Items;
  visit: Visit;
}

function List({ parts: Parts, items, visit }: ListProps): ReactNode {
  const all = items().flatMap((item) => resolve(item, visit));
  const shown = all.filter((it, at) => it !== "-" || (all[at + 1] ?? "-") !== "-");
  return shown.slice(shown[0] === "-" ? 1 : 0).map((item, at) => {
    const key = `${at}`;
    if (item === "-") return <Parts.Separator key={key} className="ui-menu-line" />;
    const Icon = item.checked ? Check : item.icon;
    const face = (
      <>
        {Icon ? <Icon /> : <i />}
        <span>{item.label}</span>
        {item.keys && <Keys keys={item.keys} />}
      </>
    );
    const props = { className: "ui-menu-item", disabled: item.disabled, "aria-label": item.label };
    if (item.items) {
      return (
        <Parts.Sub key={key}>
          <Parts.SubTrigger {...props}>
            {face}
            <ChevronRight />
          </Parts.SubTrigger>
          <Parts.Portal>
            <Parts.SubContent
              {...SURFACE}
              sideOffset={4}
              alignOffset={-4}
              onEscapeKeyDown={visit.ending.onEscapeKeyDown}
            >
              <List parts={Parts} items={() => item.items ?? []} visit={visit} />
            </Parts.SubContent>
          </Parts.Portal>
        </Parts.Sub>
      );
    }
    const Item = item.checked === undefined ? Parts.Item : Parts.CheckboxItem;
    return (
      <Item key={key} {...props} checked={item.checked} onSelect={() => visit.choose(item)}>
        {face}
      </Item>
    );
  });
}

function resolve(item: MenuItem, visit: Visit): (MenuAction | "-")[] {
  if (!item) return [];
  if (typeof item !== "string" || item === "-") return [item];
  const command = commands.get(item);
  if (!command) return [];
  const { title: label, icon, keys } = command;
  const isMistakable = visit.isFromText() && keys?.some((it) => KEYS_OF_TEXT.includes(it));
  const disabled = isMistakable || command.enabled?.() === false;
  const checked = command.checked?.();
  return [{ label, icon, keys: keys?.[0], disabled, checked, run: () => runCommand(item) }];
}

export interface PopoverProps {
  label: string;
  /** The button that opens it. */
  trigger: ReactElement;
  align?: "start" | "center" | "end";
  open?: boolean;
  onOpenChange?(open: boolean): void;
  className?: string;
  /** It is mounted only while it is open. */
  children: ReactNode;
}

export function Popover(props: PopoverProps): ReactNode {
  const { label, trigger, align = "start", className = "", children, ...root } = props;
  return (
    <Floating.Root {...root}>
      <Floating.Trigger asChild>{trigger}</Floating.Trigger>
      <Floating.Portal>
        <Floating.Content
          className={`ui-floating ui-popover ${className}`}
          aria-label={label}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onEscapeKeyDown={yieldEscape}
        >
          {children}
        </Floating.Content>
      </Floating.Portal>
    </Floating.Root>
  );
}
