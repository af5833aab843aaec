// The form of one item of an audio file, drawn from the engine's own schema.

import type { ReactNode } from "react";
import type { Field, Json } from "../../api/index.js";
import { FieldRows, words } from "../../forms/index.js";
import { askDialog } from "../../ui/index.js";
import { type AudioFiles, amend, busNames, type Item, nameOf, soundsOf } from "./files.js";

const CAUSES = ["event", "marker", "rises"];

interface Props {
  all: AudioFiles;
  item: Item;
  /** What the history calls it. */
  title: string;
  fields: readonly Field[];
}

export function ItemForm({ all, item, title, fields }: Props): ReactNode {
  const withChoices = (field: Field): Field => {
    const isBus = ["bus", "under", "parent"].includes(field.name);
    if (!isBus && field.name !== "sound") return field;
    const options = isBus
      ? busNames(all)
      : [...soundsOf(all).map(nameOf), ...Object.keys(all.sounds)];
    return { ...field, kind: "enum", options };
  };
  const set = (field: string, value: Json) => {
    const name = `Set ${words(field).toLowerCase()} of ${title}`;
    // A trigger has exactly one cause, so a new one takes the place of the old.
    const cleared = CAUSES.includes(field) ? CAUSES.map((cause) => [cause, ""] as const) : [];
    const changes = [...cleared, [field, value] as const];
    void amend(
      item.path,
      name,
      changes.map(([key, value]) => ({ op: "set", at: `${item.at}/${key}`, value })),
    );
  };
  return (
    <FieldRows
      key={`${item.path}${item.at}`}
      fields={fields.map(withChoices)}
      values={item.values}
      onCommit={set}
    />
  );
}

export function only(fields: readonly Field[], ...names: string[]): Field[] {
  return fields.filter(({ name }) => names.includes(name));
}

export function without(fields: readonly Field[], ...names: string[]): Field[] {
  return fields.filter(({ name }) => !names.includes(name));
}

export function askName(title: string, taken: readonly string[]): Promise<string | undefined> {
  const check = (text: string) => {
    if (taken.includes(text)) return "That name is taken.";
    return /^[\p{L}\d][\p{L}\d ._-]*$/u.test(text) ? undefined : "Use letters, digits, . _ and -.";
  };
  return askDialog({ title, label: "Name", action: "Add", check });
}

export function add(path: string, title: string, list: string, value: Json): Promise<unknown> {
  return amend(path, `Add ${title}`, [{ op: "insert", at: `/${list}/-`, value }]);
}

export function remove({ path, at }: Item, title: string): void {
  void amend(path, `Delete ${title}`, [{ op: "remove", at }]);
}
