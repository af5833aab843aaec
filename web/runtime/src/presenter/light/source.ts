// The seam with Rust for light. It mirrors crates/wasm/src/light.rs and crates/frame/src/light.

/** What light needs from the engine. */
export interface LightSource {
  /** The address of the directory of the last frame's lamps: their `LampKey`, and their pages. */
  lightDirectory(): number;
  /** JSON: every `PanoramaFile` of the game. */
  panoramas(): string;
}

export interface PanoramaFile {
  path: string;
  hash: string;
  /** What the scenery calls it. */
  key: number;
}

/** A page of lamps is this many texels wide, and has as many lamps, and slabs along each axis. */
export const PAGE_WIDTH = 128;
/** The first lines of a page hold its lamps, of as many texels each. A line for each axis follows. */
export const LAMP_LINES = 3;
export const PAGE_LINES = LAMP_LINES + 3;
export const MAX_PAGES = 8;
