// The time of the latest frames, the newest on the right.

import type { ReactNode } from "react";
import type { FrameTimes } from "../../api/index.js";
import { FRAMES } from "./measure.js";

/** The milliseconds of a frame at 60 a second. */
const BUDGET = 1000 / 60;
/** A frame that is slower than all but this share of them runs off the top. */
const OUTLIERS = 0.03;

export function Graph({ frames }: { frames: readonly FrameTimes[] }): ReactNode {
  const whole = (it: FrameTimes) => Math.max(it.interval, it.simulate + it.draw);
  const sorted = frames.map(whole).sort((a, b) => b - a);
  const tallest = sorted[Math.floor(sorted.length * OUTLIERS)] ?? 0;
  const guide = BUDGET * 2 ** Math.max(0, Math.ceil(Math.log2(tallest / BUDGET / 1.2)));
  const top = guide * 1.3;
  const area = (height: (times: FrameTimes) => number) => {
    const bars = frames.map((it) => `V${(top - Math.min(height(it), top)).toFixed(2)}h1`);
    return `M${FRAMES - frames.length} ${top}${bars.join("")}V${top}z`;
  };
  const mean = (part: keyof FrameTimes) =>
    frames.reduce((sum, it) => sum + it[part], 0) / frames.length;
  const legend = (part: keyof FrameTimes, name: string) => (
    <span data-part={part}>
      {name} <strong>{frames.length > 0 ? mean(part).toFixed(1) : "–"}</strong>
    </span>
  );
  return (
    <section className="profiler-frames" aria-label="Frame time">
      <header>
        {legend("interval", "Frame")}
        {legend("simulate", "Ticks")}
        {legend("draw", "Drawing")}
        <span>ms{mean("interval") > 0 && ` · ${(1000 / mean("interval")).toFixed(0)} fps`}</span>
      </header>
      <div>
        <svg
          viewBox={`0 0 ${FRAMES} ${top}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`The last ${frames.length} frames`}
        >
          <path data-part="interval" d={area(whole)} />
          <path data-part="draw" d={area((it) => it.simulate + it.draw)} />
          <path data-part="simulate" d={area((it) => it.simulate)} />
        </svg>
        <span style={{ bottom: `${(100 * guide) / top}%` }}>{guide.toFixed(1)} ms</span>
      </div>
    </section>
  );
}
