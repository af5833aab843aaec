// The form for the fields of one record.

import { EllipsisVertical, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Field, Fields, Json } from "../api/index.js";
import { IconButton, Menu, type MenuItem } from "../ui/index.js";
import { FieldControl, headingOf } from "./field.js";
import { Line } from "./line.js";
import { applyUpdate, isSame, labelOf, Mixed, memberOf, spelled, type Update } from "./values.js";

export interface FieldRowsProps {
  fields: readonly Field[];
  /** Those that are left out have their defaults. */
  values: Fields;
  /** If it stands for several records, where they differ: `field`, `field.member` or `field.1`. */
  mixed?: readonly string[];
  disabled?: boolean;
  /** Called all through a drag, and with `undefined` if that is given up. */
  onPreview?(field: string, value: Json | undefined, update: Update | undefined): void;
  /** Called once for each change. `update` makes the same change to another record's value. */
  onCommit(field: string, value: Json, update: Update): void;
  /** With it, a field that has been changed has a button to reset it. */
  onReset?(field: string): void;
  /** Says which have been changed. Without it, they are those that differ from their defaults. */
  isChanged?(field: Field): boolean;
  /** Marks a field as differing from a prefab, by giving it a menu in place of that button. */
  overrideMenu?(field: string): readonly MenuItem[] | undefined;
}

const ALIKE: readonly string[] = [];

/** Give it a `key` that names the record, so that nothing that is typed or unfolded outlasts that. */
export function FieldRows(props: FieldRowsProps): ReactNode {
  const { fields, values, mixed = ALIKE, disabled = false } = props;
  const [dragged, setDragged] = useState<{ name: string; value: Json }>();
  const [showsState, setShowsState] = useState(false);

  const row = (field: Field) => {
    const { name } = field;
    const [label, given] = [labelOf(field), memberOf(values, field)];
    const preview = (update: Update | undefined) => {
      const value = update === undefined ? undefined : applyUpdate(update, given);
      setDragged(value === undefined ? undefined : { name, value });
      props.onPreview?.(name, value, update);
    };
    const commit = (update: Update) => {
      setDragged(undefined);
      props.onCommit(name, applyUpdate(update, given), update);
    };
    const isChanged =
      mixed.some((place) => place.split(".")[0] === name) ||
      (props.isChanged?.(field) ?? !isSame(given, spelled(field, field.default)));
    const menu = props.overrideMenu?.(name);
    const action = menu ? (
      <Menu items={() => menu}>
        <IconButton icon={EllipsisVertical} label={`${label} is overridden`} />
      </Menu>
    ) : (
      props.onReset &&
      isChanged && (
        <IconButton
          icon={RotateCcw}
          label={`Reset ${label}`}
          onClick={() => props.onReset?.(name)}
        />
      )
    );
    const isLocked = disabled || field.readOnly;
    return (
      <FieldControl
        key={name}
        field={field}
        heading={{ ...headingOf(field), marked: Boolean(menu), action: !isLocked && action }}
        label={label}
        place={name}
        value={dragged?.name === name ? dragged.value : given}
        disabled={isLocked}
        edit={{ preview, commit }}
      />
    );
  };

  const state = fields.filter((field) => field.readOnly);
  return (
    <Mixed value={mixed}>
      <div className="form-rows">
        {fields.filter((field) => !field.readOnly).map(row)}
        {state.length > 0 && (
          <Line
            heading={{ title: "State", tip: "Only the engine writes these." }}
            fold={{ label: "State", isOpen: showsState, toggle: () => setShowsState(!showsState) }}
          >
            <span className="form-summary">Read only</span>
          </Line>
        )}
        {showsState && <div className="form-nest">{state.map(row)}</div>}
      </div>
    </Mixed>
  );
}
