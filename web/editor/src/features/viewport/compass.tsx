// The world's axes as the camera sees them. Each end is a button that looks from there.

import type { ReactNode } from "react";
import { useStore } from "zustand";
import { runCommand } from "../../api/index.js";
import { SIDES } from "./commands.js";
import { moment } from "./settings.js";

/** From the middle to an axis's end, in pixels. */
const REACH = 26;

export function Compass(): ReactNode {
  const overlay = useStore(moment, (now) => now.overlay);
  if (!overlay) return null;
  const ends = SIDES.map(({ name, keys }, index) => {
    const [x, y, z] = overlay.axes[index % 3].map((part) => (index < 3 ? part : -part));
    return {
      name,
      keys,
      axis: "xyz"[index % 3],
      isPositive: index < 3,
      x: x * REACH,
      y: -y * REACH,
      z,
    };
  });
  const facing = ends.find(({ z }) => z > 0.9999);
  const { isFlat } = overlay.lookout;
  return (
    <div className="viewport-compass">
      <div>
        <svg viewBox="-38 -38 76 76" aria-hidden="true">
          {ends.slice(0, 3).map(({ axis, x, y }) => (
            <path key={axis} d={`M0,0L${x},${y}`} data-axis={axis} />
          ))}
        </svg>
        {ends.map(({ name, keys, axis, isPositive, x, y, z }, index) => {
          // The end that faces the eye hides its opposite, and so stands for that.
          const goal = name === facing?.name ? ends[(index + 3) % 6] : { name, keys };
          return (
            <button
              key={name}
              type="button"
              aria-label={`${goal.name} view`}
              data-tip={`${goal.name} view`}
              data-keys={goal.keys?.[0]}
              data-axis={axis}
              data-positive={isPositive || undefined}
              hidden={z < -0.9999}
              style={{ translate: `${x}px ${y}px`, zIndex: Math.round(10 + 9 * z) }}
              onClick={() => runCommand(`view.${goal.name.toLowerCase()}`)}
            >
              {isPositive && axis.toUpperCase()}
            </button>
          );
        })}
      </div>
      <button
        type="button"
        className="viewport-glass"
        data-tip={isFlat ? "Change to perspective" : "Change to orthographic"}
        data-keys="5"
        onClick={() => runCommand("view.orthographic")}
      >
        {isFlat ? (facing?.name ?? "Orthographic") : "Perspective"}
      </button>
    </div>
  );
}
