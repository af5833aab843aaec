// One component of the selection: its heading, its menu and its form.

import {
  CircleHelp,
  ClipboardPaste,
  Copy,
  EllipsisVertical,
  Plus,
  RotateCcw,
  Scan,
  Trash2,
} from "lucide-react";
import { memo, type ReactNode, useEffect, useMemo } from "react";
import { useStore } from "zustand";
import {
  type Field,
  type Fields,
  type Json,
  openFile,
  preference,
  type Schema,
  stage,
} from "../../api/index.js";
import { FieldRows, faultsOf, isSame, spelled, words } from "../../forms/index.js";
import {
  Badge,
  Button,
  IconButton,
  Menu,
  type MenuItem,
  ProblemList,
  Section,
} from "../../ui/index.js";
import {
  addComponent,
  copied,
  FieldEditor,
  pasteValues,
  refitColliders,
  removeComponent,
  resetFields,
  writable,
} from "./edits.js";
import { iconOf } from "./icons.js";
import type { Override } from "./overrides.js";
import { overrideItems } from "./prefabs.js";
import { Strays } from "./strays.js";
import type { Subject } from "./subject.js";

const view = preference("inspector", { folded: [] as string[] });

function setFolded(component: string, isFolded: boolean): void {
  const others = view.getState().folded.filter((name) => name !== component);
  view.setState({ folded: isFolded ? [...others, component] : others });
}

export const unfold = (component: string): void => setFolded(component, false);

function MenuButton(props: { component: string; items(): MenuItem[] }): ReactNode {
  return (
    <Menu align="end" items={props.items}>
      <IconButton
        icon={EllipsisVertical}
        label={`${words(props.component)} menu`}
        data-tip={undefined}
      />
    </Menu>
  );
}

const removal = (ids: readonly string[], component: string): MenuItem => ({
  label: "Remove",
  icon: Trash2,
  run: () => removeComponent(ids, component),
});

export interface ComponentProps {
  subject: Subject;
  schema: Schema;
  /** How this component differs from a prefab's. */
  overrides: readonly Override[];
}

/** All of the stage that a section shows. */
function shownBy({ subject: { active, survey }, schema: { name } }: ComponentProps): Json {
  return [
    active.id,
    active.components[name],
    survey?.count ?? 1,
    survey?.mixed[name] ?? null,
    active.overrides?.[name] ?? null,
    active.inherited ?? null,
  ];
}

/** A drag of a gizmo, or a game, changes one component many times a second and leaves the others. */
export const ComponentSection = memo(
  Component,
  (old, next) =>
    old.schema === next.schema &&
    (!next.subject.survey || old.subject.ids === next.subject.ids) &&
    isSame(shownBy(old), shownBy(next)),
);

