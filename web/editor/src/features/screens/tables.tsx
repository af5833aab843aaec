// The string tables side by side: a row for each key, and a column for each language.

import { Languages, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Fields, Json } from "../../api/index.js";
import { TextArea } from "../../forms/index.js";
import {
  askDialog,
  Button,
  Checkbox,
  Empty,
  Scroll,
  SearchField,
  Toolbar,
} from "../../ui/index.js";
import { amend, type Loaded, type Stocked, step } from "./model.js";

/** More rows than this are reached by searching. */
const MAX_ROWS = 150;

export interface Table {
  path: string;
  language: string;
  name: string;
  strings: Fields;
}

/** The first language comes first. */
export function tablesOf({ definitions }: Stocked): Table[] {
  const all = Object.entries(definitions).flatMap(([path, { name, first, strings = {} }]) => {
    const language = /([^/]+)\.strings\.json$/.exec(path)?.[1];
    const rank = first ? 0 : language === "en" ? 1 : 2;
    return language
      ? [{ path, language, name: `${name || language}`, strings: strings as Fields, rank }]
      : [];
  });
  return all.sort((a, b) => a.rank - b.rank);
}

export function Tables({ loaded }: { loaded: Loaded }): ReactNode {
  const [search, setSearch] = useState("");
  const [showsReady, setShowsReady] = useState(false);
  const tables = tablesOf(loaded.game);
  const ready = (language: string) =>
    (loaded.forms.ready[`ui/${language.split("-")[0]}.strings.json`]?.strings ?? {}) as Fields;
  const language = (
    <Button icon={Languages} onClick={() => addLanguage(tables)}>
      Language
    </Button>
  );
  if (tables.length === 0) {
    return (
      <Empty
        icon={Languages}
        title="No string tables"
        hint="With one for each language, a text can be a key such as hud.score."
      >
        {language}
      </Empty>
    );
  }

  const sources = [...tables.map(({ strings }) => strings), showsReady ? ready("en") : {}];
  const all = [...new Set(sources.flatMap(Object.keys))];
  const textOf = (key: string) => key + JSON.stringify(sources.map((it) => it[key] ?? ""));
  const keys = all.filter((key) => textOf(key).toLowerCase().includes(search.toLowerCase()));
  const addKey = async () => {
    const check = (text: string) => (all.includes(text) ? "That key is taken." : undefined);
    const key = await askDialog({
      title: "New key",
      label: "Key, such as hud.score",
      action: "Add",
      check,
    });
    if (key) await write(tables[0], key, key);
  };
  return (
    <>
      <Toolbar>
        <SearchField label="Search the text" value={search} onChange={setSearch} />
        <Checkbox label="Ready-made" checked={showsReady} onChange={setShowsReady}>
          Ready-made
        </Checkbox>
        <Button icon={Plus} onClick={addKey}>
          Key
        </Button>
        {language}
      </Toolbar>
      <Scroll>
        <table className="screens-table">
          <thead>
            <tr>
              <th>Key</th>
              {tables.map(({ path, name }) => (
                <th key={path} data-tip={path}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {keys.slice(0, MAX_ROWS).map((key) => (
              <tr key={key}>
                <th>
                  <code>{key}</code>
                </th>
                {tables.map((table) => {
                  const [own, usual] = [table.strings[key], ready(table.language)[key]];
                  const isThere =
                    usual !== undefined ||
                    tables.some((it) => it.language === table.language && key in it.strings);
                  return (
                    <td key={table.path} data-missing={!isThere || undefined}>
                      <TextArea
                        label={`${key} in ${table.name}`}
                        value={toText(own)}
                        placeholder={isThere ? toText(usual) : "Missing"}
                        onCommit={(text) => write(table, key, text)}
                      />
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
        {keys.length > MAX_ROWS && (
          <p className="ui-soft">Search to see the other {keys.length - MAX_ROWS}.</p>
        )}
      </Scroll>
    </>
  );
}

/** Plural forms are shown a line each, as in `one: {count} life`. */
function toText(entry: Json | undefined): string {
  if (typeof entry !== "object") return `${entry ?? ""}`;
  return Object.entries(entry ?? {})
    .map(([form, text]) => `${form}: ${text}`)
    .join("\n");
}

/** Empty text takes the key out of the table. */
function write({ path, strings }: Table, key: string, text: string): Promise<boolean> | undefined {
  const at = `/strings${step(key)}`;
  if (!text)
    return key in strings ? amend(path, `Remove ${key}`, [{ op: "remove", at }]) : undefined;
  const [start, ...parts] = text.split(/(?:^|\n)(zero|one|two|few|many|other|\d+): /);
  const forms = Object.fromEntries(
    parts.flatMap((it, index) => (index % 2 ? [] : [[it, parts[index + 1]]])),
  );
  const value = start === "" && "other" in forms ? forms : text;
  return amend(path, `Set ${key}`, [{ op: "set", at, value }]);
}

async function addLanguage(tables: readonly Table[]): Promise<void> {
  const nameOf = (code: string) =>
    new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  const check = (code: string) => {
    if (tables.some(({ language }) => language === code)) return "The game has that language.";
    return /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/.test(code)
      ? undefined
      : "Write such as fr or pt-BR.";
  };
  const value = tables.length === 0 ? "en" : undefined;
  const code = await askDialog({
    title: "New language",
    label: "Code",
    action: "Add",
    value,
    check,
    hint: nameOf,
  });
  if (!code) return;
  const name = nameOf(code).replace(/^./, (first) => first.toLocaleUpperCase(code));
  await amend(`ui/${code}.strings.json`, `Add ${name}`, [
    { op: "set", at: "/name", value: name },
    { op: "set", at: "/first", value: tables.length === 0 },
  ]);
}
