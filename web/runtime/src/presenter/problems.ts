// Everything that the presenter can report.

import type { Problem } from "../problem.js";

function error(code: string, cause: string, remedy: string): Problem {
  return { code, severity: "error", cause, remedy };
}

export const problems = {
  noBackend: (cause: string) =>
    error(
      "T0801",
      `The browser cannot draw: ${cause}.`,
      "Use one with WebGPU or WebGL2, and turn on hardware acceleration.",
    ),
  unloadable: (path: string, cause: string) =>
    error(
      "T0802",
      `${path} could not be loaded: ${cause}.`,
      "Reload the page, or export the model again.",
    ),
  undecodable: (url: string, cause: string) =>
    error(
      "T0806",
      `A model's image, ${url}, could not be loaded: ${cause}.`,
      "Reload the page, or export the image again.",
    ),
  uncooked: (path: string) =>
    error(
      "T0803",
      `${path} is not one of this game's models.`,
      "Use it in the level or in a prefab, so that it is cooked.",
    ),
  full: (name: string) =>
    error(
      "T0804",
      `There is no room to draw ${name}: a game's distinct meshes may total 4,194,304 vertices, of which an animated one counts twice, and as many triangles.`,
      "Simplify the largest models, and destroy geometries that are out of play.",
    ),
  deviceLost: (cause: string) =>
    error("T0805", `The graphics device was lost: ${cause}.`, "Reload the page."),
  lostInALoop: (losses: number, cause: string) =>
    error(
      "T0805",
      `The graphics device was lost ${losses} times within a minute, the last because: ${cause}.`,
      "Choose a lower quality or update the graphics driver, and reload the page.",
    ),
  notReplaced: (cause: string) =>
    error(
      "T0805",
      `The graphics device was lost (${cause}), and the browser gives no other.`,
      "Reload the page, or restart the browser.",
    ),
};
