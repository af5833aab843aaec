// A curve, edited by its keys on a graph. It is drawn by the function that scripts read it with.

import { Minus, Plus } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useRef, useState } from "react";
import { sampleCurve } from "../../../sdk/src/maths/curve.ts";
import type { Field } from "../api/index.js";
import { formatNumber, IconButton, NumberField } from "../ui/index.js";
import { arrowOf, type Point, pointOf, useDrag } from "./drag.js";
import { type ControlProps, clamp } from "./values.js";

type Key = { at: number; value: number };
type Span = readonly [low: number, high: number];

const SAMPLES = 160;
/** More keys than this would hide each other, and are shown as a list. */
export const MAX_KEYS = 200;

/** The fields `at` and `value` of a curve's keys, if `field` is a curve. */
export function curveParts(field: Field): [Field, Field] | undefined {
  if (field.kind !== "list" || field.item.kind !== "record") return undefined;
  const [at, value] = field.item.fields;
  const shape = field.item.fields.map(({ name, kind }) => `${name}:${kind}`).join();
  return shape === "at:f32,value:f32" ? [at, value] : undefined;
}

/** What the graph shows of one axis: its range, with room to drag into where that is open. */
function spanOf({ min, max }: Field, numbers: readonly number[]): Span {
  const [least, most] = [Math.min(min ?? 0, ...numbers), Math.max(max ?? -Infinity, ...numbers)];
  const size = most > least ? most - least : 1;
  const unit = 10 ** Math.floor(Math.log10(size)) / 4;
  const low = min ?? (least < 0 ? (Math.ceil(least / unit) - 1) * unit : 0);
  const high = max ?? (Math.floor((least + size) / unit) + 1) * unit;
  return [low, high > low ? high : low + 1];
}

/** The power of ten that is about a hundredth of a span. */
const stepOf = ([low, high]: Span) => 10 ** Math.round(Math.log10(high - low) - 2.2);
const shareOf = ([low, high]: Span, number: number) => (number - low) / (high - low);
const snap = (number: number, step: number) =>
  Number((Math.round(number / step) * step).toPrecision(7));
const numberAt = (span: Span, share: number) =>
  snap(span[0] + share * (span[1] - span[0]), stepOf(span));

const isErasing = ({ key }: KeyboardEvent) => key === "Delete" || key === "Backspace";

