// The seam with Rust for flat things. It mirrors crates/wasm/src/flats.rs and crates/frame/src/flats.

/** What flat things need from the engine. */
export interface FlatSource {
  /** JSON: every `FlatFile` of the game. */
  flatFiles(): string;
  /** Takes the picture's height in device pixels. JSON: the `FlatRequests`, if there are any. */
  prepareFlats(height: number, pixelRatio: number): string | undefined;
  /** Answers a request with the page, left, top, width and height of an image in the atlas. */
  defineImage(path: string, region: Float32Array): void;
  /** Answers with the left, top, right and bottom of each wording's ink, in ems from its anchor. */
  measureWordings(extents: Float32Array): void;
  /** Where a buffer of the last frame lies. Neither of these grows the memory. */
  flatAddress(buffer: FlatBuffer): number;
  /** In bytes. */
  flatLength(buffer: FlatBuffer): number;
}

export enum FlatBuffer {
  /** Quads that solids hide, from back to front. */
  InWorld,
  /** Quads that nothing hides. */
  OnTop,
  /** A `Tile` on each line, as JSON. */
  Tiles,
}

export interface FlatFile {
  path: string;
  hash: string;
  isFont: boolean;
}

export interface FlatRequests {
  images: string[];
  wordings: Wording[];
}

export interface Wording {
  text: string;
  /** A path, or nothing for the system's sans-serif. */
  font: string;
  bold: boolean;
  /** In ems. */
  outline: number;
  align: "left" | "center" | "right";
}

/** A cell of the atlas of letters, and the part of a text to paint there. */
export interface Tile {
  wording: Wording;
  /** Texels to the em. */
  sharpness: number;
  /** From the cell's top left corner. */
  anchor: [number, number];
  page: number;
  corner: [number, number];
}

export const LETTER_PAGE = 512;
export const CELL = { width: 128, height: 64, gutter: 2 } as const;

/** The floats of a quad, in order. */
export const QUAD = {
  bottomLeft: 3,
  bottomRight: 3,
  topLeft: 3,
  topRight: 3,
  texels: 4,
  firstColor: 4,
  secondColor: 4,
  /** The fill, the page and the cover. */
  style: 3,
} as const;

export enum Fill {
  Solid,
  Disc,
  Image,
  Pixels,
  Letters,
}
