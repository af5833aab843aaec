// Curves through keys. The editor draws them with this code, and it uses only the four operations
// that every host computes alike.

import type { CurveKey } from "../api/math.d.ts";
import { badValue } from "../runtime/fault.ts";

const rise = (from: CurveKey, to: CurveKey) => (to.value - from.value) / (to.at - from.at);

/**
 * The slope at a key. As the harmonic mean of the chords on either side it is under twice the
 * flatter one, so that the curve never overshoots a key.
 */
function slope(keys: readonly CurveKey[], index: number, chord: number): number {
  const [before, key, after] = [keys[index - 1], keys[index], keys[index + 1]];
  if (!before || !after || before.at === key.at || after.at === key.at) return chord;
  const [coming, going] = [rise(before, key), rise(key, after)];
  return coming * going > 0 ? (2 * coming * going) / (coming + going) : 0;
}

export function sampleCurve(given: readonly CurveKey[], at: number): number {
  const isKey = (key: CurveKey) => Number.isFinite(key?.at) && Number.isFinite(key?.value);
  if (!Array.isArray(given) || !given.every(isKey)) {
    throw badValue("The curve", given, "a list of keys, such as [{ at: 0, value: 1 }]");
  }
  if (typeof at !== "number" || Number.isNaN(at)) throw badValue("A curve's `at`", at, "a number");
  const isSorted = given.every((key, index) => index === 0 || given[index - 1].at <= key.at);
  const keys: readonly CurveKey[] = isSorted ? given : [...given].sort((a, b) => a.at - b.at);
  const next = keys.findIndex((key) => key.at > at);
  if (next <= 0) return keys.at(next)?.value ?? 0;
  const [from, to] = [keys[next - 1], keys[next]];
  const [span, chord] = [to.at - from.at, rise(from, to)];
  const t = (at - from.at) / span;
  const [start, end] = [slope(keys, next - 1, chord) - chord, slope(keys, next, chord) - chord];
  return from.value + span * t * (chord + (1 - t) * (start * (1 - t) - end * t));
}
