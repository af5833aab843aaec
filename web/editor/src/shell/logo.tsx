// A trefoil knot.

import type { ReactNode } from "react";

/** One of its three strands, which ends where it passes under another. */
const STRAND = Array.from({ length: 25 }, (_, step) => {
  const turn = 0.47 + step * 0.0705;
  const x = Math.sin(turn) + 2 * Math.sin(2 * turn);
  const y = Math.cos(turn) - 2 * Math.cos(2 * turn);
  return `${x.toFixed(2)},${y.toFixed(2)}`;
}).join(" ");

export function Logo(): ReactNode {
  return (
    <svg className="shell-logo" viewBox="-3.4 -3 6.8 6.8" role="img" aria-label="Trefoil">
      {[0, 120, 240].map((degrees) => (
        <polyline key={degrees} points={STRAND} transform={`rotate(${degrees})`} />
      ))}
    </svg>
  );
}
