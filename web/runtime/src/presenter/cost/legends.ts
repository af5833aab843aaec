// The debug views, and what their colours mean. It imports nothing, so that a panel can list them
// without loading them.

/** A colour as the screen shows it, and its name for a reader who gets only text. */
export interface Swatch {
  color: string;
  hue: string;
  label: string;
}

/** By level of detail or cascade. The last stands for all further ones. */
export const STEPS = [
  { color: "#58c776", hue: "green" },
  { color: "#4fa3f7", hue: "blue" },
  { color: "#f5c542", hue: "yellow" },
  { color: "#f0605d", hue: "red" },
] as const;
export const OTHER = { color: "#b4b9c2", hue: "grey" } as const;
export const WIRE = { color: "#8fe3d0", hue: "mint" } as const;
/** What each layer of overdraw adds to red, green and blue, of 255. */
export const LAYER = [64, 24, 8] as const;

const layers = (count: number, hue: string, label = `${count}`): Swatch => ({
  color: `rgb(${LAYER.map((level) => Math.min(level * count, 255))})`,
  hue,
  label,
});

/** `DEBUG_VIEWS` in crates/capture/src/shot.rs. */
export const DEBUG_VIEWS = {
  wireframe: {
    title: "Wireframe",
    about: "The triangles that are drawn",
    swatches: [{ ...WIRE, label: "edges" }],
  },
  overdraw: {
    title: "Overdraw",
    about: "Surfaces behind each pixel",
    swatches: [
      layers(1, "dark brown"),
      layers(2, "brown"),
      layers(4, "orange"),
      layers(8, "amber"),
      layers(16, "yellow"),
      layers(32, "white", "32+"),
    ],
  },
  lod: {
    title: "LOD",
    about: "Level of detail",
    swatches: STEPS.map((step, level) => ({ ...step, label: level < 3 ? `${level}` : "3+" })),
  },
  cascades: {
    title: "Cascades",
    about: "The sun's shadow cascade",
    swatches: [
      ...STEPS.map((step, cascade) => ({ ...step, label: `${cascade}` })),
      { ...OTHER, label: "none" },
    ],
  },
} satisfies Record<string, { title: string; about: string; swatches: Swatch[] }>;

export type DebugView = keyof typeof DEBUG_VIEWS;

/** One line that says how to read a view. */
export function legendOf(view: DebugView): string {
  const { about, swatches } = DEBUG_VIEWS[view];
  return `${about}: ${swatches.map(({ hue, label }) => `${hue} ${label}`).join(", ")}.`;
}
