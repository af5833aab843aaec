// The input map: contexts, their actions, and the controls that are bound to each.

import {
  Ellipsis,
  Gamepad2,
  Hand,
  Keyboard,
  Layers,
  type LucideIcon,
  Mouse,
  Pencil,
  Plus,
  RotateCcw,
  Trash2,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { commands, panels, showPanel, useReading } from "../../api/index.js";
import {
  askDialog,
  Button,
  Checkbox,
  IconButton,
  Menu,
  type MenuItem,
  Pane,
  ProblemList,
  Scroll,
  Section,
  Spacer,
  Toolbar,
} from "../../ui/index.js";
import { askBinding } from "./binding.js";
import {
  type Action,
  type Binding,
  bind,
  type Context,
  change,
  describe,
  type InputMap,
} from "./map.js";
import "./input.css";

export function install(): void {
  const [title, icon] = ["Input map", Gamepad2];
  panels.register({ id: "input", title, icon, component: Panel, place: "centre", closed: true });
  const run = () => showPanel("input");
  commands.register({ id: "file.input", title, group: "File", section: "project", icon, run });
}

function askName(title: string, taken: readonly { name: string }[], value?: string) {
  const check = (text: string) =>
    taken.some(({ name }) => name === text) ? "That name is taken." : undefined;
  return askDialog({ title, label: "Name", action: value ? "Rename" : "Add", value, check });
}

function Panel(): ReactNode {
  const { reply, problems } = useReading<InputMap>("input_describe", "project.json");
  const add = async () => {
    const name = await askName("New context", reply?.contexts ?? []);
    if (name) change(name, { actions: {} });
  };
  return (
    <Pane>
      <Toolbar>
        <span className="input-hint ui-ellipsis ui-soft">
          Scripts read actions by name, as in <code>input.pressed("jump")</code>.
        </span>
        <Spacer />
        <Button icon={Plus} disabled={!reply} onClick={add}>
          Context
        </Button>
      </Toolbar>
      <Scroll>
        {problems && <ProblemList problems={problems} />}
        {reply?.contexts.map((context) => (
          <ContextView key={context.name} context={context} controls={reply.controls} />
        ))}
      </Scroll>
    </Pane>
  );
}

interface Props {
  context: Context;
  controls: readonly string[];
}

function ContextView({ context, controls }: Props): ReactNode {
  const { name, isUsual, actions } = context;
  const add = async () => {
    const action = await askName("New action", actions);
    if (action) bind(name, { [action]: [] });
  };
  const flag = (key: "blocks" | "pointer", label: string, tip: string) => (
    <Checkbox
      label={label}
      checked={context[key]}
      onChange={(on) => change(name, { [key]: on || null })}
    >
      <span data-tip={tip}>{label}</span>
    </Checkbox>
  );
  const remove = (
    <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => change(name, null)} />
  );
  const tip = isUsual ? "It is always active." : "A script turns it on with input.pushContext.";
  return (
    <Section title={name} icon={Layers} tip={tip} actions={!isUsual && remove}>
      {actions.map((action) => (
        <ActionView key={action.name} context={context} action={action} controls={controls} />
      ))}
      <div className="input-foot">
        <Button icon={Plus} onClick={add}>
          Action
        </Button>
        <Spacer />
        {!isUsual && flag("blocks", "Blocks those below", "The contexts under it hear nothing.")}
        {flag(
          "pointer",
          "Records the pointer",
          "Scripts can read where the mouse is, and it is not captured.",
        )}
      </div>
    </Section>
  );
}

function ActionView({ context, action, controls }: Props & { action: Action }): ReactNode {
  const { name, bindings, isUsual, isWritten } = action;
  const set = (next: Binding[] | null) => bind(context.name, { [name]: next });
  const edit = async (at: number) => {
    const binding = await askBinding({ action: name, controls, binding: bindings[at] });
    if (binding) set(bindings.toSpliced(at, 1, binding));
  };
  const rename = async () => {
    const next = await askName(`Rename ${name}`, context.actions, name);
    if (next) bind(context.name, { [name]: null, [next]: bindings });
  };
  const menu = (): MenuItem[] =>
    isUsual
      ? [
          {
            label: "Reset to the usual",
            icon: RotateCcw,
            disabled: !isWritten,
            run: () => set(null),
          },
        ]
      : [
          { label: "Rename…", icon: Pencil, run: rename },
          { label: "Delete", icon: Trash2, run: () => set(null) },
        ];
  return (
    <fieldset className="input-action" aria-label={name}>
      <code className="ui-ellipsis">{name}</code>
      <div>
        {bindings.map((binding, at) => {
          const [Icon, text, key] = [iconOf(binding), describe(binding), `${at}`];
          return (
            <span key={key} className="input-binding">
              <Button look="quiet" icon={Icon} onClick={() => edit(at)}>
                {text}
              </Button>
              <IconButton
                icon={X}
                label={`Unbind ${text}`}
                onClick={() => set(bindings.toSpliced(at, 1))}
              />
            </span>
          );
        })}
        {bindings.length === 0 && <span className="ui-soft">Not bound</span>}
        <IconButton icon={Plus} label={`Bind ${name}`} onClick={() => edit(bindings.length)} />
      </div>
      <Menu items={menu} align="end">
        <IconButton icon={Ellipsis} label={`More for ${name}`} />
      </Menu>
    </fieldset>
  );
}

function iconOf(binding: Binding): LucideIcon {
  const control = typeof binding === "string" ? binding : String(Object.values(binding)[0]);
  if (control.startsWith("Gamepad")) return Gamepad2;
  if (control.startsWith("Mouse")) return Mouse;
  return /^(Touch|Swipe|Pointer|Tap)/.test(control) ? Hand : Keyboard;
}
