// Values in the file for fields that their component does not have, as after a script renames one.

import { Trash2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Edit, type Fields, type Schema, stage } from "../../api/index.js";
import { words } from "../../forms/index.js";
import { Banner, Button, Menu, type MenuItem, Spacer } from "../../ui/index.js";
import { writable } from "./edits.js";

export function Strays(props: { entity: string; schema: Schema; values: Fields }): ReactNode {
  const { entity, schema, values } = props;
  const component = schema.name;
  const strays = Object.keys(values).filter((key) => !schema.fields.some((it) => it.name === key));
  return strays.map((stray) => {
    const removal: Edit = { op: "resetField", entity, component, field: stray };
    const moveTo = (field: string) =>
      stage.edit(`Move ${component}.${stray} to ${field}`, [
        removal,
        { op: "setField", entity, component, field, value: values[stray] },
      ]);
    const items = (): MenuItem[] => [
      ...writable(schema).map((name) => ({
        label: `Move its value to ${words(name)}`,
        run: () => moveTo(name),
      })),
      "-",
      {
        label: "Remove it",
        icon: Trash2,
        run: () => stage.edit(`Remove ${component}.${stray}`, [removal]),
      },
    ];
    return (
      <Banner key={stray} tone="error" icon={TriangleAlert}>
        <span className="ui-ellipsis" data-tip={JSON.stringify(values[stray]).slice(0, 200)}>
          Unknown field <code>{stray}</code>
        </span>
        <Spacer />
        <Menu align="end" items={items}>
          <Button aria-label={`Mend ${stray}`}>Mend</Button>
        </Menu>
      </Banner>
    );
  });
}
