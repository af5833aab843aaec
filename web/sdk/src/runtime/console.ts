// The `console` of simulation scripts.

import { guardMembers } from "./guard.ts";
import { inspect } from "./inspect.ts";
import { LEVELS, type Level, withLevel } from "./levels.ts";

/** The most rows and columns of a table. */
const MAX_ROWS = 100;
const MAX_COLUMNS = 20;

export function createConsole(print: (line: string) => void): object {
  const printer =
    (level: Level) =>
    (...values: unknown[]) =>
      void print(withLevel(level, values.map(inspect).join(" ")));
  const console = {
    ...Object.fromEntries(LEVELS.map((level) => [level, printer(level)])),
    assert(condition: unknown, ...values: unknown[]) {
      if (!condition) printer("error")(`Assertion failed${values.length ? ":" : ""}`, ...values);
    },
    table(rows: unknown) {
      const members = membersOf(rows);
      printer("log")(members ? table(members) : rows);
    },
  };
  guardMembers(console, "`console`");
  return Object.freeze(console);
}

type Members = [key: string, value: unknown][];

/** The members that `console.log` shows of `value`, if it has any. */
function membersOf(value: unknown): Members | undefined {
  if (value instanceof Map) return Array.from(value, ([key, item]) => [inspect(key), item]);
  if (value instanceof Set) return Object.entries([...value]);
  const form = (value as { toJSON?(): unknown } | undefined)?.toJSON?.() ?? value;
  return typeof form === "object" && form !== null ? Object.entries(form) : undefined;
}

/** A line for each of `members`, and a column for each key that those have. */
function table(members: Members): string {
  const rows = members
    .slice(0, MAX_ROWS)
    .map(([index, row]) => ({ index, cells: new Map(membersOf(row) ?? [["value", row]]) }));
  const keys = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))].slice(0, MAX_COLUMNS);
  const lines = [
    ["", ...keys],
    ...rows.map(({ index, cells }) => [
      index,
      ...keys.map((key) => (cells.has(key) ? inspect(cells.get(key)) : "")),
    ]),
  ];
  const widths = lines[0].map((_, at) => Math.max(...lines.map((line) => line[at].length)));
  const padded = lines.map((line) => line.map((cell, at) => cell.padEnd(widths[at])));
  return padded.map((line) => line.join("  ").trimEnd()).join("\n");
}
