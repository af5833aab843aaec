// A file's text as it is on disk, and as CodeMirror holds it: with no byte-order mark, and in lines.

import { type ChangeSpec, Text } from "@codemirror/state";

const BOM = "\uFEFF";

export interface Form {
  hasBom: boolean;
  isCrlf: boolean;
}

/** A file with both kinds of line end counts as having the commoner. */
export function formOf(file: string): Form {
  const count = (end: string) => file.split(end).length - 1;
  return { hasBom: file.startsWith(BOM), isCrlf: count("\r\n") * 2 > count("\n") };
}

export function toDoc(file: string): Text {
  return Text.of(file.slice(file.startsWith(BOM) ? 1 : 0).split(/\r\n?|\n/));
}

export function toFile(doc: Text, { hasBom, isCrlf }: Form): string {
  return (hasBom ? BOM : "") + doc.sliceString(0, doc.length, isCrlf ? "\r\n" : "\n");
}

/** One change that leaves alone what the two start and end with, so that a cursor there stays. */
export function changeBetween(before: Text, after: Text): ChangeSpec {
  const [a, b] = [before.toString(), after.toString()];
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (end < most - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  return { from: start, to: a.length - end, insert: b.slice(start, b.length - end) };
}

/** The offset of a line and a column, which count from 1, or of the nearest place that there is. */
export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return from + [...text].slice(0, Math.max(0, column - 1)).join("").length;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
