// Where the mouse and the fingers are in the picture. Rust finds the swipes and the taps in that.

import type { ControlSink } from "./sink.js";

/** In the order of the phases in crates/wasm/src/time.rs. */
const PHASES = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

export function attachPointer(
  canvas: HTMLCanvasElement,
  sink: ControlSink,
  signal: AbortSignal,
): void {
  for (const [phase, type] of PHASES.entries()) {
    const report = (event: PointerEvent) => {
      // The press that captures the mouse has begun a stroke, which must not outlast it.
      if (document.pointerLockElement === canvas) {
        if (type === "pointerup")
          sink.point(event.pointerId, PHASES.indexOf("pointercancel"), 0, 0);
        return;
      }
      // A stroke starts on the picture with the main button, and may end anywhere.
      if (type === "pointerdown" && (event.target !== canvas || event.button !== 0)) return;
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const [x, y] = [event.clientX - left - width / 2, top + height / 2 - event.clientY];
      sink.point(event.pointerId, phase, x, y);
    };
    window.addEventListener(type, report, { signal });
  }

  const measure = () => sink.setPictureSize(canvas.clientWidth, canvas.clientHeight);
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
}
