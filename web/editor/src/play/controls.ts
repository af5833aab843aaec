// Gives the game the keyboard and the mouse while it plays and has the focus, and at no other time.
// The focus is that of the canvas's parent, which also holds the elements of view scripts.

import { attachDevices, type Devices, type Game } from "@trefoil/runtime/internal";
import { state } from "./state.js";

export class Controls {
  readonly #engine: Game["engine"];
  readonly #canvas: HTMLCanvasElement;
  readonly #ended = new AbortController();
  #isPlaying = false;
  /** The element that keeps the shell's shortcuts away, and the devices that go with it. */
  #grip: { holder: Element; devices: Devices } | undefined;

  constructor(engine: Game["engine"], canvas: HTMLCanvasElement) {
    this.#engine = engine;
    this.#canvas = canvas;
    const options = { signal: this.#ended.signal };
    document.addEventListener("focusin", ({ target }) => this.#follow(target), options);
    document.addEventListener("focusout", (event) => this.#follow(event.relatedTarget), options);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#free(), options);
    // This comes before `mousedown`, so that one click both focuses and captures the mouse.
    canvas.addEventListener("pointerdown", () => this.focus(), options);
  }

  setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#follow(document.activeElement);
  }

  focus(): void {
    if (this.#isPlaying) this.#canvas.parentElement?.focus({ preventScroll: true });
  }

  /** Call it before each frame. */
  poll(): void {
    // An element that leaves the page, as the viewport does behind another tab, sends no event.
    this.#follow(document.activeElement);
    this.#grip?.devices.poll();
  }

  dispose(): void {
    this.setPlaying(false);
    this.#ended.abort();
  }

  #follow(focused: EventTarget | null): void {
    const parent = this.#canvas.parentElement;
    const hasFocus = focused instanceof Node && parent?.contains(focused);
    const holder = this.#isPlaying && hasFocus ? parent : undefined;
    if (holder === this.#grip?.holder) return;
    if (this.#grip) {
      this.#grip.holder.removeAttribute("data-captures-keys");
      this.#grip.devices.dispose();
      this.#engine.releaseControls();
      this.#free();
    }
    holder?.setAttribute("data-captures-keys", "");
    this.#grip = holder
      ? { holder, devices: attachDevices(this.#canvas, this.#engine) }
      : undefined;
    state.setState({ hasControls: this.#grip !== undefined });
  }

  #free(): void {
    if (document.pointerLockElement === this.#canvas) document.exitPointerLock();
  }
}
