// The engine passes printed lines on as text, so a line that is not from `console.log` carries its
// level in front. crates/cli/src/commands/run.rs reads the same mark.

export const LEVELS = ["log", "info", "warn", "error", "debug"] as const;
export type Level = (typeof LEVELS)[number];

/** The unit separator. */
const MARK = "\x1f";

export function withLevel(level: Level, text: string): string {
  return level === "log" && !text.startsWith(MARK) ? text : `${MARK}${level} ${text}`;
}

export function splitLevel(line: string): [level: Level, text: string] {
  const level = LEVELS.find((name) => line.startsWith(`${MARK}${name} `));
  return level ? [level, line.slice(level.length + 2)] : ["log", line];
}
