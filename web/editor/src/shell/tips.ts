// One tip for the whole page. It shows the `data-tip` and `data-keys` of what the pointer rests on,
// or the keyboard has reached, so that a list of a thousand rows needs no thousand components.

import { formatKeys } from "../ui/index.js";

const DELAY_MS = 450;
const MARGIN = 6;

export function attachTips(): void {
  const tip = Object.assign(document.createElement("div"), { className: "ui-floating shell-tip" });
  tip.role = "tooltip";
  let owner: HTMLElement | null | undefined;
  let timer: number | undefined;

  const hide = () => {
    clearTimeout(timer);
    tip.remove();
  };
  const show = () => {
    if (!owner?.isConnected || !owner.dataset.tip) return;
    const keys = document.createElement("kbd");
    keys.className = "ui-keys";
    keys.textContent = formatKeys(owner.dataset.keys ?? "");
    tip.replaceChildren(owner.dataset.tip, keys);
    tip.style.left = "0";
    document.body.append(tip);
    const [around, { width, height }] = [
      owner.getBoundingClientRect(),
      tip.getBoundingClientRect(),
    ];
    const left = Math.min(around.left + (around.width - width) / 2, innerWidth - width - MARGIN);
    const fitsBelow = around.bottom + height + 2 * MARGIN < innerHeight;
    tip.style.left = `${Math.max(MARGIN, left)}px`;
    tip.style.top = `${fitsBelow ? around.bottom + MARGIN : around.top - height - MARGIN}px`;
  };
  const consider = (target: EventTarget | null) => {
    const next = target instanceof Element ? target.closest<HTMLElement>("[data-tip]") : null;
    if (next === owner) return;
    const wasShown = tip.isConnected;
    hide();
    owner = next;
    if (next) timer = window.setTimeout(show, wasShown ? 0 : DELAY_MS);
  };

  document.addEventListener("pointerover", (event) =>
    consider(event.buttons ? null : event.target),
  );
  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab") consider(target instanceof HTMLButtonElement ? target : null);
  });
  document.documentElement.addEventListener("pointerleave", () => consider(null));
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    document.addEventListener(type, hide, { capture: true, passive: true });
  }
}
