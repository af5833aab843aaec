// Packs a game's images into one atlas, in shelves from the tallest down.

import { Atlas, scratchCanvas } from "./atlas.js";

/** The coarsest mipmap that is read. Images lie on its grid, so none bleeds into another. */
export const MAX_IMAGE_LEVEL = 5;
const GRID = 2 ** MAX_IMAGE_LEVEL;
/** A page is larger than this only if an image is. */
const USUAL_SIDE = 2048;
const MAX_TEXELS = 4 * 4096 ** 2;

export interface Images {
  atlas: Atlas;
  /** By path: the page, left, top, width and height. An image that found no room has none. */
  regions: Map<string, Float32Array>;
}

const onGrid = (length: number) => Math.ceil(length / GRID) * GRID;

/** Packs the bitmaps, and closes them. */
export function packImages(bitmaps: Map<string, ImageBitmap>): Images {
  const images = [...bitmaps].sort(([a, x], [b, y]) => y.height - x.height || (a < b ? -1 : 1));
  const side = pageSide([...bitmaps.values()]);
  const regions = new Map<string, Float32Array>();
  let [page, left, top, bottom, pages] = [0, 0, 0, 0, 1];
  for (const [path, { width, height }] of images) {
    if (left + width > side) [left, top] = [0, bottom];
    if (top + height > side) [page, left, top, bottom] = [page + 1, 0, 0, 0];
    if ((page + 1) * side ** 2 > MAX_TEXELS) break;
    regions.set(path, Float32Array.of(page, left, top, width, height));
    left += onGrid(width);
    bottom = Math.max(bottom, top + onGrid(height));
    pages = page + 1;
  }

  const atlas = new Atlas(side, pages, true);
  for (const [path, bitmap] of images) {
    const region = regions.get(path);
    if (region) atlas.write(pixelsOf(bitmap), region[0], region[1], region[2]);
    bitmap.close();
  }
  return { atlas, regions };
}

function pageSide(bitmaps: ImageBitmap[]): number {
  const area = bitmaps.reduce((sum, it) => sum + onGrid(it.width) * onGrid(it.height), 0);
  const roomy = Math.min(Math.max(Math.sqrt(area), GRID), USUAL_SIDE);
  const side = bitmaps.reduce((most, it) => Math.max(most, it.width, it.height), roomy);
  return 2 ** Math.ceil(Math.log2(side));
}

/** With the last column and row repeated up to the grid, so that mipmaps keep the edges solid. */
function pixelsOf(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  const [right, bottom] = [onGrid(width), onGrid(height)];
  const context = scratchCanvas(right, bottom);
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmap, 0, 0);
  context.drawImage(bitmap, width - 1, 0, 1, height, width, 0, right - width, height);
  context.drawImage(context.canvas, 0, height - 1, right, 1, 0, height, right, bottom - height);
  return context.getImageData(0, 0, right, bottom);
}
