// Lists, typed arrays and maps. They show a page of items at a time, so that a long one costs no
// more than a short one.

import { ChevronLeft, ChevronRight, GripVertical, Plus, X } from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { type Field, type FieldKind, type Fields, type Json, notify } from "../api/index.js";
import { IconButton, NumberField, TextField } from "../ui/index.js";
import { arrowOf } from "./drag.js";
import { FieldControl, type FieldProps } from "./field.js";
import { Line } from "./line.js";
import { blank, clamp, isPlain, within } from "./values.js";

const PAGE = 20;
/** With more items than this, or with items that fold themselves, it starts folded. */
const MAX_UNFOLDED = 6;

const ELEMENTS: Record<string, [min: number, max: number] | undefined> = {
  Int8: [-128, 127],
  Uint8: [0, 255],
  Int16: [-32768, 32767],
  Uint16: [0, 65535],
};

/** The field that each item is, with the range and the unit of the whole. */
function itemOf(field: Field): Field {
  const { name, doc, min, max, unit, readOnly } = field;
  const shared = { name, doc, min, max, unit, readOnly, default: null };
  if (field.kind !== "array") {
    const { item } = field as { item: FieldKind };
    // A vector's unit would follow the number of the item, and seem to be that number's.
    return { ...shared, ...item, unit: item.kind.startsWith("vec") ? undefined : unit };
  }
  const [least, most] = ELEMENTS[field.element] ?? [];
  return {
    ...shared,
    kind: field.element === "Float32" ? "f32" : "i32",
    min: min === undefined ? least : clamp(min, least, most),
    max: max === undefined ? most : clamp(max, least, most),
  };
}

interface PagesProps extends FieldProps {
  count: number;
  /** Adds an item, and gives its place. Without it, the length is fixed. */
  add?(): number;
  render(index: number, turnTo: (index: number) => void): ReactNode;
}

function Pages({ field, heading, label, disabled, count, add, render }: PagesProps): ReactNode {
  const [wantsOpen, setOpen] = useState(count <= MAX_UNFOLDED && isPlain(itemOf(field)));
  const [wanted, setPage] = useState(0);
  const pages = Math.ceil(count / PAGE);
  const [page, isOpen] = [clamp(wanted, 0, pages - 1), wantsOpen && count > 0];
  const turnTo = (index: number) => setPage(Math.floor(index / PAGE));
  const fold = { label, isOpen, toggle: () => setOpen(!wantsOpen) };
  return (
    <>
      <Line heading={heading} unit={field.unit} fold={count > 0 ? fold : undefined}>
        <span className="form-summary">
          {count === 0 ? "Empty" : count === 1 ? "1 item" : `${count.toLocaleString("en")} items`}
        </span>
        {add && !disabled && (
          <IconButton
            icon={Plus}
            label={`Add to ${label}`}
            onClick={() => {
              setOpen(true);
              turnTo(add());
            }}
          />
        )}
      </Line>
      {isOpen && (
        <div className="form-nest">
          {Array.from({ length: Math.min(PAGE, count - page * PAGE) }, (_, at) =>
            render(page * PAGE + at, turnTo),
          )}
          {pages > 1 && (
            <div className="form-pages">
              <IconButton
                icon={ChevronLeft}
                label="Previous page"
                disabled={page === 0}
                onClick={() => setPage(page - 1)}
              />
              <NumberField
                label={`${label} page`}
                integer
                min={1}
                max={pages}
                unit={`of ${pages.toLocaleString("en")}`}
                value={page + 1}
                onCommit={(next) => setPage(next - 1)}
              />
              <IconButton
                icon={ChevronRight}
                label="Next page"
                disabled={page === pages - 1}
                onClick={() => setPage(page + 1)}
              />
            </div>
          )}
        </div>
      )}
    </>
  );
}

