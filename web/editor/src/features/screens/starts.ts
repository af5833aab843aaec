// What new screens and new elements start as.

import type { Fields } from "../../api/index.js";

export const STARTS: Record<string, Fields> = {
  HUD: { children: [{ type: "text", text: "Score", look: "pill", anchor: "topLeft" }] },
  Overlay: {
    mode: "overlay",
    children: [{ type: "panel", anchor: "bottom", children: [{ type: "text", text: "Hello" }] }],
  },
  Menu: {
    mode: "menu",
    children: [
      {
        type: "panel",
        width: 19,
        children: [
          { type: "text", text: "Menu", look: "heading" },
          { type: "button", text: "menu.back", look: "primary", close: true },
        ],
      },
    ],
  },
  "Title menu": {
    mode: "menu",
    pauses: false,
    sticky: true,
    children: [
      {
        type: "column",
        children: [
          { type: "text", text: "{page.name}", look: "title" },
          { type: "button", text: "menu.play", look: "primary", close: true },
          { type: "button", text: "menu.settings", open: "settings" },
        ],
      },
    ],
  },
  Nameplate: { mode: "nameplate", children: [{ type: "text", text: "{item.name}", look: "pill" }] },
};

/** Enough for each to be seen. */
const ELEMENTS: Record<string, Fields | undefined> = {
  text: { text: "Text" },
  image: { image: "star" },
  bar: { value: 0.5 },
  icons: { value: 2, max: 3 },
  button: { text: "Button" },
  slider: { text: "Slider" },
  toggle: { text: "Toggle" },
  choice: { text: "Choice" },
  input: { text: "Name" },
  glow: { color: "accent" },
};

export function newElement(type: string): Fields {
  return { type, ...ELEMENTS[type] };
}
