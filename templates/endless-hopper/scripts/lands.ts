// The lands that the course runs through, one after another and then round again.

import { Color, MathUtils } from "trefoil";

export const LAND_ROWS = 40;
/** Over this many rows, one land's colours turn into the next one's. */
const BORDER_ROWS = 8;

const LANDS = [
  {
    name: "Clover Meadows",
    props: { oak: 5, blossom: 2, pine: 2, rock: 1 },
    colors: {
      grass: "#8fd14f",
      road: "#5b5f78",
      water: "#2fb4e8",
      sun: "#fff4e0",
      sky: "#a8ccf5",
      flower: "#ffffff",
    },
  },
  {
    name: "Amber Woods",
    props: { maple: 4, birch: 4, pine: 1, rock: 1 },
    colors: {
      grass: "#a9bd55",
      road: "#655a6e",
      water: "#2a9fb8",
      sun: "#ffe9cc",
      sky: "#cfc6de",
      flower: "#e2502f",
    },
  },
  {
    name: "Sundial Sands",
    props: { cactus: 5, mesa: 3, rock: 1 },
    colors: {
      grass: "#f2cd86",
      road: "#80676b",
      water: "#1fc7c1",
      sun: "#fff0d6",
      sky: "#c4c8f0",
      flower: "#d97a48",
    },
  },
  {
    name: "Frostbite Fields",
    props: { fir: 7, snowman: 1, rock: 1 },
    colors: {
      grass: "#f4f8fc",
      road: "#5d6b8f",
      water: "#3d86d9",
      sun: "#fff8f0",
      sky: "#bfd2f2",
      flower: "#9fd4ff",
    },
  },
  {
    name: "Midnight Marsh",
    props: { glowcap: 3, mooncap: 3, pine: 3 },
    colors: {
      grass: "#5cb596",
      road: "#6b6785",
      water: "#4a78b8",
      sun: "#b4b2dc",
      sky: "#7f7ab8",
      flower: "#fff27a",
    },
  },
] as const;

type Land = (typeof LANDS)[number];

export function landAt(row: number): Land {
  return LANDS[Math.floor(Math.max(row, 0) / LAND_ROWS) % LANDS.length] ?? LANDS[0];
}

/** One of the colours at `row`, darkened by `shade`. */
export function colorAt(row: number, part: keyof Land["colors"], shade = 1): string {
  const share = MathUtils.smoothstep(row % LAND_ROWS, LAND_ROWS - BORDER_ROWS, LAND_ROWS);
  const next = new Color(landAt(row + LAND_ROWS).colors[part]);
  const color = new Color(landAt(row).colors[part]).lerp(next, share).multiplyScalar(shade);
  return `#${color.getHexString()}`;
}
