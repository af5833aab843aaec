// Numbers, vectors and rotations.

import { type ReactNode, useState } from "react";
import { Euler, MathUtils, Quaternion } from "three/webgpu";
import type { Field, Json } from "../api/index.js";
import { NumberField, type NumberFieldProps } from "../ui/index.js";
import { type ControlProps, type Update, useMixed, within } from "./values.js";

const AXES = ["x", "y", "z"] as const;

/** How a number is scrubbed. A schema does not say, so its default stands for its usual size. */
export function paceOf(field: Field): Pick<NumberFieldProps, "min" | "max" | "step" | "slider"> {
  const { min, max, unit } = field;
  const span = (max ?? Infinity) - (min ?? -Infinity);
  const usual = typeof field.default === "number" ? Math.abs(field.default) : 0;
  // A limit that is only there against nonsense would leave the useful values one pixel.
  const slider = span > 0 && span <= 360 && (usual === 0 || usual >= span / 50);
  const size = unit?.startsWith("°") || unit === "degrees" ? 90 : slider ? span : usual || 1;
  const step = size >= 500 ? 10 : size >= 20 ? 1 : size >= 0.2 ? 0.1 : size >= 0.02 ? 0.01 : 0.001;
  return { min, max, slider, step: field.kind === "i32" ? 1 : span <= 2 ? span / 20 : step };
}

export function NumberControl(props: ControlProps<number>): ReactNode {
  const { field, label, place, value, disabled, edit } = props;
  return (
    <NumberField
      {...paceOf(field)}
      label={label}
      value={useMixed()(place) ? undefined : value}
      integer={field.kind === "i32"}
      unit={field.unit}
      disabled={disabled}
      onPreview={edit.preview}
      onCommit={edit.commit}
    />
  );
}

export function VectorControl(props: ControlProps<number[]>): ReactNode {
  const { field, label, place, value, disabled, edit } = props;
  const isMixed = useMixed();
  return value.map((number, at) => (
    <NumberField
      key={AXES[at]}
      {...paceOf(field)}
      slider={false}
      label={`${label} ${AXES[at].toUpperCase()}`}
      axis={AXES[at]}
      value={isMixed(`${place}.${at}`) ? undefined : number}
      disabled={disabled}
      onPreview={within(edit, at).preview}
      onCommit={within(edit, at).commit}
    />
  ));
}

/** Yaw is applied last, so that it runs all the way round without disturbing the others. */
const ORDER = "YXZ";
/** Adding zero turns −0 into 0. */
const rounded = (value: number, digits: number) => Number(value.toFixed(digits)) + 0;

function toDegrees(rotation: readonly number[]): number[] {
  const turn = new Quaternion().fromArray(rotation).normalize();
  const { x, y, z } = new Euler().setFromQuaternion(turn, ORDER);
  return [x, y, z].map((angle) => rounded(MathUtils.radToDeg(angle), 3));
}

function toRotation(degrees: readonly number[]): number[] {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  const turn = new Quaternion().setFromEuler(new Euler(x, y, z, ORDER));
  return [turn.x, turn.y, turn.z, turn.w].map((part) => rounded(part, 7));
}

const isNear = (a: readonly number[], b: readonly number[]) =>
  [1, -1].some((sign) => a.every((part, at) => Math.abs(part - sign * b[at]) < 1e-6));

/** Many triples of angles make one rotation. The one that was typed stays for as long as it is true. */
export function RotationControl(props: ControlProps<number[]>): ReactNode {
  const { label, place, value, disabled, edit } = props;
  const isMixed = useMixed();
  const [typed, setTyped] = useState<number[]>();
  const degreesOf = (rotation: number[]) =>
    typed && isNear(toRotation(typed), rotation) ? typed : toDegrees(rotation);
  const shown = degreesOf(value);
  const turn = (at: number, angle: number): Update => {
    const next = shown.with(at, angle);
    setTyped(next);
    if (!isMixed(place)) return toRotation(next);
    return (old: Json) => toRotation(degreesOf(old as number[]).with(at, angle));
  };
  return AXES.map((axis, at) => (
    <NumberField
      key={axis}
      label={`${label} ${axis.toUpperCase()}`}
      axis={axis}
      step={5}
      value={isMixed(`${place}.${at}`) ? undefined : shown[at]}
      disabled={disabled}
      onPreview={(angle) => edit.preview(angle === undefined ? undefined : turn(at, angle))}
      onCommit={(angle) => edit.commit(turn(at, angle))}
    />
  ));
}
