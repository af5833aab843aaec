// Measures text and paints tiles of it, with the browser's own shaping. Letters are white and
// outlines black, and the shader colours them, so a change of colour paints nothing.

import { Atlas, scratchCanvas } from "./atlas.js";
import { CELL, LETTER_PAGE, type Tile, type Wording } from "./source.js";

/** Text is laid out at this size and scaled, so that it has one shape at every sharpness. */
const EM = 100;
const LINE_HEIGHT = 1.2 * EM;
/** From the middle of a line down to its baseline: about half the height of a capital. */
const BASELINE = 0.36 * EM;
/** How far from its baseline a line may have ink. */
const REACH = 3 * EM;

export class Letters {
  readonly atlas = new Atlas(LETTER_PAGE, 1, false);
  readonly #faces = new Map<string, FontFace>();
  readonly #context = scratchCanvas(CELL.width, CELL.height);
  #font = "";

  /** Loads a font under a name of its own, since a path could be read as CSS. */
  async addFont(path: string, hash: string, bytes: ArrayBuffer): Promise<void> {
    const face = await new FontFace(`trefoil-${hash}`, bytes).load();
    document.fonts.add(face);
    this.#faces.set(path, face);
  }

  hasFont(path: string): boolean {
    return path === "" || this.#faces.has(path);
  }

  /** The left, top, right and bottom of the ink, in ems from the anchor. */
  measure(wording: Wording): number[] {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { line, baseline } of this.#layOut(wording)) {
      const ink = this.#context.measureText(line);
      left = Math.min(left, -ink.actualBoundingBoxLeft);
      right = Math.max(right, ink.actualBoundingBoxRight);
      top = Math.min(top, baseline - ink.actualBoundingBoxAscent);
      bottom = Math.max(bottom, baseline + ink.actualBoundingBoxDescent);
    }
    // Browsers round these bounds, and a made-up bold spills over them.
    const margin = (wording.outline + 0.05) * EM;
    return [left - margin, top - margin, right + margin, bottom + margin].map((edge) => edge / EM);
  }

  paint({ wording, sharpness, anchor: [x, y], page, corner }: Tile): void {
    const context = this.#context;
    const scale = sharpness / EM;
    const [top, bottom] = [-y / scale - REACH, (CELL.height - y) / scale + REACH];
    const lines = this.#layOut(wording).filter((it) => it.baseline > top && it.baseline < bottom);
    context.resetTransform();
    context.clearRect(0, 0, CELL.width, CELL.height);
    context.setTransform(scale, 0, 0, scale, x, y);
    if (wording.outline > 0) {
      context.lineJoin = "round";
      context.lineWidth = 2 * wording.outline * EM;
      for (const { line, baseline } of lines) context.strokeText(line, 0, baseline);
    }
    context.fillStyle = "#fff";
    for (const { line, baseline } of lines) context.fillText(line, 0, baseline);
    this.atlas.write(context.getImageData(0, 0, CELL.width, CELL.height), page, ...corner);
  }

  dispose(): void {
    for (const face of this.#faces.values()) document.fonts.delete(face);
    this.atlas.dispose();
  }

  /** Sets the canvas's font, and gives the lines that are not blank. */
  #layOut({ text, font: path, bold, align }: Wording) {
    const family = this.#faces.get(path)?.family;
    const font = `${bold ? "bold " : ""}${EM}px ${family ? `${family}, ` : ""}sans-serif`;
    if (font !== this.#font) this.#context.font = font;
    this.#font = font;
    this.#context.textAlign = align;
    const lines = text.split(/\r?\n/);
    const first = BASELINE - ((lines.length - 1) * LINE_HEIGHT) / 2;
    return lines
      .map((line, index) => ({ line, baseline: first + index * LINE_HEIGHT }))
      .filter(({ line }) => line.trim() !== "");
  }
}
