// The seam with Rust: `Plan` and `Dials` in crates/frame/src/post/plan.rs.

/** In the order of `Effect` in crates/frame. */
const EFFECTS = ["occlusion", "bloom", "grade", "custom", "fxaa", "temporal"] as const;

export type Effect = (typeof EFFECTS)[number];

export interface Plan {
  effects: Effect[];
  multisample: boolean;
}

export function decodePlan(code: number): Plan {
  const effects: Effect[] = [];
  for (let rest = code >> 3; rest > 0; rest >>= 3) effects.push(EFFECTS[(rest & 7) - 1]);
  return { effects, multisample: (code & 1) === 0 };
}

/** Offsets into the dials. */
export const DIAL = {
  occlusion: 0,
  occlusionRadius: 1,
  bloom: 2,
  bloomThreshold: 3,
  bloomSpread: 4,
  gain: 5,
  lift: 8,
  contrast: 11,
  saturation: 12,
  vignette: 13,
} as const;
