// The numbers that make the game what it is. A tile is a metre wide.

/** Every run crosses the same course, so that the ghost's is a fair race. Change it for another. */
export const COURSE_SEED = "tock";
/** The columns run from -EDGE to EDGE. */
export const EDGE = 4;
/** The origin moves up by this many rows at a time, so positions stay small and precise. */
export const SHIFT_ROWS = 64;
export const HOP_SECONDS = 0.13;
export const CARROT_POINTS = 3;
export const MAX_CHARGES = 3;

/** How long each power lasts, and how fast the world runs meanwhile. */
export const POWERS = {
  slow: { seconds: 5, pace: 0.3, color: "#ffc83d" },
  freeze: { seconds: 3, pace: 0, color: "#6fe0ff" },
  rewind: { seconds: 2, pace: -1.5, color: "#d68cff" },
} as const;
export type Power = keyof typeof POWERS;
export const POWER_NAMES = ["slow", "freeze", "rewind"] as const;

/** From 0 at the start, through a half at row 120, toward 1. */
export function difficulty(row: number): number {
  return Math.max(row, 0) / (Math.max(row, 0) + 120);
}
