// Builds one row of each kind, out of prefabs.

import { type ComponentValues, type Context, type Dice, MathUtils } from "trefoil";
import { zOfRow } from "./grid.ts";
import { colorAt, LAND_ROWS, landAt } from "./lands.ts";
import { difficulty, EDGE, POWER_NAMES, POWERS } from "./rules.ts";
import { Row } from "./state.ts";

export interface Plan {
  index: number;
  kind: "grass" | "road" | "rails" | "logs" | "lilies";
  /** The columns from `entry` to `exit` must be passable. */
  entry: number;
  exit: number;
  /** Whether it ends its road or river. */
  isLast: boolean;
}

/** What a builder works with. `put` and `paint` add children to the row. */
interface Site extends Plan {
  dice: Dice;
  /** From 0 toward 1. */
  hard: number;
  put(prefab: string, x: number, components?: ComponentValues): void;
  paint(components: ComponentValues): void;
}

/** Wider than any screen shows. */
const WIDTH = 44;
/** Cars and logs come round again after this many metres. */
const LOOP = 32;
const PAINTS = ["#e8456b", "#ffc83d", "#19b8b0", "#7a6cf0", "#3d9df2", "#8bd448"];

export function buildRow(context: Context, plan: Plan, dice: Dice): void {
  const { world } = context;
  const { index, kind } = plan;
  const position = [0, kind === "road" || kind === "rails" ? -0.06 : 0, zOfRow(context, index)];
  const parent = world.spawn({ Transform: { position } });
  const site: Site = {
    ...plan,
    dice,
    hard: difficulty(index),
    put(prefab, x, components) {
      const Transform = { position: [x, 0, 0], ...components?.Transform };
      world.spawnPrefab(`prefabs/${prefab}.prefab.json`, { ...components, Transform }, { parent });
    },
    paint: (components) => world.spawn(components, { parent }),
  };
  const taken = { grass, road, rails, logs, lilies }[kind](site);
  world.add(parent, Row, { index, kind, taken });
}

