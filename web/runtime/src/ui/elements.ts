// The DOM of each type of element. A game's text is only ever set as text, and its colours only
// through properties that take nothing else.

import { picture } from "./icons.js";
import { type Facts, type FileUrl, type Look, make, type Shown } from "./shown.js";

/** A row of more icons than this would not be read at a glance. */
const MAX_ICONS = 50;
const THEME_COLORS = /^(ink|text|(accent|panel)(Text)?)$/;

/** An element, and what shows its own facts: those that have `changed`, of `all`. */
type Made = [HTMLElement, ((changed: Facts, all: Facts) => void)?];
type Maker = (look: Look, fileUrl: FileUrl) => Made;

const MAKERS: Record<string, Maker | undefined> = {
  root() {
    const root = make("div", "");
    const paint = (_: Facts, all: Facts) => {
      Object.assign(root, { lang: all.lang, dir: all.dir });
      const { portrait, rebinding, reducedMotion: calm } = all;
      const modes = { portrait, rebinding, calm, touch: all.device === "touch" };
      for (const [name, isOn] of Object.entries(modes)) root.classList.toggle(name, isOn === true);
    };
    return [root, paint];
  },
  screen({ name = "", mode, dim = 0.6, above }) {
    const screen = make("div", mode ?? "");
    screen.dataset.screen = name;
    screen.style.setProperty("--dim", `${dim * 100}%`);
    if (above || name === "line") screen.ariaLive = "polite";
    if (mode === "menu") Object.assign(screen, { role: "dialog", ariaLabel: name, tabIndex: -1 });
    return [screen, (_, { covered = false }) => Object.assign(screen, { hidden: covered })];
  },
  plate() {
    const plate = make("div", "");
    const paint = (_: Facts, { x, y }: Facts) => {
      if (x !== undefined) plate.style.translate = `${x}px ${y}px`;
    };
    return [plate, paint];
  },
  text({ look }) {
    const text = make(look === "title" ? "h1" : look === "heading" ? "h2" : "p", "");
    return [text, (changed) => write(text, changed.text)];
  },
  image(_, fileUrl) {
    const holder = make("div", "");
    const paint = ({ image, text }: Facts) => {
      if (image !== undefined) holder.replaceChildren(picture(image, fileUrl));
      if (text !== undefined) Object.assign(holder, { role: "img", ariaLabel: text });
    };
    return [holder, paint];
  },
  bar() {
    const bar = make("div", "");
    return [bar, (_, all) => measure(bar, all)];
  },
  icons(_, fileUrl) {
    const row = make("div", "");
    const paint = (changed: Facts, all: Facts) => {
      const [value, image] = [Math.round(Number(all.value)), all.image ?? "heart"];
      const count = Math.min(all.max || value, MAX_ICONS);
      if (changed.image !== undefined || count !== row.children.length) {
        row.replaceChildren(...Array.from({ length: count }, () => picture(image, fileUrl)));
      }
      for (const [at, icon] of [...row.children].entries())
        icon.classList.toggle("off", at >= value);
      measure(row, { ...all, max: count });
    };
    return [row, paint];
  },
  button({ look }, fileUrl) {
    const button = make("button", "");
    const [icon, label] = [make("span", "image", button), make("span", "label", button)];
    const paint = ({ image, text, enabled }: Facts) => {
      if (image !== undefined) icon.replaceChildren(picture(image, fileUrl));
      if (enabled !== undefined) button.disabled = !enabled;
      if (look !== "round") write(label, text);
      else if (text !== undefined) button.ariaLabel = text;
    };
    button.type = "button";
    return [button, paint];
  },
  slider: () =>
    labelled(input({ type: "range" }), (range, { min = 0, max = 1, step, value }) => {
      Object.assign(range, { min, max, step, value });
      range.style.setProperty("--fill", `${share(value, min, max)}%`);
    }),
  toggle: () =>
    labelled(input({ type: "checkbox", role: "switch" }), (box, { value }) => {
      box.checked = value === true;
    }),
  input: ({ length = 40 }) =>
    labelled(input({ maxLength: length, spellcheck: false }), (field, { value }) => {
      // Setting the same text would move the caret.
      if (field.value !== value) field.value = `${value ?? ""}`;
    }),
  choice: () =>
    labelled(make("select", ""), (select, { value }, { options }) => {
      if (options) select.replaceChildren(...options.map(([it, label]) => new Option(label, it)));
      select.value = `${value}`;
    }),
  stick() {
    const stick = make("div", "");
    make("div", "knob", make("div", "base", stick));
    return [stick];
  },
};

