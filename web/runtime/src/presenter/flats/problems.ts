// What can go wrong with images and fonts in a browser.

import type { Problem } from "../../problem.js";

export const problems = {
  unknown: (path: string): Problem => ({
    code: "T0831",
    severity: "error",
    cause: `${JSON.stringify(path)} is not one of this game's images and fonts.`,
    remedy:
      'Name it in the level or in a prefab, or write its whole path, from "assets/", as one string in a script.',
  }),
  unloadable: (path: string, cause: string): Problem => ({
    code: "T0832",
    severity: "error",
    file: path,
    cause: `The browser could not load ${path}: ${cause.replace(/\.$/, "")}.`,
    remedy: "Reload the page, or export the file again.",
  }),
  full: (path: string): Problem => ({
    code: "T0833",
    severity: "error",
    file: path,
    cause: `There is no room for ${path}: a game's images must fit in four squares of 4096 pixels.`,
    remedy: "Scale the largest images down.",
  }),
};
