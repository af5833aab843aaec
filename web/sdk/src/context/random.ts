// The `random` of a system.

import { Op } from "../host/port.ts";
import type { Random } from "../index.d.ts";
import type { Parts } from "./parts.ts";

export function createRandom({ link }: Parts): Random {
  const next = () => link.ask(Op.Random);
  return {
    next,
    range: (min, max) => min + next() * (max - min),
    int: (min, max) => min + Math.floor(next() * (max - min + 1)),
  };
}