export function ListControl(props: FieldProps): ReactNode {
  const { field, label, place, disabled, edit } = props;
  const [items, item] = [props.value as Json[], itemOf(field)];
  const isFixed = disabled || (field.kind === "array" && field.length !== undefined);
  const held = useRef<number>(undefined);
  const [over, setOver] = useState<number>();
  const [added, setAdded] = useState<number>();
  /** Where the arrow keys have moved an item to, until the focus has followed it. */
  const landed = useRef<number>(undefined);
  const move = (from: number, to: number) => {
    if (from !== to) edit.commit(items.toSpliced(from, 1).toSpliced(to, 0, items[from]));
  };
  const add = () => {
    edit.commit([...items, blank(item)]);
    setAdded(items.length);
    return items.length;
  };

  const render = (index: number, turnTo: (index: number) => void) => {
    const name = `${label} ${index}`;
    const step = (event: KeyboardEvent) => {
      const to = clamp(index - (arrowOf(event)?.y ?? 0), 0, items.length - 1);
      if (to === index) return;
      move(index, to);
      turnTo(to);
      landed.current = to;
    };
    const after = !isFixed && (
      <>
        <IconButton
          className="form-small"
          icon={GripVertical}
          label={`Move ${name}`}
          data-tip="Drag it, or press the arrow keys"
          draggable
          ref={(button) => {
            if (!button || landed.current !== index) return;
            landed.current = undefined;
            button.focus();
          }}
          onKeyDown={step}
          onDragStart={(event) => {
            event.dataTransfer.setData("application/x-trefoil-item", "1");
            held.current = index;
          }}
          onDragEnd={() => {
            held.current = undefined;
            setOver(undefined);
          }}
        />
        <IconButton
          className="form-small"
          icon={X}
          label={`Remove ${name}`}
          onClick={() => edit.commit(items.toSpliced(index, 1))}
        />
      </>
    );
    const from = held.current ?? index;
    const target = {
      "data-item": true,
      "data-lands":
        over !== index || from === index ? undefined : from < index ? "after" : "before",
      onDragOver(event: DragEvent) {
        if (held.current === undefined) return;
        event.preventDefault();
        setOver(index);
      },
      onDrop: () => move(held.current ?? index, index),
    };
    return (
      <FieldControl
        key={index}
        field={item}
        heading={{ title: index, after, props: target }}
        label={name}
        place={`${place}.${index}`}
        value={items[index]}
        folded={index !== added}
        disabled={disabled}
        edit={within(edit, index)}
      />
    );
  };
  return <Pages {...props} count={items.length} add={isFixed ? undefined : add} render={render} />;
}

export function MapControl(props: FieldProps): ReactNode {
  const { field, label, place, disabled, edit } = props;
  const [entries, item] = [props.value as Fields, itemOf(field)];
  const keys = Object.keys(entries).sort();
  const without = (key: string) => {
    const { [key]: _, ...others } = entries;
    return others;
  };
  const add = () => {
    let key = "key";
    for (let count = 2; Object.hasOwn(entries, key); count++) key = `key${count}`;
    edit.commit({ ...entries, [key]: blank(item) });
    return keys.filter((other) => other < key).length;
  };
  const rename = (key: string, next: string) => {
    if (!Object.hasOwn(entries, next)) edit.commit({ ...without(key), [next]: entries[key] });
    else notify("warning", `${label} has "${next}" already.`, "Give each entry its own key.");
  };
  const render = (index: number) => {
    const [key, name] = [keys[index], `${label} ${keys[index]}`];
    const keyField = (
      <TextField
        label={`Key of ${name}`}
        value={key}
        disabled={disabled}
        onCommit={(next) => rename(key, next)}
      />
    );
    const remove = !disabled && (
      <IconButton
        className="form-small"
        icon={X}
        label={`Remove ${name}`}
        onClick={() => edit.commit(without(key))}
      />
    );
    // The label of what folds is a button, which can hold no field.
    const heading = isPlain(item)
      ? { title: keyField, after: remove }
      : {
          title: key,
          after: (
            <>
              {keyField}
              {remove}
            </>
          ),
        };
    return (
      <FieldControl
        key={key}
        field={item}
        heading={heading}
        label={name}
        place={`${place}.${index}`}
        value={entries[key]}
        folded
        disabled={disabled}
        edit={within(edit, key)}
      />
    );
  };
  return <Pages {...props} count={keys.length} add={add} render={render} />;
}
