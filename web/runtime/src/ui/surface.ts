// Holds the DOM of a game's screens in a shadow root, and changes it only as patches say.

import { create } from "./elements.js";
import { type Facts, type FileUrl, type Look, make, type Patch, type Shown } from "./shown.js";
import { STYLE } from "./style.js";

let sheet: CSSStyleSheet | undefined;

export class Surface {
  /** Its owner gives it a place and a size. By its class the keyboard tells it from the page. */
  readonly host = make("div", "trefoil-screens");
  readonly shadow = this.host.attachShadow({ mode: "open" });
  readonly #byElement = new WeakMap<EventTarget, Shown>();
  readonly #fileUrl: FileUrl;
  #root: Shown | undefined;
  #font: FontFace | undefined;

  constructor(fileUrl: FileUrl) {
    this.#fileUrl = fileUrl;
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
    }
    this.shadow.adoptedStyleSheets = [sheet];
  }

  /** What holds for all screens. */
  get facts(): Facts {
    return this.#root?.facts ?? {};
  }

  /** Whether it shows no screen. */
  get isEmpty(): boolean {
    return !this.#root?.children.size;
  }

  apply(patch: Patch): void {
    this.#root = this.#patch(patch, this.#root);
    if (!patch.new) return;
    this.#dress(this.#root.element, patch.new);
    this.shadow.replaceChildren(this.#root.element);
  }

  /** The element of a screen that a node of the DOM is part of. */
  find(node: EventTarget | null): Shown | undefined {
    return node instanceof Element
      ? (this.#byElement.get(node) ?? this.find(node.parentElement))
      : undefined;
  }

  dispose(): void {
    if (this.#font) document.fonts.delete(this.#font);
    this.host.remove();
  }

  #patch(patch: Patch, old: Shown | undefined, parent?: Shown): Shown {
    // The engine describes an element in full when it first shows it.
    const shown = patch.new ? create(patch.key, patch.new, parent, this.#fileUrl) : (old as Shown);
    this.#byElement.set(shown.element, shown);
    if (patch.new || patch.facts) shown.paint({ ...patch.new, ...patch.facts });
    if (!patch.children) return shown;

    const { element, parts, children: before } = shown;
    const after = patch.children.map((it) =>
      typeof it === "number"
        ? (before.get(it) as Shown)
        : this.#patch(it, before.get(it.key), shown),
    );
    shown.children = new Map(after.map((child) => [child.key, child]));
    for (const [key, child] of before)
      if (shown.children.get(key) !== child) child.element.remove();
    let next: Element | null = element.children[parts] ?? null;
    for (const child of after) {
      if (child.element === next) next = next.nextElementSibling;
      else element.insertBefore(child.element, next);
    }
    return shown;
  }

  #dress(root: HTMLElement, { theme = {} }: Look): void {
    const url = this.#fileUrl(`${theme.font}`);
    if (this.#font) document.fonts.delete(this.#font);
    // A shadow root cannot have a font of its own, so this one is named after its content.
    this.#font = url
      ? new FontFace(`trefoil${url.replace(/\W/g, "")}`, `url("${url}")`)
      : undefined;
    if (this.#font) document.fonts.add(this.#font);
    const font = this.#font ? `${this.#font.family}, sans-serif` : theme.font;
    for (const [name, value] of Object.entries({ ...theme, font })) {
      root.style.setProperty(`--${name === "size" ? "scale" : name}`, `${value}`);
    }
    root.classList.toggle("outlined", Number(theme.outline) > 0);
  }
}

/** The screen that an element is on, and the keys that lead down to it. */
export function addressOf(shown: Shown): { screen: Look; path: number[] } {
  if (shown.look.name !== undefined || !shown.parent) return { screen: shown.look, path: [] };
  const { screen, path } = addressOf(shown.parent);
  return { screen, path: [...path, shown.key] };
}
