// The pixels of a screenshot.

import { PNG } from "playwright-core/lib/utilsBundle";

export class Picture {
  /** Decodes a PNG into `width`, `height` and RGBA `data`. */
  constructor(png) {
    const { width, height, data } = PNG.sync.read(png);
    Object.assign(this, { width, height, data });
  }

  /** `[r, g, b]`, each 0 to 255, counting from the top left corner. */
  at(x, y) {
    const start = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [...this.data.subarray(start, start + 3)];
  }

  /** The mean absolute difference per colour channel, 0 to 255. */
  difference(other) {
    if (other.width !== this.width || other.height !== this.height) {
      throw new Error("the pictures differ in size");
    }
    let sum = 0;
    for (let i = 0; i < this.data.length; i++) {
      if (i % 4 !== 3) sum += Math.abs(this.data[i] - other.data[i]);
    }
    return sum / (this.width * this.height * 3);
  }
}
