// A screen's elements as a tree, in which they are added, moved and removed.

import {
  ArrowDown,
  ArrowUp,
  Columns3,
  Copy,
  Gamepad,
  Heart,
  Image,
  LayoutTemplate,
  List,
  ListChecks,
  type LucideIcon,
  Minus,
  MousePointerClick,
  Plus,
  Rows3,
  SlidersHorizontal,
  Square,
  SunDim,
  TextCursorInput,
  ToggleLeft,
  Trash2,
  Type,
} from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import type { Fields } from "../../api/index.js";
import { words } from "../../forms/index.js";
import { Button, IconButton, Menu, Scroll, Spacer, Toolbar } from "../../ui/index.js";
import {
  amend,
  childrenOf,
  elementAt,
  type Forms,
  type Place,
  pointerOf,
  screenPath,
  state,
} from "./model.js";
import { newElement } from "./starts.js";

const ICONS: Record<string, LucideIcon | undefined> = {
  column: Rows3,
  row: Columns3,
  panel: Square,
  list: List,
  text: Type,
  image: Image,
  bar: Minus,
  icons: Heart,
  button: MousePointerClick,
  slider: SlidersHorizontal,
  toggle: ToggleLeft,
  choice: ListChecks,
  input: TextCursorInput,
  glow: SunDim,
  stick: Gamepad,
};

interface Props {
  forms: Forms;
  name: string;
  screen: Fields;
  place: Place;
}

export function Tree({ forms, name, screen, place }: Props): ReactNode {
  const [dragged, setDragged] = useState<Place>();
  const [landing, setLanding] = useState<{ row: string; side: string }>();
  const path = screenPath(name);
  const rows = flatten(screen, []);
  const chosen = place.length > 0 ? elementAt(screen, place) : undefined;
  const [parent, index] = [place.slice(0, -1), place.at(-1) ?? 0];
  const end = (of: Place) => [...of, childrenOf(elementAt(screen, of)).length];
  const holds = ({ type }: Fields) => !type || forms.holders.includes(`${type}`);

  const insert = (title: string, value: Fields, to: Place) =>
    amend(path, title, [{ op: "insert", at: pointerOf(to), value }], to);
  // A button can hold elements, but more often has them after it.
  const isInside = !chosen || (holds(chosen) && chosen.type !== "button");
  const add = (type: string) =>
    insert(
      `Add a ${type}`,
      newElement(type),
      isInside ? end(chosen ? place : []) : [...parent, index + 1],
    );
  const move = (from: Place, to: Place) =>
    amend(path, "Move an element", [{ op: "move", at: pointerOf(from), to: pointerOf(to) }], to);
  const remove = () =>
    chosen &&
    amend(path, `Delete a ${chosen.type}`, [{ op: "remove", at: pointerOf(place) }], parent);

  const sideOf = (event: DragEvent, element: Fields, at: Place) => {
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const share = (event.clientY - top) / height;
    if (at.length === 0 || (holds(element) && share > 0.25)) return "inside";
    return share < 0.5 ? "before" : "after";
  };
  const drop = (side: string, at: Place) => {
    const beside = [...at.slice(0, -1), (at.at(-1) ?? 0) + (side === "after" ? 1 : 0)];
    if (dragged) void move(dragged, without(dragged, side === "inside" ? end(at) : beside));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const now = rows.findIndex(({ at }) => `${at}` === `${place}`);
    const next = rows[now + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? Number.NaN)];
    const deletes = event.key === "Delete" || event.key === "Backspace";
    if (!next && !deletes) return;
    if (next) state.setState({ place: next.at });
    // A key that is held would go on to the parent, which is chosen next.
    else if (!event.repeat) void remove();
    event.preventDefault();
    event.stopPropagation();
  };

  const types = () =>
    forms.elements.map(({ name: type }) => ({
      label: words(type),
      icon: ICONS[type],
      run: () => add(type),
    }));
  const isLast = index + 1 >= childrenOf(elementAt(screen, parent)).length;
  return (
    <>
      <Toolbar>
        <Menu items={types}>
          <Button icon={Plus}>Element</Button>
        </Menu>
        <Spacer />
        <IconButton
          icon={ArrowUp}
          label="Move up"
          disabled={!chosen || index === 0}
          onClick={() => move(place, [...parent, index - 1])}
        />
        <IconButton
          icon={ArrowDown}
          label="Move down"
          disabled={!chosen || isLast}
          onClick={() => move(place, [...parent, index + 1])}
        />
        <IconButton
          icon={Copy}
          label="Duplicate the element"
          disabled={!chosen}
          onClick={() =>
            chosen && insert(`Duplicate a ${chosen.type}`, nameless(chosen), [...parent, index + 1])
          }
        />
        <IconButton icon={Trash2} label="Delete the element" disabled={!chosen} onClick={remove} />
      </Toolbar>
      <Scroll
        className="screens-tree"
        role="tree"
        aria-label="Elements"
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {rows.map(({ element, at }) => {
          const { type, id, text, value, of, image } = element;
          const [Icon, row] = [ICONS[`${type}`] ?? LayoutTemplate, `${at}`];
          const isChosen = row === `${place}`;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the tree has the keys
            <div
              key={row}
              ref={isChosen ? reveal : undefined}
              role="treeitem"
              tabIndex={-1}
              aria-level={at.length + 1}
              aria-selected={isChosen}
              data-lands={landing?.row === row ? landing.side : undefined}
              style={{ paddingLeft: 8 + 14 * at.length }}
              draggable={at.length > 0}
              onClick={() => state.setState({ place: at })}
              onDragStart={() => setDragged(at)}
              onDragEnd={() => [setDragged(undefined), setLanding(undefined)]}
              onDragOver={(event) => {
                if (!dragged || startsWith(at, dragged)) return;
                event.preventDefault();
                setLanding({ row, side: sideOf(event, element, at) });
              }}
              onDrop={(event) => drop(sideOf(event, element, at), at)}
            >
              <Icon />
              <span>{type ? `${type}` : name}</span>
              <small className="ui-ellipsis">{`${id ?? text ?? value ?? of ?? image ?? ""}`}</small>
            </div>
          );
        })}
      </Scroll>
    </>
  );
}

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

function flatten(element: Fields, at: Place): { element: Fields; at: Place }[] {
  return [
    { element, at },
    ...childrenOf(element).flatMap((it, index) => flatten(it, [...at, index])),
  ];
}

function startsWith(place: Place, start: Place): boolean {
  return start.every((index, depth) => place[depth] === index);
}

/** Where `place` is once the element at `gone` has been taken out. */
function without(gone: Place, place: Place): Place {
  const last = gone.length - 1;
  const shifts = startsWith(place, gone.slice(0, last)) && place[last] > gone[last];
  return shifts ? place.with(last, place[last] - 1) : place;
}

/** A copy with no ids, since a screen has each only once. */
function nameless({ id: _, ...element }: Fields): Fields {
  return { ...element, children: childrenOf(element).map(nameless) };
}
