// An upright fader with its meter. Both have the same scale, which is roomiest near 0 dB.

import { type ReactNode, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { status } from "./desk.js";

/** The gain at the top of the travel, which is 6 dB. */
const TOP = 2;
const STEPS = 100;

const heightOf = (gain: number) => Math.min(gain / TOP, 1) ** 0.25;

/** The step that is nearest to 0 dB is exactly that. */
function gainAt(step: number): number {
  const isUnity = step === Math.round(heightOf(1) * STEPS);
  return isUnity ? 1 : Number((TOP * (step / STEPS) ** 4).toPrecision(2));
}

function decibels(gain: number): string {
  const level = 20 * Math.log10(gain);
  if (level < -80) return "−∞";
  return level
    .toFixed(1)
    .replace(/^(?=[1-9]|0\.[1-9])/, "+")
    .replace("-", "−");
}

interface Props {
  bus: string;
  volume: number;
  onPreview(volume: number): void;
  /** Called once for each drag, and each key. */
  onCommit(volume: number): void;
  /** Shown under the number. */
  children: ReactNode;
}

export function Fader({ bus, volume, onPreview, onCommit, children }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // React's `onChange` hears every move. The element's own "change" is the end of the drag.
  useEffect(() => {
    const element = input.current;
    const commit = () => onCommit(gainAt(element?.valueAsNumber ?? 0));
    element?.addEventListener("change", commit);
    return () => element?.removeEventListener("change", commit);
  });
  return (
    <div className="mixer-fader" style={{ "--unity": heightOf(1) } as object}>
      <Meter bus={bus} />
      <input
        ref={input}
        type="range"
        aria-label={`Volume of ${bus}`}
        aria-valuetext={`${decibels(volume)} dB`}
        max={STEPS}
        value={Math.round(heightOf(volume) * STEPS)}
        onChange={(event) => onPreview(gainAt(event.target.valueAsNumber))}
        onDoubleClick={() => onCommit(1)}
      />
      <div>
        <span>{decibels(volume)}</span>
        {children}
      </div>
    </div>
  );
}

function Meter({ bus }: { bus: string }): ReactNode {
  const peak = useStore(status, ({ buses }) => buses.find(({ name }) => name === bus)?.peak ?? 0);
  return (
    <span className="mixer-meter" data-peak={peak}>
      <i style={{ clipPath: `inset(${100 - 100 * heightOf(peak)}% 0 0)` }} />
    </span>
  );
}
