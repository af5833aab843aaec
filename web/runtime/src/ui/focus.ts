// Keeps the focus in the topmost menu, and moves it as keys and gamepads ask.

import type { Surface } from "./surface.js";

export type Move = "Up" | "Down" | "Left" | "Right" | "Accept";

export const CONTROLS = ":is(button, input, select):enabled";
/** How much more it costs to go ahead than aside, so that no line of controls is skipped. */
const AHEAD_COST = 16;
/** In CSS pixels. */
const SCROLL_STEP = 60;
const SCROLLERS = ".panel, .screen > .column.grow";

export class Focus {
  readonly #surface: Surface;
  readonly #canvas: HTMLCanvasElement;
  /** By menu, the control that had the focus last. */
  readonly #last = new WeakMap<Element, HTMLElement>();
  readonly #served = new WeakSet<Element>();
  /** What had the focus before a menu took it. */
  #lender: Element | null = null;

  constructor(surface: Surface, canvas: HTMLCanvasElement) {
    this.#surface = surface;
    this.#canvas = canvas;
    surface.shadow.addEventListener("focusin", ({ target }) => {
      const [menu, control] = [this.#menu(), target as HTMLElement];
      if (menu && control !== menu) this.#last.set(menu, control);
    });
  }

  /** Call it after a patch. It leaves the focus with any other part of the page that has it. */
  settle(): void {
    const [menu, active] = [this.#menu(), this.#active()];
    const { host } = this.#surface;
    const isOurs = this.#isOurs(active);
    if (menu && isOurs && (!this.#current(menu) || this.#newcomer(menu))) {
      if (active !== host) this.#lender ??= active;
      this.#enter(menu);
    } else if (!menu && this.#lender) {
      if (isOurs && this.#lender instanceof HTMLElement)
        this.#lender.focus({ preventScroll: true });
      this.#lender = null;
    }
  }

  /** Takes the focus from the rest of the page, which a press on a HUD does not do by itself. */
  claim(): void {
    const active = this.#active();
    if (!this.#isOurs(active) && active instanceof HTMLElement) active.blur();
  }

  /** Says whether the focus went to another control. */
  move(move: Move): boolean {
    const menu = this.#menu();
    if (!menu) return false;
    const from = this.#current(menu);
    if (!from) return this.#enter(menu);
    const [isAcross, sign] = [/Left|Right/.test(move), /Left|Up/.test(move) ? -1 : 1];
    const isAdjustable = from.matches("select, [type=range]");
    if (move === "Accept" && !isAdjustable) from.click();
    else if (isAdjustable && (isAcross || move === "Accept")) adjust(from, move);
    else {
      const ahead = (it: HTMLElement) => lead(from, it, isAcross, sign);
      const all = [...menu.querySelectorAll<HTMLElement>(CONTROLS)].filter((it) => it !== from);
      const cheapest = (among: HTMLElement[]) =>
        among.sort((a, b) => ahead(a).cost - ahead(b).cost).at(0);
      const isInLine = (it: HTMLElement) => !isAcross || ahead(it).aside === 0;
      let next = cheapest(all.filter((it) => ahead(it).gap >= 0 && isInLine(it)));
      // At the end, what is out of sight comes first, and then the other end.
      if (!next && !isAcross && !scroll(from.closest(SCROLLERS), sign)) next = cheapest(all);
      next?.focus({ preventScroll: true });
      if (next) reveal(next);
      return next !== undefined;
    }
    return false;
  }

  /** What has the focus. The game may be in a shadow root of the page's. */
  #active(): Element | null {
    const root: Node & Partial<DocumentOrShadowRoot> = this.#canvas.getRootNode();
    return root.activeElement ?? document.activeElement;
  }

  #isOurs(element: Element | null): boolean {
    const { host } = this.#surface;
    return [document.body, host, this.#canvas, host.parentElement].some((it) => it === element);
  }

  #menu(): HTMLElement | null {
    return this.#surface.shadow.querySelector(".menu:not([hidden])");
  }

  #current(menu: HTMLElement): HTMLElement | undefined {
    const active = this.#surface.shadow.activeElement;
    return menu.contains(active) && active?.matches(CONTROLS) ? (active as HTMLElement) : undefined;
  }

  /** The first control that asks for the focus, if it has not had it. It may appear late. */
  #newcomer(menu: HTMLElement): HTMLElement | undefined {
    const all = [...menu.querySelectorAll<HTMLElement>(CONTROLS)];
    const first = all.find((it) => this.#surface.find(it)?.look.focus);
    return first && !this.#served.has(first) ? first : undefined;
  }

  #enter(menu: HTMLElement): boolean {
    const all = [...menu.querySelectorAll<HTMLElement>(CONTROLS)];
    const last = all.find((it) => it === this.#last.get(menu));
    const first = this.#newcomer(menu) ?? last ?? all.at(0);
    if (first) this.#served.add(first);
    (first ?? menu).focus({ preventScroll: true });
    return first !== undefined;
  }
}

function adjust(control: HTMLElement, move: Move): void {
  const isMirrored = control.matches(":dir(rtl)");
  const step = move === (isMirrored ? "Right" : "Left") ? -1 : 1;
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + step + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && move !== "Accept") {
    control.stepUp(step);
  }
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A control with a label takes up its whole line. */
function boxOf(control: HTMLElement): DOMRect {
  return (control.closest("label") ?? control).getBoundingClientRect();
}

/** How far `to` lies ahead of `from`, and how far to the side, in CSS pixels. */
function lead(from: HTMLElement, to: HTMLElement, isAcross: boolean, sign: number) {
  const spans = ({ left, right, top, bottom }: DOMRect) =>
    isAcross ? [left, right, top, bottom] : [top, bottom, left, right];
  const [a, b] = [spans(boxOf(from)), spans(boxOf(to))];
  // Neighbours may touch, or overlap by a fraction of a pixel.
  const gap = Math.round(sign > 0 ? b[0] - a[1] : a[0] - b[1]) + 2;
  const aside = Math.max(b[2] - a[3], a[2] - b[3], 0);
  return { gap, aside, cost: gap * AHEAD_COST + aside };
}

/** Says whether there was more to see. */
function scroll(panel: Element | null, sign: number): boolean {
  const before = panel?.scrollTop;
  panel?.scrollBy(0, sign * SCROLL_STEP);
  return panel?.scrollTop !== before;
}

/** Unlike `scrollIntoView`, this never scrolls the page around the game. */
function reveal(control: HTMLElement): void {
  const panel = control.closest(SCROLLERS);
  if (!panel) return;
  const [inner, outer] = [boxOf(control), panel.getBoundingClientRect()];
  const [above, below] = [inner.top - outer.top, inner.bottom - outer.bottom];
  panel.scrollBy(0, Math.min(above - SCROLL_STEP, 0) + Math.max(below + SCROLL_STEP, 0));
}
