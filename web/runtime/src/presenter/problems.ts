// Everything that the presenter can report: a code, a cause and a remedy.

export const problems = {
  noBackend: (cause: string) =>
    `T0801 The browser cannot draw: ${cause}. Use one with WebGPU or WebGL2, and turn on hardware acceleration.`,
  unloadable: (path: string, cause: string) =>
    `T0802 ${path} could not be loaded: ${cause}. Reload the page, or export the model again.`,
  uncooked: (path: string) =>
    `T0803 ${path} is not one of this game's models. Use it in the level or in a prefab, so that it is cooked.`,
  full: (name: string) =>
    `T0804 There is no room to draw ${name}: a game's distinct meshes may total 4,194,304 vertices and as many triangles. Simplify the largest models.`,
  deviceLost: (cause: string) => `T0805 The graphics device was lost: ${cause}. Reload the page.`,
};

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
