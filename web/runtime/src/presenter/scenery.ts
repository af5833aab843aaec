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
  toDisc: 33,
  disc: 36,
  twilight: 39,
  moon: 42,
  stars: 45,
  starsFromWorld: 46,
  image: 50,
  imageTurns: 51,
  imageIntensity: 52,
  imageLight: 53,
  imageBackdrop: 54,
} as const;

/** Reads one number of the scenery. */
export function scalar(scenery: Float32Array, offset: number): number {
  return scenery[offset] ?? 0;
}
