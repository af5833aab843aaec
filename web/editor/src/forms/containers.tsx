// Lists, typed arrays and maps.

import { GripVertical, X } from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { type Fields, type Json, notify } from "../api/index.js";
import { IconButton, TextField } from "../ui/index.js";
import { arrowOf } from "./drag.js";
import { FieldControl, type FieldProps } from "./field.js";
import { itemOf, Pages } from "./pages.js";
import { blank, clamp, isPlain, within } from "./values.js";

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
    // A list of names seldom wants one twice.
    const unused = item.kind === "enum" && item.options.find((name) => !items.includes(name));
    edit.commit([...items, unused || blank(item)]);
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
