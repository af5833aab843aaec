// What lies over the picture during Play: a frame, a sign, and the elements of view scripts.

import "./screen.css";

export class Screen {
  readonly #canvas: HTMLCanvasElement;
  readonly #layer = document.createElement("div");
  readonly #sign = this.#layer.appendChild(document.createElement("p"));

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#layer.className = "play-screen";
    this.#sign.className = "play-sign";
    this.follow();
  }

  /** Keeps all of it beside the canvas, which gets a new parent when its panel is shown again. */
  readonly follow = (): void => {
    // A view's element goes beside the canvas, and so needs it to have a parent.
    if (!this.#canvas.parentElement) document.createElement("div").append(this.#canvas);
    const before = this.#layer.parentElement;
    if (before === this.#canvas.parentElement) return;
    this.#canvas.after(...(before?.querySelectorAll(":scope > .view-overlay") ?? []), this.#layer);
  };

  show(sign: string): void {
    if (this.#sign.textContent !== sign) this.#sign.textContent = sign;
  }

  dispose(): void {
    this.#layer.remove();
  }
}
