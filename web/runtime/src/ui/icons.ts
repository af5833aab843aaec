// Pictures: the game's images, a few icons that every game has, and outlines given as SVG paths.

import { type FileUrl, make } from "./shown.js";

const SVG = "http://www.w3.org/2000/svg";

/** Filled, in a box of 24. Their names are also in crates/ui/src/check/form.rs. */
const ICONS = new Map(
  Object.entries({
    heart: "M12 20.5 4.2 12.7a5 5 0 0 1 7.8-6.2 5 5 0 0 1 7.8 6.2z",
    star: "m12 3 2.8 5.9 6.4.8-4.7 4.5 1.2 6.4-5.7-3.1-5.7 3.1 1.2-6.4-4.7-4.5 6.4-.8z",
    spark: "M12 2q1.5 8.5 10 10-8.5 1.5-10 10-1.5-8.5-10-10 8.5-1.5 10-10z",
    dot: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16z",
    pause: "M7 5h2v14H7zm8 0h2v14h-2z",
    play: "M7 4.5v15l12-7.5z",
    check: "m5 12.5 4.5 4.5L19 7l-9.5 9z",
    up: "m12 4 7 8h-5v8h-4v-8H5z",
    warning: "M11.4 4h1.2l-.3 10h-.6zm.6 14.5a.7.7 0 1 0 0 1.4.7.7 0 0 0 0-1.4z",
  }),
);

export function picture(source: string, fileUrl: FileUrl): Element {
  if (source.startsWith("assets/")) {
    const [image, url] = [make("img", ""), fileUrl(source)];
    image.alt = "";
    image.draggable = false;
    if (url) image.src = url;
    return image;
  }
  const svg = document.createElementNS(SVG, "svg");
  const path = ICONS.get(source) ?? (/^M[-+\d\s.,a-z]+$/i.test(source) ? source : "");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("fill", ICONS.has(source) ? "currentColor" : "none");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return svg;
}
