// An element of a screen as the engine describes it, and as it is kept here.

/** What never changes of an element: the keys of its file that have no binding. */
export interface Look {
  type: string;
  /** Its place in its file, as a JSON pointer. */
  at?: string;
  id?: string;
  look?: string;
  effect?: string;
  anchor?: string;
  portraitAnchor?: string;
  offset?: [number, number];
  width?: number;
  grow?: boolean;
  gap?: number;
  align?: string;
  wrap?: boolean;
  direction?: string;
  size?: number;
  tilt?: number;
  length?: number;
  hold?: string;
  focus?: boolean;
  /** Of a screen. */
  name?: string;
  mode?: string;
  dim?: number;
  above?: boolean;
  /** Of the root. */
  theme?: Record<string, string | number>;
}

/** What may change. A file gives those that it does not bind with its `Look`. */
export interface Facts {
  text?: string;
  color?: string;
  background?: string;
  image?: string;
  opacity?: number;
  enabled?: boolean;
  value?: number | boolean | string | null;
  min?: number;
  max?: number;
  step?: number;
  options?: [value: string, label: string][];
  /** Of a screen. */
  covered?: boolean;
  /** Of a nameplate, in CSS pixels. */
  x?: number;
  y?: number;
  /** Of the root. */
  lang?: string;
  dir?: string;
  device?: string;
  portrait?: boolean;
  rebinding?: boolean;
  reducedMotion?: boolean;
  subtitles?: boolean;
  /** The name of the topmost menu, and whether the game stands still under it. */
  menu?: string;
  held?: boolean;
  master?: number;
  music?: number;
  effects?: number;
}

/** `Node::patch` in crates/ui. */
export interface Patch {
  key: number;
  new?: Look & Facts;
  facts?: Facts;
  children?: (Patch | number)[];
}

export interface Shown {
  readonly key: number;
  readonly parent: Shown | undefined;
  readonly look: Look;
  readonly facts: Facts;
  readonly element: HTMLElement;
  /** Shows those of its facts that have changed. */
  readonly paint: (changed: Facts) => void;
  /** How many parts of its own come before its children. */
  readonly parts: number;
  children: Map<number, Shown>;
}

/** Where an image or a font of the game is served, if the game has it. */
export type FileUrl = (path: string) => string | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  parent?: Node,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  parent?.appendChild(element);
  return element;
}
