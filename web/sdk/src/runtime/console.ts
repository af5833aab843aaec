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
    table: (rows: unknown) => printer("log")(isRecord(rows) ? table(rows) : rows),
  };
  guardMembers(console, "`console`");
  return Object.freeze(console);
}

function isRecord(value: unknown): value is { toJSON?(): object } {
  return typeof value === "object" && value !== null;
}

/** A line for each member of `data`, and a column for each key that those have. */
function table(data: object): string {
  const cellsOf = (row: unknown) =>
    new Map(isRecord(row) ? Object.entries(row.toJSON?.() ?? row) : [["value", row]]);
  const entries = Object.entries(data).slice(0, MAX_ROWS);
  const rows = entries.map(([index, row]) => ({ index, cells: cellsOf(row) }));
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
