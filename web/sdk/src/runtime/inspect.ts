// Values as `console` prints them: as JSON, and readably where JSON has no form. No host's own
// formatting is used, so both print alike.

/** The most items of one list or object that are shown, and the deepest nesting. */
const MAX_ITEMS = 1000;
const MAX_DEPTH = 32;
/** The most values in one argument. The engine cuts a line short well before this. */
const MAX_VALUES = 10_000;

export function inspect(root: unknown): string {
  if (typeof root === "string") return root;
  const ancestors: object[] = [];
  let valuesLeft = MAX_VALUES;

  const list = <T>(items: Iterable<T>, count: number, each: (item: T) => string) => {
    const shown: string[] = [];
    for (const item of items) {
      if (shown.length === MAX_ITEMS || valuesLeft <= 0) break;
      shown.push(each(item));
    }
    if (shown.length < count) shown.push(`... ${count - shown.length} more`);
    return shown.join(",");
  };

  const contents = (value: object): string => {
    if (Array.isArray(value)) return `[${list(value, value.length, show)}]`;
    if (value instanceof Set) return `Set {${list(value, value.size, show)}}`;
    if (value instanceof Map) {
      return `Map {${list(value, value.size, ([key, item]) => `${show(key)} => ${show(item)}`)}}`;
    }
    if (ArrayBuffer.isView(value) && !(value instanceof DataView)) {
      const items = value as Uint8Array;
      return `${items[Symbol.toStringTag]} [${list(items, items.length, show)}]`;
    }
    const entries = Object.entries(value);
    const member = ([key, item]: [string, unknown]) => `${JSON.stringify(key)}:${show(item)}`;
    return `{${list(entries, entries.length, member)}}`;
  };

  const show = (value: unknown): string => {
    valuesLeft--;
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "function") return "a function";
    if (typeof value === "bigint" && ancestors.length > 0) return `${value}n`;
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (ancestors.includes(value)) return "[circular]";
    if (ancestors.length === MAX_DEPTH) return "...";
    ancestors.push(value);
    const { toJSON } = value as { toJSON?: unknown };
    const form: unknown = typeof toJSON === "function" ? toJSON.call(value) : value;
    const text = form === value ? contents(value) : show(form);
    ancestors.pop();
    return text;
  };

  return show(root);
}
