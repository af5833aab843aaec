// The sky from above, with the sun on it: overhead in the middle, and on the horizon at the rim.

import { type KeyboardEvent, type ReactNode, useRef } from "react";
import type { Fields } from "../../api/index.js";
import { arrowOf, clamp, type Point, useDrag } from "../../forms/index.js";
import { commitLook, previewLook } from "./scenery.js";

const RADIAN = 180 / Math.PI;
const NAME = "Move the sun";

/** +Z is down and +X is right, as a camera above the level with −Z ahead sees them. */
function directionAt({ x, y }: Point): Fields {
  const [right, down] = [2 * x - 1, 2 * y - 1];
  return {
    azimuthDegrees: (Math.round(Math.atan2(right, down) * RADIAN) + 360) % 360,
    elevationDegrees: Math.round(90 * Math.max(0, 1 - Math.hypot(right, down))),
  };
}

export function SunDial({ sun, sky }: { sun: Fields; sky: Fields }): ReactNode {
  const [azimuth, elevation] = [sun.azimuthDegrees as number, sun.elevationDegrees as number];
  const reached = useRef<Fields>({});
  const move = (point: Point) => {
    reached.current = directionAt(point);
    previewLook({ Sun: reached.current });
    return true;
  };
  const drag = useDrag({
    start: move,
    move,
    end: (keep) => (keep ? commitLook(NAME, { Sun: reached.current }) : previewLook(undefined)),
  });
  const nudge = (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    if (!arrow) return;
    const elevationDegrees = clamp(elevation + arrow.y, -90, 90);
    commitLook(NAME, { Sun: { azimuthDegrees: azimuth + arrow.x, elevationDegrees } });
  };
  const reach = 50 * (1 - Math.max(elevation, 0) / 90);
  const [x, y] = [Math.sin, Math.cos].map((along) => 50 + reach * along(azimuth / RADIAN));
  return (
    <div className="environment-dial">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Sun direction"
        aria-valuenow={azimuth}
        aria-valuetext={`Azimuth ${azimuth}°, elevation ${elevation}°`}
        data-tip="Drag the sun. It is overhead in the middle, and on the horizon at the rim."
        style={{
          background: `radial-gradient(closest-side, ${sky.skyColor} 35%, ${sky.horizonColor})`,
        }}
        onKeyDown={nudge}
        {...drag}
      >
        <svg viewBox="0 0 100 100" aria-hidden="true">
          <circle cx="50" cy="50" r="16.7" />
          <circle cx="50" cy="50" r="33.3" />
          <path d="M0 50H100M50 0V100" />
          <path d={`M50 50L${x} ${y}`} />
        </svg>
        <i
          data-set={elevation < 0 || undefined}
          style={{ left: `${x}%`, top: `${y}%`, color: sun.color as string }}
        />
      </div>
      {["−Z", "+X", "+Z", "−X"].map((side) => (
        <small key={side}>{side}</small>
      ))}
    </div>
  );
}