export function create(key: number, look: Look, parent: Shown | undefined, url: FileUrl): Shown {
  const maker = Object.hasOwn(MAKERS, look.type) ? MAKERS[look.type] : undefined;
  const [element, paintOwn] = maker?.(look, url) ?? [make("div", "")];
  const facts: Facts = {};
  let isNew = true;
  lay(element, look, parent?.look.type === "screen");
  const paint = (changed: Facts) => {
    const { color, background, opacity } = changed;
    const { style } = element;
    if (color !== undefined) style.color = colorOf(color);
    if (background !== undefined) style.backgroundColor = colorOf(background);
    if (opacity !== undefined) style.opacity = `${opacity}`;
    paintOwn?.(changed, Object.assign(facts, changed));
    const pops = look.effect === "pop" && ("text" in changed || "value" in changed);
    if (pops && !isNew && !element.closest(".calm")) element.animate({ scale: [1.2, 1] }, 160);
    isNew = false;
  };
  return {
    key,
    parent,
    look,
    facts,
    element,
    paint,
    parts: element.children.length,
    children: new Map(),
  };
}

function lay(element: HTMLElement, look: Look, isOnScreen: boolean): void {
  const { style } = element;
  const given = (anchor?: string) => (anchor === "none" ? undefined : anchor);
  const [wide, upright] = [given(look.anchor), given(look.portraitAnchor)];
  const isAnchored = Boolean(wide ?? upright) || (isOnScreen && look.type !== "glow");
  const classes = [element.className, look.type, look.look, look.effect, look.direction];
  const isInCorner = /^top./.test(wide ?? "") && !upright;
  const places = [isAnchored && "anchored", isInCorner && "corner", look.grow && "grow"];
  element.className = [...classes, ...places].filter(Boolean).join(" ");
  if (look.id) element.id = look.id;
  if (isAnchored) {
    style.setProperty("--wide", margins(wide));
    style.setProperty("--upright", margins(upright ?? wide));
  }
  if (look.offset) style.translate = `${look.offset[0]}em ${look.offset[1]}em`;
  if (look.width) style.width = `${look.width}em`;
  if (look.grow) style.flex = "1 1 0";
  if (look.gap !== undefined) style.gap = `${look.gap}em`;
  if (look.wrap) style.flexWrap = "wrap";
  if (look.tilt) style.rotate = `${look.tilt}deg`;
  if (look.size) style.setProperty("--size", `${look.size}`);
  if (look.align && look.align !== "auto") {
    style.alignItems = look.align;
    style.textAlign = look.align;
  }
}

/** A box that fills its parent but for automatic margins is pushed away from those. */
function margins(anchor = ""): string {
  const sides = ["top", "right", "bottom", "left"];
  return sides.map((side) => (anchor.toLowerCase().includes(side) ? "0" : "auto")).join(" ");
}

function colorOf(color: string): string {
  return THEME_COLORS.test(color) ? `var(--${color})` : color;
}

function write(element: HTMLElement, text: string | undefined): void {
  if (text !== undefined) element.textContent = text;
}

function share(value: Facts["value"], min: number, max: number): number {
  return Math.min(Math.max((Number(value) - min) / (max - min) || 0, 0), 1) * 100;
}

function measure(meter: HTMLElement, { text, value, min = 0, max = 1 }: Facts): void {
  const range = { ariaValueMin: min, ariaValueMax: max, ariaValueNow: Number(value) };
  Object.assign(meter, { role: "meter", ariaLabel: text }, range);
  meter.style.setProperty("--fill", `${share(value, min, max)}%`);
}

function input(properties: object): HTMLInputElement {
  return Object.assign(make("input", ""), properties);
}

function labelled<Control extends HTMLInputElement | HTMLSelectElement>(
  control: Control,
  show: (control: Control, all: Facts, changed: Facts) => void,
): Made {
  const line = make("label", "");
  const label = make("span", "label", line);
  const paint = (changed: Facts, all: Facts) => {
    write(label, changed.text);
    control.disabled = all.enabled === false;
    show(control, all, changed);
  };
  line.append(control);
  return [line, paint];
}
