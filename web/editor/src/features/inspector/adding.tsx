// The search for a component to add.

import { Plus } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { createStore, useStore } from "zustand";
import { type Command, type Schema, selection, showPanel, stage } from "../../api/index.js";
import { words } from "../../forms/index.js";
import { Button, type Choice, Picker, Popover } from "../../ui/index.js";
import { unfold } from "./component.js";
import { addComponent } from "./edits.js";
import { iconOf } from "./icons.js";
import type { Subject } from "./subject.js";

const isOpen = createStore<boolean>(() => false);
const setOpen = (open: boolean) => isOpen.setState(open, true);

export const ADD_COMPONENT: Command = {
  id: "inspector.addComponent",
  title: "Add component…",
  group: "Edit",
  section: "component",
  icon: Plus,
  keys: ["Shift+C"],
  enabled: () => selection.get().length > 0 && stage.state.getState().status === "ready",
  run() {
    showPanel("inspector", { focus: false });
    setOpen(true);
  },
};

export function AddComponent(props: { subject: Subject; schemas: readonly Schema[] }): ReactNode {
  const { ids, active, survey } = props.subject;
  const open = useStore(isOpen);
  useEffect(() => () => setOpen(false), []);
  const isLacking = ({ name }: Schema) =>
    survey ? survey.having[name] !== survey.count : !Object.hasOwn(active.components, name);
  const choices = (open ? props.schemas : [])
    .filter((schema) => schema.role === "component" && !schema.internal && isLacking(schema))
    .map((schema) => {
      const { name, doc } = schema;
      return { id: name, label: words(name), detail: doc, icon: iconOf(name), schema };
    })
    .sort((a, b) => a.label.localeCompare(b.label));
  const add = async ({ schema }: Choice & { schema: Schema }) => {
    setOpen(false);
    unfold(schema.name);
    await addComponent(ids, schema);
    const section = document.querySelector(`[data-component="${CSS.escape(schema.name)}"]`);
    section?.scrollIntoView({ block: "nearest" });
  };
  return (
    <div className="inspector-add">
      <Popover
        label="Add component"
        align="center"
        open={open}
        onOpenChange={setOpen}
        trigger={
          <Button icon={Plus} data-tip="Add component" data-keys={ADD_COMPONENT.keys?.[0]}>
            Add component
          </Button>
        }
      >
        <Picker label="Search components" choices={choices} onPick={add} />
      </Popover>
    </div>
  );
}
