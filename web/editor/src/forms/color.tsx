// A colour, as a swatch that opens a picker and as hexadecimal digits.

import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { notify } from "../api/index.js";
import { Popover, TextField } from "../ui/index.js";
import { arrowOf, type Point, useDrag } from "./drag.js";
import { clamp } from "./values.js";

export interface ColorPickerProps {
  label: string;
  /** `#rrggbb`, or `undefined` for several that differ. */
  value: string | undefined;
  disabled?: boolean;
  /** Called all through a drag, and with `undefined` if that is given up. */
  onPreview?(value: string | undefined): void;
  onCommit(value: string): void;
}

/** Each from 0 to 1. */
interface Hsv {
  hue: number;
  saturation: number;
  brightness: number;
}

function toHex({ hue, saturation, brightness }: Hsv): string {
  const channels = [5, 3, 1].map((offset) => {
    const sector = (offset + hue * 6) % 6;
    const level = brightness * (1 - saturation * clamp(Math.min(sector, 4 - sector), 0, 1));
    return Math.round(level * 255);
  });
  return `#${channels.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function toHsv(hex: string): Hsv {
  const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  const most = Math.max(r, g, b);
  const spread = most - Math.min(r, g, b);
  const [sector, lean] = most === r ? [6, g - b] : most === g ? [2, b - r] : [4, r - g];
  const hue = spread && ((sector + lean / spread) % 6) / 6;
  return { hue, saturation: most && spread / most, brightness: most };
}

/** Reads three or six digits, with or without `#`. */
function parseHex(text: string): string | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(text.trim().toLowerCase())?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
}

export function ColorPicker(props: ColorPickerProps): ReactNode {
  const { label, value, disabled, onCommit } = props;
  const type = (text: string) => {
    const hex = parseHex(text);
    if (!hex) notify("warning", `"${text}" is not a colour.`, "Give six digits, such as #ff8800.");
    else if (hex !== value) onCommit(hex);
  };
  return (
    <>
      <Popover
        label={`${label} picker`}
        className="form-palette"
        trigger={
          <button
            type="button"
            className="form-swatch"
            aria-label={`Pick ${label}`}
            disabled={disabled}
            style={{ background: value }}
          />
        }
      >
        <Palette {...props} />
      </Popover>
      <TextField
        className="form-hex"
        label={label}
        value={value}
        disabled={disabled}
        onFocus={(event) => event.target.select()}
        onCommit={type}
      />
    </>
  );
}

function Palette({ value, onPreview, onCommit }: ColorPickerProps): ReactNode {
  // Greys have no hue and black has no saturation, so the digits alone would lose them.
  const [held, setHeld] = useState<Hsv>();
  const [moving, setMoving] = useState<Hsv>();
  const hsv = moving ?? (held && toHex(held) === value ? held : toHsv(value ?? "#ffffff"));
  const commit = (next: Hsv) => {
    setHeld(next);
    onCommit(toHex(next));
  };
  const surface = (read: (point: Point) => Partial<Hsv>) => ({
    onPreview(point: Point | undefined) {
      const next = point && { ...hsv, ...read(point) };
      setMoving(next);
      onPreview?.(next && toHex(next));
    },
    onCommit(point: Point) {
      setMoving(undefined);
      commit({ ...hsv, ...read(point) });
    },
  });
  const percent = (share: number) => `${Math.round(share * 100)}%`;
  const pure = toHex({ hue: hsv.hue, saturation: 1, brightness: 1 });
  return (
    <>
      <Surface
        className="form-shades"
        label="Saturation and brightness"
        reading={`${percent(hsv.saturation)}, ${percent(hsv.brightness)}`}
        point={{ x: hsv.saturation, y: 1 - hsv.brightness }}
        ground={pure}
        thumb={toHex(hsv)}
        {...surface(({ x, y }) => ({ saturation: x, brightness: 1 - y }))}
      />
      <Surface
        className="form-hues"
        label="Hue"
        reading={`${Math.round(hsv.hue * 360)}°`}
        point={{ x: hsv.hue, y: 0.5 }}
        thumb={pure}
        {...surface(({ x }) => ({ hue: x }))}
      />
    </>
  );
}

interface SurfaceProps {
  className: string;
  label: string;
  reading: string;
  point: Point;
  ground?: string;
  thumb: string;
  onPreview(point: Point | undefined): void;
  onCommit(point: Point): void;
}

function Surface(props: SurfaceProps): ReactNode {
  const { point, onPreview, onCommit } = props;
  const inside = ({ x, y }: Point) => ({ x: clamp(x, 0, 1), y: clamp(y, 0, 1) });
  const reached = useRef(point);
  const move = (to: Point) => {
    reached.current = inside(to);
    onPreview(reached.current);
    return true;
  };
  const drag = useDrag({
    start: move,
    move,
    end: (keep) => (keep ? onCommit(reached.current) : onPreview(undefined)),
  });
  const nudge = (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    if (arrow) onCommit(inside({ x: point.x + arrow.x / 100, y: point.y - arrow.y / 100 }));
  };
  return (
    <div
      className={props.className}
      role="slider"
      tabIndex={0}
      aria-label={props.label}
      aria-valuenow={Math.round(point.x * 100)}
      aria-valuetext={props.reading}
      style={{ backgroundColor: props.ground }}
      onKeyDown={nudge}
      {...drag}
    >
      <i style={{ left: `${point.x * 100}%`, top: `${point.y * 100}%`, background: props.thumb }} />
    </div>
  );
}
