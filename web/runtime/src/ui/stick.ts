// Draws the touch stick under the finger that holds it. What it means is devices/touch.ts's matter.

import { STICK_REACH } from "../devices/touch.js";
import type { Surface } from "./surface.js";

export function attachStick(
  canvas: HTMLCanvasElement,
  surface: Surface,
  signal: AbortSignal,
): void {
  let landed: PointerEvent | undefined;

  const draw = (finger?: PointerEvent) => {
    const base = surface.shadow.querySelector<HTMLElement>(".base");
    const [stick, knob] = [base?.parentElement, base?.querySelector("div")];
    if (!base || !stick || !knob) return;
    const { left, top, width, height } = stick.getBoundingClientRect();
    stick.classList.toggle("held", finger !== undefined);
    if (!finger || !landed) {
      for (const part of [base, knob]) part.style.translate = "";
      return;
    }
    const [x, y] = [finger.clientX - landed.clientX, finger.clientY - landed.clientY];
    const lean = STICK_REACH / Math.max(Math.hypot(x, y), STICK_REACH);
    const centre = [landed.clientX - left - width / 2, landed.clientY - top - height / 2];
    base.style.translate = `${centre[0]}px ${centre[1]}px`;
    knob.style.translate = `${x * lean}px ${y * lean}px`;
  };
  const land = (event: PointerEvent) => {
    const { left, width } = canvas.getBoundingClientRect();
    if (event.pointerType !== "touch" || event.clientX >= left + width / 2) return;
    landed = event;
    draw(event);
  };
  const move = (event: PointerEvent) => event.pointerId === landed?.pointerId && draw(event);
  const lift = (event: PointerEvent) => {
    if (event.pointerId !== landed?.pointerId) return;
    landed = undefined;
    draw();
  };

  canvas.addEventListener("pointerdown", land, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", lift, { signal });
  canvas.addEventListener("pointercancel", lift, { signal });
}
