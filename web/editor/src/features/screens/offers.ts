// What the picker beside a key of an element offers.

import { type Field, project, type Schema, selection, stage } from "../../api/index.js";
import type { Choice } from "../../ui/index.js";
import { bodyOf, elementAt, type Loaded, type Place, screenNames } from "./model.js";

/** A field that can be bound, by its path. */
interface Bindable {
  path: string;
  field: Pick<Field, "kind" | "doc">;
}

const SETTINGS = {
  master: "f32",
  music: "f32",
  effects: "f32",
  subtitles: "bool",
  reducedMotion: "bool",
  language: "enum",
} as const;

/** The kinds of field that each type of element can have as its value. */
const VALUES: Record<string, string | undefined> = {
  toggle: "bool",
  choice: "enum text",
  input: "text",
};

export interface Subject {
  loaded: Loaded;
  path: string;
  place: Place;
}

/** The choices for `key`, each with the value that it gives as its id; none if it has no picker. */
export function offers(subject: Subject, key: string): (() => Choice[]) | undefined {
  const { forms, game } = subject.loaded;
  const { files } = project.state.getState();
  const plain = (all: readonly string[]) => () => all.map((id) => ({ id, label: id }));
  const named = (pattern: RegExp) => files.filter((file) => pattern.test(file));
  const bound = (kinds: string, write = (path: string) => path) =>
    bindable(subject)
      .filter(({ field }) => kinds.split(" ").includes(field.kind))
      .map(({ path, field }) => ({ id: write(path), label: write(path), detail: field.doc }));
  switch (key) {
    case "send":
      return () => forms.events.map(({ name, doc }) => ({ id: name, label: name, detail: doc }));
    case "open":
      return plain(screenNames(subject.loaded, files));
    case "hold":
      return plain(forms.actions);
    case "level":
      return plain(named(/\.level\.json$/));
    case "font":
      return plain(named(/^assets\/.*\.(ttf|otf)$/i));
    case "image":
      return plain([...forms.icons, ...named(/^assets\/.*\.(png|jpe?g|webp)$/i)]);
    case "color":
    case "background":
      return () => [...plain(forms.colors)(), ...bound("color", (path) => `{${path}}`)];
    case "of":
      return () => [
        ...bound("list array"),
        ...plain(schemas("component").map(({ name }) => name))(),
      ];
    case "text":
      return () => {
        const tables = [...Object.values(game.definitions), forms.ready["ui/en.strings.json"]];
        const entries = tables.flatMap(({ strings }) => Object.entries(strings ?? {}));
        const keys = [...Map.groupBy(entries, ([id]) => id)].map(([id, [[, text]]]) => ({
          id,
          label: id,
          detail: typeof text === "string" ? text : "",
        }));
        return [...bound("f32 i32 text enum", (path) => `{${path}}`), ...keys];
      };
    case "when":
    case "enabled":
      return () => bound("bool f32 i32 text enum entity list");
    default: {
      const { type } = elementAt(bodyOf(subject.loaded, subject.path), subject.place) ?? {};
      const kinds = (key === "value" && VALUES[`${type}`]) || "f32 i32";
      return forms.expressions.includes(key) ? () => bound(kinds) : undefined;
    }
  }
}

/** The scripts' own come first. */
function schemas(role: Schema["role"]): Schema[] {
  return stage.state
    .getState()
    .schemas.filter((it) => it.role === role && !it.internal)
    .toReversed();
}

function paths(holder: string, fields: readonly Field[]): Bindable[] {
  return fields.flatMap((field): Bindable[] => {
    const path = `${holder}.${field.name}`;
    if (field.kind === "record") return paths(path, field.fields);
    const axes = { vec2: ["x", "y"], vec3: ["x", "y", "z"] }[field.kind as string];
    const parts = axes?.map((axis) => ({
      path: `${path}.${axis}`,
      field: { ...field, kind: "f32" as const },
    }));
    return parts ?? [{ path, field }];
  });
}

function bindable(subject: Subject): Bindable[] {
  const components = schemas("component");
  const of = (holder: string, all: readonly Schema[]) =>
    all.flatMap(({ name, fields }) => paths(holder + name, fields));
  const entities = [...new Set([...selection.get().slice(0, 4), "player"])].flatMap((id) => {
    const has = stage.entity(id)?.components ?? {};
    return of(
      /^[a-z]\w*$/.test(id) ? `${id}.` : `'${id}'.`,
      components.filter(({ name }) => name in has),
    );
  });
  const outer = [...of("", schemas("resource")), ...entities, ...of("@", components)];
  const settings = Object.entries(SETTINGS).map(([name, kind]) => ({
    path: `settings.${name}`,
    field: { kind, doc: "" },
  }));

  const screen = bodyOf(subject.loaded, subject.path);
  const above = subject.place.map((_, depth) => elementAt(screen, subject.place.slice(0, depth)));
  const list = above.findLast((it) => it?.type === "list")?.of;
  const field = outer.find(({ path }) => path === list)?.field as Field | undefined;
  const item = field?.kind === "list" ? field.item : undefined;
  const isEntity = item
    ? item.kind === "entity"
    : list !== undefined || screen?.mode === "nameplate";
  const inner: Bindable[] = isEntity
    ? [
        { path: "item.name", field: { kind: "text", doc: "The entity's name." } },
        ...of("item.", components),
      ]
    : item?.kind === "record"
      ? paths("item", item.fields)
      : item
        ? [{ path: "item", field: { kind: item.kind, doc: "" } }]
        : [];
  return [...inner, ...outer, ...settings];
}
