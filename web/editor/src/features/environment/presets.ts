// Looks to start from. A field that one leaves out takes its default.

import type { Fields } from "../../api/index.js";
import { defaultsOf, type Scenery } from "./scenery.js";

export const PRESET_PARTS = ["Sun", "Environment"] as const;
type Part = (typeof PRESET_PARTS)[number];

export type Preset = { name: string } & Record<Part, Fields>;

export const PRESETS: readonly Preset[] = [
  {
    name: "Noon",
    Sun: { color: "#fff8ec", intensity: 3.1, elevationDegrees: 68 },
    Environment: { skyColor: "#3d85e0", horizonColor: "#c6e0f5", fogDensity: 0.003 },
  },
  {
    name: "Golden hour",
    Sun: { color: "#ffb56e", intensity: 4.2, elevationDegrees: 14 },
    Environment: {
      skyColor: "#5a7fc0",
      horizonColor: "#ffc996",
      groundColor: "#7a5e4c",
      fogDensity: 0.007,
      ambient: 0.95,
    },
  },
  {
    name: "Overcast",
    Sun: { color: "#eef2f8", intensity: 0.55, elevationDegrees: 60 },
    Environment: {
      skyColor: "#a3aebd",
      horizonColor: "#d3d8de",
      groundColor: "#7d8082",
      fogDensity: 0.012,
      ambient: 1.6,
    },
  },
  {
    name: "Night",
    Sun: { color: "#9db8ff", intensity: 0.6, elevationDegrees: 40 },
    Environment: {
      skyColor: "#101a3c",
      horizonColor: "#2c3d66",
      groundColor: "#161b29",
      fogDensity: 0.01,
      ambient: 2.2,
    },
  },
  {
    name: "Interior",
    Sun: { color: "#ffe9cf", intensity: 0.9, elevationDegrees: 62 },
    Environment: {
      skyColor: "#5e5750",
      horizonColor: "#756a5e",
      groundColor: "#544a41",
      fogDensity: 0,
      ambient: 4.5,
    },
  },
];

/** These suit a level's layout and not its weather, so that a preset leaves them alone. */
const KEPT: readonly string[] = [
  "azimuthDegrees",
  "shadows",
  "shadowDistance",
  "toneMapping",
  "imageRotationDegrees",
  "imageIntensity",
  "backdrop",
];

export function lookOf(preset: Preset, scenery: Scenery): Record<Part, Fields> {
  const whole = (part: Part) => {
    const values = Object.entries({ ...defaultsOf(scenery[part].schema), ...preset[part] });
    return Object.fromEntries(values.filter(([field]) => !KEPT.includes(field)));
  };
  return { Sun: whole("Sun"), Environment: whole("Environment") };
}
