// The time ruler: a playhead, the in and out handles of a trim, and markers.

import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";
import { useStore } from "zustand";
import { FRAME, player, type Range, seek, time } from "./player.js";
import type { Marker } from "./types.js";

const STEPS = [FRAME, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800];
const MAX_LABELS = 10;

export interface RulerProps {
  /** With it the range has handles. It is called when one is let go. */
  onTrim?(range: Range): void;
  markers?: readonly Marker[];
  onMoveMarker?(index: number, seconds: number): void;
}

export function Ruler({ onTrim, markers = [], onMoveMarker }: RulerProps): ReactNode {
  const { length, range } = useStore(player);
  const [moved, setMoved] = useState<{ index: number; seconds: number }>();
  const step = STEPS.find((it) => length / it <= MAX_LABELS) ?? length;
  const ticks = Array.from(
    { length: length && Math.floor(length / step + 1e-4) + 1 },
    (_, at) => at * step,
  );
  const trim = (side: 0 | 1) => (seconds: number) => {
    const [least, [start, end]] = [Math.min(FRAME, length), player.getState().range];
    const next: Range = side
      ? [start, Math.min(Math.max(seconds, start + least), length)]
      : [Math.max(Math.min(seconds, end - least), 0), end];
    player.setState({ range: next });
    scrub(next[side]);
  };
  const finishTrim = () => onTrim?.(player.getState().range);
  return (
    <div className="animation-ruler">
      <div>
        <Playhead />
        {ticks.map((seconds) => (
          <span key={seconds} className="animation-tick" style={{ left: share(seconds, length) }}>
            {seconds < length - step / 3 && Number(seconds.toFixed(2))}
          </span>
        ))}
        <span
          className="animation-range"
          style={{ left: share(range[0], length), width: share(range[1] - range[0], length) }}
        />
        {onTrim && length > 0 && (
          <>
            <Grip
              part="in"
              label="Trim start"
              seconds={range[0]}
              onMove={trim(0)}
              onDone={finishTrim}
            />
            <Grip
              part="out"
              label="Trim end"
              seconds={range[1]}
              onMove={trim(1)}
              onDone={finishTrim}
            />
          </>
        )}
        {markers.map((marker, index) => (
          <Grip
            key={index}
            part="marker"
            label={`Marker ${marker.name}`}
            tip={marker.name}
            seconds={moved?.index === index ? moved.seconds : marker.time}
            onMove={(seconds) => {
              setMoved({ index, seconds });
              scrub(seconds);
            }}
            onDone={(seconds) => {
              onMoveMarker?.(index, seconds);
              setMoved(undefined);
            }}
          />
        ))}
      </div>
    </div>
  );
}

function share(seconds: number, length: number): string {
  return `${length && (100 * Math.min(seconds, length)) / length}%`;
}

function scrub(seconds: number): void {
  player.setState({ isPlaying: false });
  seek(seconds);
}

function Playhead(): ReactNode {
  return <Grip part="playhead" label="Time" seconds={useStore(time)} onMove={scrub} />;
}

interface GripProps {
  part: "playhead" | "in" | "out" | "marker";
  label: string;
  tip?: string;
  seconds: number;
  onMove(seconds: number): void;
  onDone?(seconds: number): void;
}

/** Something that slides along the ruler, from frame to frame unless Alt is held. */
function Grip({ part, label, tip, seconds, onMove, onDone }: GripProps): ReactNode {
  const length = useStore(player, (state) => state.length);
  const drag = useRef<{ offset: number; seconds?: number }>(undefined);
  // The playhead is as wide as the ruler, and jumps to a press anywhere on that.
  const isTrack = part === "playhead";
  const fit = (raw: number) => Math.min(Math.max(raw, 0), length);
  const under = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget.parentElement as HTMLElement).getBoundingClientRect();
    return ((clientX - left) / width) * length;
  };
  const follow = (event: PointerEvent) => {
    if (!drag.current) return;
    const raw = under(event) + drag.current.offset;
    const isFree = event.altKey || raw >= length;
    drag.current.seconds = fit(isFree ? raw : Math.round(raw / FRAME) * FRAME);
    onMove(drag.current.seconds);
  };
  const letGo = () => {
    const reached = drag.current?.seconds;
    drag.current = undefined;
    if (reached !== undefined) onDone?.(reached);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [frame, stride] = [Math.round(seconds / FRAME), event.shiftKey ? 10 : 1];
    const frames = {
      ArrowLeft: frame - stride,
      ArrowRight: frame + stride,
      Home: 0,
      End: Infinity,
    };
    if (!(event.key in frames)) return;
    event.preventDefault();
    const next = fit(frames[event.key as keyof typeof frames] * FRAME);
    onMove(next);
    onDone?.(next);
  };
  return (
    <div
      className="animation-grip"
      data-part={part}
      data-tip={tip}
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={Number(length.toFixed(3))}
      aria-valuenow={Number(seconds.toFixed(3))}
      style={isTrack ? undefined : { left: share(seconds, length) }}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { offset: isTrack ? 0 : seconds - under(event) };
        if (isTrack) follow(event);
        else scrub(seconds);
      }}
      onPointerMove={follow}
      onLostPointerCapture={letGo}
      onKeyDown={onKeyDown}
    >
      {isTrack && <i style={{ left: share(seconds, length) }} />}
    </div>
  );
}