export function CurveControl(props: ControlProps<Key[]> & { parts: [Field, Field] }): ReactNode {
  const { label, disabled, edit, parts } = props;
  const keys = props.value.toSorted((a, b) => a.at - b.at);
  const [wanted, choose] = useState(0);
  const chosen = Math.min(wanted, keys.length - 1);
  const graph = useRef<HTMLDivElement>(null);
  // The scale stands still during a drag, or the key would run from the pointer.
  const grip = useRef<{ spans: Span[]; index: number; offset: Point; moved?: Key[] }>(undefined);
  const [across, up] =
    grip.current?.spans ??
    (["at", "value"] as const).map((name, axis) =>
      spanOf(
        parts[axis],
        keys.map((it) => it[name]),
      ),
    );

  const fit = ({ at, value }: Key): Key => ({
    at: clamp(at, parts[0].min, parts[0].max),
    value: clamp(value, parts[1].min, parts[1].max),
  });
  const placeOf = (key: Key) => ({ x: shareOf(across, key.at), y: 1 - shareOf(up, key.value) });
  const keyAt = ({ x, y }: Point) => fit({ at: numberAt(across, x), value: numberAt(up, 1 - y) });
  /** A key cannot pass its neighbours, so that it keeps its place in the list. */
  const moved = (index: number, to: Partial<Key>) => {
    const { at, value } = fit({ ...keys[index], ...to });
    return keys.with(index, { at: clamp(at, keys[index - 1]?.at, keys[index + 1]?.at), value });
  };
  const focus = (index: number) => {
    choose(index);
    requestAnimationFrame(() => graph.current?.querySelectorAll("button")[index]?.focus());
  };
  const add = (key: Key) => {
    const index = keys.filter((it) => it.at <= key.at).length;
    edit.commit(keys.toSpliced(index, 0, key));
    focus(index);
  };
  const addInWidestGap = () => {
    const stops = [across[0], ...keys.map((it) => it.at), across[1]];
    const gaps = stops.slice(1).map((stop, index) => stop - stops[index]);
    const widest = gaps.indexOf(Math.max(...gaps));
    const at = snap(stops[widest] + gaps[widest] / 2, stepOf(across));
    add(fit({ at, value: snap(sampleCurve(keys, at), stepOf(up)) }));
  };
  const remove = (index: number) => {
    // The key's button may go, and the next Delete would then reach the selected entity.
    graph.current?.focus();
    edit.commit(keys.toSpliced(index, 1));
    focus(Math.max(index - 1, 0));
  };

  const drag = useDrag({
    start(point, event) {
      const index = Number((event.target as HTMLElement).dataset.key ?? -1);
      if (disabled || index < 0) return false;
      const { x, y } = placeOf(keys[index]);
      grip.current = { spans: [across, up], index, offset: { x: x - point.x, y: y - point.y } };
      focus(index);
      return true;
    },
    move({ x, y }) {
      const held = grip.current;
      if (!held || !keys[held.index]) return;
      held.moved = moved(held.index, keyAt({ x: x + held.offset.x, y: y + held.offset.y }));
      edit.preview(held.moved);
    },
    end(keep) {
      const reached = grip.current?.moved;
      grip.current = undefined;
      if (reached && keep) edit.commit(reached);
      else if (reached) edit.preview(undefined);
    },
  });
  const addAtPointer = (event: MouseEvent<HTMLElement>) => {
    const point = pointOf(event);
    const isUnder = ({ x, y }: Point) => Math.hypot(x - point.x, (y - point.y) / 2) < 0.03;
    if (!disabled && !keys.map(placeOf).some(isUnder)) add(keyAt(point));
  };
  const press = (event: KeyboardEvent, index: number) => {
    const arrow = arrowOf(event);
    const step = (from: number, steps: number, span: Span) =>
      steps === 0 ? from : snap(from + steps * stepOf(span), stepOf(span));
    if (arrow) {
      const { at, value } = keys[index];
      edit.commit(moved(index, { at: step(at, arrow.x, across), value: step(value, arrow.y, up) }));
    } else if (isErasing(event)) {
      remove(index);
    }
  };

  const line = Array.from({ length: SAMPLES + 1 }, (_, sample) => {
    const at = across[0] + (sample / SAMPLES) * (across[1] - across[0]);
    const { x, y } = placeOf({ at, value: sampleCurve(keys, at) });
    return `${x.toFixed(4)} ${y.toFixed(4)}`;
  }).join("L");
  return (
    <div className="form-curve">
      <div className="form-graph">
        {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be a drawing surface. */}
        <div
          ref={graph}
          role="group"
          aria-label={label}
          tabIndex={-1}
          onDoubleClick={addAtPointer}
          onKeyDown={(event) => isErasing(event) && event.preventDefault()}
          {...drag}
        >
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            <path d="M0 0H1M0 .5H1M0 1H1M0 0V1M.25 0V1M.5 0V1M.75 0V1M1 0V1" />
            <path d={`M0 1L${line}L1 1Z`} />
            <path d={`M${line}`} />
          </svg>
          <small>{`${formatNumber(up[1])} ${parts[1].unit ?? ""}`}</small>
          <small>{formatNumber(across[1])}</small>
          {keys.map((key, index) => (
            <button
              key={index}
              type="button"
              aria-label={`${label} key ${index + 1}`}
              aria-pressed={index === chosen}
              data-key={index}
              disabled={disabled}
              style={{ left: `${placeOf(key).x * 100}%`, top: `${placeOf(key).y * 100}%` }}
              onFocus={() => choose(index)}
              onKeyDown={(event) => press(event, index)}
            />
          ))}
        </div>
      </div>
      <div className="form-key">
        {(["at", "value"] as const).map((name, axis) => (
          <NumberField
            key={`${name} ${chosen}`}
            label={`${label} key ${name}`}
            axis={axis === 0 ? "x" : "y"}
            value={keys[chosen]?.[name]}
            min={parts[axis].min}
            max={parts[axis].max}
            unit={parts[axis].unit}
            step={10 * stepOf(axis === 0 ? across : up)}
            disabled={disabled || chosen < 0}
            onPreview={(to) => edit.preview(to === undefined ? to : moved(chosen, { [name]: to }))}
            onCommit={(to) => edit.commit(moved(chosen, { [name]: to }))}
          />
        ))}
        <IconButton
          icon={Plus}
          label={`Add a key to ${label}`}
          data-tip="Add a key. A double click on the graph does too."
          disabled={disabled}
          onClick={addInWidestGap}
        />
        <IconButton
          icon={Minus}
          label={`Remove the key from ${label}`}
          disabled={disabled || chosen < 0}
          onClick={() => remove(chosen)}
        />
      </div>
    </div>
  );
}
