// Times and values, as the panel writes them.

import type { AgentCall, Json } from "../../api/index.js";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** The time of day, and not its age, which would need a timer to stay true. */
export function clock(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return (isToday ? TIME : DAY).format(time);
}

export function duration({ milliseconds, progress }: AgentCall): string {
  if (progress === "abandoned") return "";
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return milliseconds < 1 ? "<1 ms" : `${Math.round(milliseconds)} ms`;
}

/** On one line, with room to breathe. */
export function written(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, it]) => `${name}: ${written(it)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}