function Component({ subject, schema, overrides }: ComponentProps): ReactNode {
  const { active, survey } = subject;
  const { name } = schema;
  const values = active.components[name];
  const isOpen = useStore(view, ({ folded }) => !folded.includes(name));
  // A drag must outlast each new reading of the same selection.
  const only = survey ? undefined : active.id;
  const several = survey && subject.ids;
  const ids = useMemo(() => several ?? [only ?? ""], [several, only]);
  const editor = useMemo(() => new FieldEditor(ids, schema), [ids, schema]);
  useEffect(() => () => editor.giveUp(), [editor]);

  const items = (): MenuItem[] => [
    ...(overrides.length > 0 ? overrideItems(overrides) : []),
    "-",
    name === "Collider" && {
      label: "Fit to what is drawn",
      icon: Scan,
      run: () => refitColliders(ids, schema),
    },
    ...(writable(schema).length === 0
      ? []
      : [
          { label: "Reset", icon: RotateCcw, run: () => resetFields(ids, name, writable(schema)) },
          { label: "Copy values", icon: Copy, run: () => copied.set(name, values) },
          {
            label: "Paste values",
            icon: ClipboardPaste,
            disabled: !copied.has(name),
            run: () => pasteValues(ids, schema),
          },
        ]),
    "-",
    removal(ids, name),
  ];
  // What a prefab gives is no change, since a reset leads back to it.
  const isChanged = (field: Field) =>
    active.inherited?.includes(name)
      ? Object.hasOwn(active.overrides?.[name] ?? {}, field.name)
      : !isSame(spelled(field, values[field.name]), spelled(field, field.default));
  const overrideMenu = (field: string) => {
    const own = overrides.filter((it) => it.field === field);
    return own.length > 0 ? overrideItems(own, field) : undefined;
  };
  const mark = overrides[0]?.kind === "added" ? "Added" : !isOpen && overrides[0] && "Overridden";
  return (
    <div data-component={name}>
      <Section
        title={words(name)}
        icon={iconOf(name)}
        tip={schema.doc.replaceAll("`", "") || undefined}
        open={isOpen}
        onToggle={(open) => setFolded(name, !open)}
        actions={
          <>
            {mark && <Badge tone="info">{mark}</Badge>}
            <MenuButton component={name} items={items} />
          </>
        }
      >
        <Faults ids={ids} component={name} />
        <Strays entity={active.id} schema={schema} values={values} />
        {schema.fields.length > 0 && (
          <FieldRows
            fields={schema.fields}
            values={values}
            mixed={survey?.mixed[name]}
            isChanged={isChanged}
            overrideMenu={overrideMenu}
            onPreview={(field, _, update) => editor.preview(field, update)}
            onCommit={(field, _, update) => editor.commit(field, update)}
            onReset={(field) => resetFields(ids, name, [field])}
          />
        )}
      </Section>
    </div>
  );
}

function Faults({ ids, component }: { ids: readonly string[]; component: string }): ReactNode {
  useStore(stage.state, (state) => state.problems);
  const faults = faultsOf(ids, component);
  const file = faults[0]?.file;
  if (!file) return null;
  return (
    <div role="alert">
      <ProblemList problems={faults.map((fault) => ({ ...fault, file: undefined }))} />
      <p className="inspector-hint">
        A field that cannot be read shows its default, and a change here replaces all of it.{" "}
        <Button onClick={() => openFile(file, { line: 1 })}>Open as text</Button>
      </p>
    </div>
  );
}

/** The heading of a component that has no form here. */
function Stub(props: { name: string; badge: ReactNode; items(): MenuItem[] }): ReactNode {
  const Icon = iconOf(props.name);
  return (
    <section className="inspector-stub" aria-label={words(props.name)}>
      <Icon />
      <span className="ui-ellipsis">{words(props.name)}</span>
      {props.badge}
      <MenuButton component={props.name} items={props.items} />
    </section>
  );
}

export function RemovedSection({ override }: { override: Override }): ReactNode {
  const badge = <Badge tone="info">Removed</Badge>;
  return <Stub name={override.component} badge={badge} items={() => overrideItems([override])} />;
}

/** A component that only `count` of the selection have. */
export function PartialSection(props: {
  subject: Subject;
  schema: Schema;
  count: number;
}): ReactNode {
  const { subject, schema, count } = props;
  return (
    <Stub
      name={schema.name}
      badge={<Badge>{`${count} of ${subject.survey?.count}`}</Badge>}
      items={() => [
        { label: "Add to the others", icon: Plus, run: () => addComponent(subject.ids, schema) },
        removal(subject.ids, schema.name),
      ]}
    />
  );
}

/** More than this of a component's text is left to the file. */
const MAX_TEXT = 2000;

export function UnknownSection(props: { id: string; name: string; values: Fields }): ReactNode {
  const { id, name, values } = props;
  const text = JSON.stringify(values, undefined, 2);
  return (
    <Section
      title={name}
      icon={CircleHelp}
      actions={
        <>
          <Badge tone="warning">Unknown</Badge>
          <MenuButton component={name} items={() => [removal([id], name)]} />
        </>
      }
    >
      <p className="inspector-hint">
        No script declares this component. The file keeps its values, and the game goes without it.
      </p>
      <pre>{text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text}</pre>
    </Section>
  );
}
