// What is drawn flat over the picture: icons, the gizmo, the box of a selection, and a readout.

import {
  CircleDashed,
  Flashlight,
  Lightbulb,
  type LucideIcon,
  PersonStanding,
  SquareDashed,
  Sun,
  VectorSquare,
  Video,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { useStore } from "zustand";
import type { Mark } from "./core.js";
import { moment } from "./settings.js";

const ICONS: Record<string, LucideIcon> = {
  camera: Video,
  spotLight: Flashlight,
  pointLight: Lightbulb,
  sun: Sun,
  character: PersonStanding,
  trigger: SquareDashed,
  collider: VectorSquare,
  empty: CircleDashed,
};

/** The axis whose colour a handle has. A plane has that of the axis across it. */
function axisOf(handle: string): string {
  if (/^[+-]/.test(handle)) return "collider";
  return { yz: "x", xz: "y", xy: "z" }[handle] ?? handle;
}

function pathOf({ points, form }: Mark): string {
  return `M${points.join("L")}${form === "solid" || form === "pane" ? "Z" : ""}`;
}

const Glyphs = memo(() => (
  <defs>
    {Object.entries(ICONS).map(([kind, Glyph]) => (
      <g key={kind} id={`viewport-icon-${kind}`}>
        <circle className="viewport-disc" r={11} />
        <Glyph x={-7} y={-7} size={14} />
      </g>
    ))}
  </defs>
));

export function Sketch(): ReactNode {
  const { overlay, handle, gesture, box } = useStore(moment);
  const marks = (overlay?.marks ?? []).map((mark) => ({ ...mark, path: pathOf(mark) }));
  return (
    <svg className="viewport-sketch" aria-hidden="true" data-gesture={gesture}>
      <Glyphs />
      <g className="viewport-icons">
        {overlay?.icons.map(({ kind, at, opacity, isSelected }, index) => (
          <use
            key={`${index}`}
            href={`#viewport-icon-${kind}`}
            x={at[0]}
            y={at[1]}
            opacity={opacity}
            data-kind={kind}
            data-selected={isSelected || undefined}
          />
        ))}
      </g>
      <path
        className="viewport-shade"
        d={marks.flatMap(({ form, path }) => (form === "guide" ? [] : path)).join("")}
      />
      <g className="viewport-marks">
        {marks.map((mark, index) => (
          <path
            key={`${index}`}
            d={mark.path}
            data-handle={mark.handle}
            data-axis={axisOf(mark.handle)}
            data-form={mark.form}
            data-active={(mark.handle === handle && mark.form !== "guide") || undefined}
          />
        ))}
      </g>
      {box && (
        <path className="viewport-box" d={`M${box[0]}H${box[1][0]}V${box[1][1]}H${box[0][0]}Z`} />
      )}
    </svg>
  );
}

export function Readout(): ReactNode {
  const readout = useStore(moment, (now) => now.readout);
  if (!readout) return null;
  const [x, y] = readout.at;
  const left = `clamp(8px, ${x + 18}px, 100% - ${readout.words.length}ch - 24px)`;
  const top = `clamp(8px, ${y + 18}px, 100% - 32px)`;
  return (
    <output className="viewport-readout viewport-glass" style={{ left, top }}>
      {readout.words}
    </output>
  );
}