/** Each builder gives the columns that it has filled. */
function grass(site: Site): number[] {
  const { index, entry, exit, dice } = site;
  const stripe = index % 2 === 0 ? 1 : 0.9;
  ground(site, colorAt(index, "grass", 0.68 * stripe), colorAt(index, "grass", stripe));
  const isBorder = index > 0 && index % LAND_ROWS === 0;
  if (isBorder) {
    const Transform = { position: [0, 0.02, 0], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
    const text = landAt(index).name.toUpperCase();
    site.paint({
      Transform,
      WorldText: {
        text,
        facing: "entity",
        size: 0.7,
        bold: true,
        color: colorAt(index, "grass", 0.3),
      },
    });
  }

  const taken: number[] = [];
  for (let x = -14; x <= 14; x++) {
    const isOnPath = x >= Math.min(entry, exit) && x <= Math.max(entry, exit);
    const isClearing = isBorder || (Math.abs(x) < 3 && index > -5 && index < 2);
    const isInside = Math.abs(x) <= EDGE;
    // A hedge closes the way back.
    const inside = index === -5 ? 1 : isOnPath || isClearing ? 0 : 0.2;
    if (dice.chance(isInside ? inside : Math.abs(x) === EDGE + 1 ? 0.85 : 0.35)) {
      prop(site, x, isInside ? dice.range(0.75, 0.95) : dice.range(0.95, 1.3));
      if (isInside) taken.push(x);
    } else if (isInside && !isBorder && dice.chance(0.14)) {
      site.put("scenery/flowers", x, { Appearance: { tint: colorAt(index, "flower") } });
    }
  }
  if (index > 2 && !isBorder && dice.chance(0.45)) pickup(site, exit, 0.25);
  return taken;
}

function road(site: Site): number[] {
  const { index, dice, hard } = site;
  ground(site, colorAt(index, "road", 0.72), colorAt(index, "road"));
  if (!site.isLast) site.put("scenery/road-marks", 0, { Transform: { position: [0, 0, -0.5] } });
  const isLorry = dice.chance(0.3);
  const speed = dice.pick([-1, 1]) * dice.range(1.6, 2.8) * (1 + 1.5 * hard) * (isLorry ? 0.8 : 1);
  const count = dice.int(3, 4) + Math.round(hard * (isLorry ? 1 : 2));
  const length = isLorry ? 2.8 : 1.4;
  for (const x of spread(dice, count, length + 2)) {
    site.put(isLorry ? "traffic/lorry" : "traffic/car", x, {
      ...mover(site, x, 0.3, { speed, length, loop: LOOP }),
      Shape: { color: dice.pick(PAINTS) },
    });
  }
  if (dice.chance(0.2)) pickup(site, dice.int(-EDGE, EDGE), 0.2);
  return [];
}

function rails(site: Site): number[] {
  const { index, dice, hard } = site;
  const stripe = index % 2 === 0 ? 2.2 : 1.7;
  ground(site, colorAt(index, "road", 0.72 * stripe), colorAt(index, "road", stripe));
  site.put("scenery/track", 0);
  site.put("scenery/signal", 0, { Transform: { position: [dice.pick([-1.5, 1.5]), 0, 0.48] } });
  const speed = dice.pick([-24, 24]);
  const loop = 24 * dice.range(5, 7) * (1 - 0.3 * hard);
  const x = dice.range(-loop / 2, loop / 2);
  site.put("traffic/train", x, { ...mover(site, x, 0, { speed, length: 14, loop }), Train: {} });
  return [];
}

function logs(site: Site): number[] {
  const { index, dice, hard } = site;
  // Neighbours flow opposite ways, so their logs always come to meet.
  const speed = (index % 2 === 0 ? 1 : -1) * dice.range(0.9, 1.5) * (1 + hard);
  for (const x of spread(dice, 6, 4.4)) {
    const size = dice.weighted({ "short-log": 1 + 3 * hard, log: 3, "long-log": 3 - 2 * hard });
    const length = { "short-log": 2, log: 3, "long-log": 4 }[size];
    site.put(`traffic/${size}`, x, mover(site, x, 0, { speed, length, loop: LOOP }));
  }
  if (site.isLast) foam(site);
  return [];
}

function lilies(site: Site): number[] {
  const taken: number[] = [];
  for (let x = -EDGE; x <= EDGE; x++) {
    if (x !== site.entry && !site.dice.chance(0.45 - 0.25 * site.hard)) continue;
    site.put("scenery/lily-pad", x, { Transform: { rotation: yaw(site.dice.range(0, 6)) } });
    taken.push(x);
  }
  if (site.dice.chance(0.5)) pickup(site, site.dice.pick(taken), 0.4);
  if (site.isLast) foam(site);
  return taken;
}

/** A slab, which is brighter where the hopper can go. Rivers have none: view/water.ts shows. */
function ground({ paint }: Site, outside: string, inside: string): void {
  const [middle, side] = [2 * EDGE + 1, WIDTH / 2 - EDGE];
  for (const x of [-1, 0, 1]) {
    paint({
      Transform: { position: [(x * (middle + side)) / 2, -0.25, 0] },
      Shape: { size: [x ? side : middle, 0.5, 1], color: x ? outside : inside, roughness: 1 },
    });
  }
}

function foam({ paint }: Site): void {
  paint({
    Transform: { position: [0, -0.21, -0.46] },
    Shape: { kind: "plane", size: [WIDTH, 1, 0.08], color: "#e6f8ff" },
  });
}

function prop({ index, dice, put }: Site, x: number, size: number): void {
  const props: Readonly<Record<string, number>> = landAt(index + dice.int(-3, 3)).props;
  const Transform = { rotation: yaw(dice.range(-0.7, 0.7)), scale: [size, size, size] };
  put(`scenery/${dice.weighted(props)}`, x, { Transform });
}

/** A watch with this `chance`, or else a carrot. */
function pickup({ index: row, dice, put }: Site, x: number, chance: number): void {
  if (dice.chance(chance)) {
    const gives = dice.pick(POWER_NAMES);
    put("watch", x, { Pickup: { row, gives }, Appearance: { tint: POWERS[gives].color } });
  } else {
    put("carrot", x, { Pickup: { row, gives: "carrot" } });
  }
}

function mover(
  { index }: Site,
  x: number,
  y: number,
  motion: { speed: number; length: number; loop: number },
): ComponentValues {
  return {
    Transform: { position: [x, y, 0], rotation: yaw(motion.speed > 0 ? 0 : Math.PI) },
    Mover: { row: index, ...motion },
    Rewindable: {},
  };
}

/** `count` places round the loop, uneven but at least `apart`. */
function spread(dice: Dice, count: number, apart: number): number[] {
  const [start, step] = [dice.range(0, LOOP), LOOP / count];
  return Array.from({ length: count }, (_, at) => {
    const x = start + at * step + dice.range(0, step - apart);
    return MathUtils.euclideanModulo(x, LOOP) - LOOP / 2;
  });
}

function yaw(radians: number): number[] {
  return [0, Math.sin(radians / 2), 0, Math.cos(radians / 2)];
}
