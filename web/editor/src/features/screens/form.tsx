// The forms of an element, of a screen and of the theme, made from the engine's schemas for them.

import { Link2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Field, Fields, Json } from "../../api/index.js";
import { FieldRows, words } from "../../forms/index.js";
import { Line } from "../../forms/line.js";
import { type Choice, IconButton, Picker, Popover, TextField } from "../../ui/index.js";
import {
  type Amendment,
  amend,
  bodyOf,
  elementAt,
  type Loaded,
  pointerOf,
  step,
  THEME,
} from "./model.js";
import { offers, type Subject } from "./offers.js";

/** The modes in which a key of a screen counts, if not in all. */
const MODES: Record<string, string[] | undefined> = {
  pauses: ["menu"],
  sticky: ["menu"],
  dim: ["menu"],
  above: ["hud", "overlay"],
  when: ["hud", "overlay", "nameplate"],
};

export function ElementForm(subject: Subject): ReactNode {
  const { loaded, path, place } = subject;
  const element = elementAt(bodyOf(loaded, path), place);
  const { screen, elements, events } = loaded.forms;
  const schema = place.length === 0 ? screen : elements.find(({ name }) => name === element?.type);
  if (!element || !schema) return null;

  const at = pointerOf(place);
  const set = (key: string, value: Json) => {
    const amendments: Amendment[] = [{ op: "set", at: at + step(key), value }];
    // The values of one event do not fit another.
    if (key === "send" && element.values) amendments.push({ op: "remove", at: `${at}/values` });
    void amend(path, `Set ${key}`, amendments);
  };
  // A key that the file has stays in sight, so that it can be taken out.
  const applies = ({ name }: Field) =>
    place.length > 0 ||
    name in element ||
    (MODES[name]?.includes(`${element.mode ?? "hud"}`) ?? true);
  const event = events.find(({ name }) => name === element.send);
  const values = (element.values ?? {}) as Fields;
  const setValue = (name: string, value: Json) =>
    void amend(path, "Set values", [{ op: "set", at: `${at}/values${step(name)}`, value }]);
  // A placeholder can stand for a value of any kind.
  const asTyped = (field: Field): Field =>
    `${values[field.name]}`.includes("{") ? { ...field, kind: "text" } : field;
  return (
    <div className="form-rows">
      <p className="ui-soft">{schema.doc}</p>
      {schema.fields.filter(applies).map((field) => (
        <div key={field.name} className="form-rows">
          <Key
            field={field}
            values={element}
            choices={offers(subject, field.name)}
            onCommit={set}
          />
          {field.name === "send" && event && event.fields.length > 0 && (
            <div className="form-nest">
              <FieldRows fields={event.fields.map(asTyped)} values={values} onCommit={setValue} />
            </div>
          )}
        </div>
      ))}
    </div>
  );
}

export function ThemeForm({ loaded }: { loaded: Loaded }): ReactNode {
  const values = loaded.game.definitions[THEME] ?? {};
  const set = (key: string, value: Json) =>
    void amend(THEME, `Set the theme's ${key}`, [{ op: "set", at: step(key), value }]);
  const fonts = offers({ loaded, path: THEME, place: [] }, "font");
  return (
    <div className="form-rows">
      {loaded.forms.theme.fields.map((field) => (
        <Key
          key={field.name}
          field={field}
          values={values}
          choices={field.name === "font" ? fonts : undefined}
          onCommit={set}
        />
      ))}
    </div>
  );
}

interface KeyProps {
  field: Field;
  values: Fields;
  choices: (() => Choice[]) | undefined;
  onCommit(key: string, value: Json): void;
}

/** One key. If it has choices it is typed or picked, and is otherwise as any schema's field. */
function Key({ field, values, choices, onCommit }: KeyProps): ReactNode {
  const [isPicking, setPicking] = useState(false);
  const { name, doc } = field;
  if (!choices) {
    return (
      <FieldRows
        fields={[field]}
        values={values}
        onCommit={onCommit}
        onReset={() => onCommit(name, field.default)}
      />
    );
  }
  const [label, value] = [words(name), `${values[name] ?? field.default}`];
  const pick = ({ id }: Choice) => {
    setPicking(false);
    // A placeholder joins the words that are there.
    const joins = name === "text" && id.startsWith("{") && /^[^a-z]/.test(value);
    onCommit(name, joins ? `${value} ${id}` : id);
  };
  return (
    <Line heading={{ title: label, tip: doc.replaceAll("`", "") }}>
      <TextField label={label} value={value} onCommit={(text) => onCommit(name, text)} />
      <Popover
        label={`Choose ${name}`}
        align="end"
        open={isPicking}
        onOpenChange={setPicking}
        trigger={<IconButton icon={Link2} label={`Choose ${name}`} />}
      >
        {isPicking && <Picker label="Search" choices={choices()} onPick={pick} />}
      </Popover>
    </Line>
  );
}
