// The things that a frame has one of: `Scenery` in crates/frame/src/scenery.rs.

/** Offsets into `Frame.scenery`. */
export const SCENERY = {
  eye: 0,
  rotation: 3,
  fovDegrees: 7,
  near: 8,
  far: 9,
  height: 10,
  setback: 11,
  flatness: 12,
  toSun: 13,
  sunColor: 16,
  sunIntensity: 19,
  skyColor: 20,
  horizonColor: 23,
  groundColor: 26,
  fogDensity: 29,
  ambient: 30,
  exposure: 31,
  toneMapping: 32,
} as const;

/** Reads one number of the scenery. */
export function scalar(scenery: Float32Array, offset: number): number {
  return scenery[offset] ?? 0;
}
