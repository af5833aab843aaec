// Menus and popovers.

import * as Context from "@radix-ui/react-context-menu";
import * as Dropdown from "@radix-ui/react-dropdown-menu";
import * as Bar from "@radix-ui/react-menubar";
import * as Floating from "@radix-ui/react-popover";
import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactElement, type ReactNode, useRef, useState } from "react";
import { runCommand } from "../api/actions.js";
import { report } from "../api/messages.js";
import { commands } from "../api/registry.js";
import { Button } from "./buttons.js";
import { Keys } from "./keys.js";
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
  const chosen = useChoice();
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content {...SURFACE} align={align} sideOffset={4} onCloseAutoFocus={chosen.run}>
          <List parts={Dropdown} items={items} choose={chosen.set} />
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

/** A row of menus, by name. Once one is open, the pointer and the arrow keys move to the others. */
export function MenuBar(props: { label: string; menus: Record<string, Items> }): ReactNode {
  const chosen = useChoice();
  const visit = useRef({ from: document.activeElement, isOver: false });
  const [open, setOpen] = useState("");
  const change = (next: string) => {
    if (!open) visit.current = { from: document.activeElement, isOver: false };
    setOpen(next);
  };
  const end = () => {
    visit.current.isOver = true;
  };
  // After a choice or Escape, the keys go where they went before. The bar would keep Home and End.
  const giveBack = (event: Event) => {
    const { from, isOver } = visit.current;
    if (isOver) event.preventDefault();
    if (isOver && from instanceof HTMLElement) from.focus();
    chosen.run();
  };
  const choose = (action: MenuAction) => {
    chosen.set(action);
    end();
  };
  return (
    <Bar.Root aria-label={props.label} value={open} onValueChange={change}>
      {Object.entries(props.menus).map(([name, items]) => (
        <Bar.Menu key={name}>
          <Bar.Trigger asChild>
            <Button look="quiet">{name}</Button>
          </Bar.Trigger>
          <Bar.Portal>
            <Bar.Content
              {...SURFACE}
              sideOffset={4}
              onEscapeKeyDown={end}
              onCloseAutoFocus={giveBack}
            >
              <List parts={Bar} items={items} choose={choose} />
            </Bar.Content>
          </Bar.Portal>
        </Bar.Menu>
      ))}
    </Bar.Root>
  );
}

/** Gives its child, which must be one DOM element, a menu on the right button and the menu key. */
export function ContextMenu(props: { items: Items; children: ReactElement }): ReactNode {
  const chosen = useChoice();
  return (
    <Context.Root modal={false}>
      <Context.Trigger asChild>{props.children}</Context.Trigger>
      <Context.Portal>
        <Context.Content {...SURFACE} onCloseAutoFocus={chosen.run}>
          <List parts={Context} items={props.items} choose={chosen.set} />
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  );
}

const SURFACE = { className: "ui-floating ui-menu", collisionPadding: 8, loop: true };

/** What was chosen runs once the menu has given the focus back, so that it can take the focus. */
function useChoice(): { set(action: MenuAction): void; run(): void } {
  const chosen = useRef<MenuAction>(undefined);
  return {
    set(action) {
      chosen.current = action;
    },
    run() {
      const action = chosen.current;
      chosen.current = undefined;
      if (action?.run) Promise.resolve().then(action.run).catch(report);
    },
  };
}

interface ListProps {
  parts: typeof Dropdown | typeof Context | typeof Bar;
  items: Items;
  choose(action: MenuAction): void;
}

function List({ parts: Parts, items, choose }: ListProps): ReactNode {
  const all = items().flatMap(resolve);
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
            <Parts.SubContent {...SURFACE} sideOffset={4} alignOffset={-4}>
              <List parts={Parts} items={() => item.items ?? []} choose={choose} />
            </Parts.SubContent>
          </Parts.Portal>
        </Parts.Sub>
      );
    }
    const Item = item.checked === undefined ? Parts.Item : Parts.CheckboxItem;
    return (
      <Item key={key} {...props} checked={item.checked} onSelect={() => choose(item)}>
        {face}
      </Item>
    );
  });
}

function resolve(item: MenuItem): (MenuAction | "-")[] {
  if (!item) return [];
  if (typeof item !== "string" || item === "-") return [item];
  const command = commands.get(item);
  if (!command) return [];
  const { title: label, icon, keys } = command;
  const [disabled, checked] = [command.enabled?.() === false, command.checked?.()];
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
        >
          {children}
        </Floating.Content>
      </Floating.Portal>
    </Floating.Root>
  );
}
